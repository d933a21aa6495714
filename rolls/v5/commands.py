"""The moves of Vampire. What a command leaves empty is taken from the sheet and the table."""

from typing import Annotated, ClassVar, Literal, Self
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from characters.v5.pools import Pool
from characters.v5.sheet import MAX_BOXES, MAX_XP
from games.limits import NAME_LENGTH
from rolls.catalogue.base import AimedCommand, Command, Fitness, Move, Reason, Secrecy
from rolls.catalogue.commands import RequestRoll
from rolls.catalogue.prompts import Request, SecondChance
from rolls.v5 import prompts
from rolls.v5.details import Stage
from rules.v5.blood import Meal
from rules.v5.experience import PER_SESSION
from rules.v5.tables import MAX_HUMANITY, MAX_HUNGER, MAX_ONLOOKERS

MAX_STAGES = 4
MAX_BONUS = 10
USUAL_FRENZY = 3
MAX_AWARD = 100
Difficulty = Annotated[int, Field(ge=1, le=30)]
Hunger = Annotated[int, Field(ge=0, le=MAX_HUNGER)]
Boxes = Annotated[int, Field(ge=0, le=MAX_BOXES)]
Humanity = Annotated[int, Field(ge=0, le=MAX_HUMANITY)]

# Pools


class Dice(Command):
    """Any roll of a pool."""

    from_the_sheet: ClassVar[tuple[str, ...]] = ("hunger",)

    reason: Reason = ""
    pool: Pool | None = None
    hunger: Hunger | None = None
    modifier: int = 0
    # The keys of the features and conditions whose chips are ticked.
    ticked: list[str] = []
    helpers: int = 0
    minor_actions: int = 0
    # Its id on the sheet. With no sheet, any word.
    specialty: str = ""
    surge: bool = False
    impaired: bool = False
    mode: Literal["", "roll", "half", "passive", "automatic"] = ""


class AgainstDifficulty(Dice):
    difficulty: Difficulty | None = None
    visibility: Secrecy = ""


class RollPool(AgainstDifficulty):
    spec = Move(
        "v5.pool",
        _("Vampire dice pool"),
        answers=(Request,),
        unprompted=True,
        needs=Fitness.ABLE,
        with_story=True,
        preparable=True,
    )

    manoeuvre: bool = False


class AskForPool(RequestRoll):
    spec = Move("v5.request", _("Ask for a roll"), gm_only=True, with_story=True)

    pool: Pool
    difficulty: Difficulty | None = None
    modifier: int = 0


class GrantAdvantage(Command):
    spec = Move("v5.advantage", _("Grant dice"), answers=(prompts.Manoeuvre,), gm_only=True)

    dice: int = Field(default=1, ge=1, le=MAX_BONUS)


class Bargain(Command):
    spec = Move("v5.bargain", _("Grant it at a cost"), on_roll=True, gm_only=True)

    reason: Reason


class SpendWillpower(Command):
    spec = Move(
        "v5.willpower",
        _("Spend Willpower"),
        answers=(prompts.Stand, SecondChance),
        unprompted=True,
        on_roll=True,
        needs=Fitness.ABLE,
    )

    # The places of up to three regular dice, or else the failures.
    positions: list[int] = []
    failures: bool = False


class Stand(Command):
    spec = Move("v5.stand", _("Let it stand"), answers=(prompts.Stand,), needs=Fitness.ABLE)


# Opposed rolls


class Contesting(Dice):
    # In a whole conflict, the GM may add the same pool of others.
    allies: list[UUID] = []
    # Do not ask about Willpower.
    stands: bool = False


class Contest(Contesting):
    spec = Move("v5.contest", _("Opposed roll"), needs=Fitness.ABLE, with_story=True, preparable=True)

    opponent: UUID
    purpose: Literal["", "contest", "surprise", "conflict", "social"] = ""
    onlookers: int = Field(default=0, ge=0, le=MAX_ONLOOKERS)
    their_pool: Pool | None = None


class Resist(Contesting):
    spec = Move("v5.resist", _("Answer"), answers=(prompts.Resist,), needs=Fitness.ABLE, with_story=True)


class Fighting(Dice):
    stance: Literal["attack", "all_out_attack", "dodge", "all_out_defence"] | None = None
    move: Literal["strike", "bite", "grapple", "stake"] = "strike"
    # Its id on the sheet, or its key in the armory.
    weapon: str | None = None
    # An empty one says that they are not under fire, or not in a melee. None leaves that to the table.
    cover: Literal["", "none", "concealed", "hard", "entrenched", "slit"] | None = None
    engaged: Literal["", "foe", "other"] | None = None
    aim: int = Field(default=0, ge=0, le=3)
    stands: bool = False


class Attack(Fighting, AimedCommand):
    spec = Move("v5.attack", _("Vampire attack"), needs=Fitness.ABLE, with_story=True, preparable=True)

    targets: list[UUID] = Field(min_length=1)
    both_exposed: bool = False
    # The dice for each target. Empty is evenly.
    split: list[int] = []

    def aims(self) -> list[UUID]:
        return self.targets

    def aimed_instead(self, fallen: UUID, target: UUID) -> Self:
        targets = list(dict.fromkeys(target if id == fallen else id for id in self.targets))
        split = self.split if len(targets) == len(self.targets) else []
        return self.model_copy(update={"targets": targets, "split": split})


class Defend(Fighting):
    spec = Move("v5.defend", _("Answer the attack"), answers=(prompts.Defend,), needs=Fitness.ABLE, with_story=True)


class Yield(Command):
    spec = Move("v5.yield", _("Do not roll"), answers=prompts.ANSWERED)

    mode: Literal["surprised", "helpless"] = "helpless"


class Accept(Command):
    spec = Move("v5.accept", _("Take the blow"), answers=(prompts.Blow,), needs=Fitness.DOWN)


# Checks


class Rouse(Command):
    spec = Move("v5.rouse", _("Rouse check"), needs=Fitness.ABLE)

    reason: Reason = ""
    two_dice: bool = False


class Remorse(Command):
    spec = Move("v5.remorse", _("Remorse check"), needs=Fitness.DOWN)


class Frenzy(Command):
    spec = Move(
        "v5.frenzy", _("Frenzy check"), answers=(prompts.Frenzy, prompts.Provoked), unprompted=True, needs=Fitness.ABLE
    )

    reason: Reason = ""
    difficulty: Difficulty = USUAL_FRENZY
    # Unmarked Willpower, for someone whose sheet does not say.
    willpower: Boxes | None = None


class Provoke(Command):
    spec = Move("v5.provoke", _("Call for a frenzy check"), gm_only=True)

    reason: Reason
    difficulty: Difficulty = USUAL_FRENZY


# The night


class RollPower(AgainstDifficulty):
    spec = Move("v5.power", _("Use a power"), needs=Fitness.ABLE, with_story=True, preparable=True)

    # Its id on the sheet.
    power: str
    target: UUID | None = None


class Activate(Command):
    """A power that needs no pool."""

    spec = Move("v5.activate", _("Use a power"), needs=Fitness.ABLE, with_story=True, preparable=True)

    # The power's name, by which a prepared turn lists it.
    reason: Reason = ""
    power: str
    target: UUID | None = None


class Wake(Command):
    spec = Move("v5.wake", _("Wake for the night"), needs=Fitness.ABLE)


class Mend(Command):
    spec = Move("v5.mend", _("Mend superficial damage"), needs=Fitness.ABLE)


class MendAggravated(Command):
    spec = Move("v5.mend_aggravated", _("Mend aggravated damage"), needs=Fitness.ABLE)


class Feed(Command):
    spec = Move("v5.feed", _("Feed"), needs=Fitness.ABLE, with_story=True)

    meal: Meal


class GrantFeeding(Command):
    spec = Move("v5.grant_feeding", _("Grant it"), answers=(prompts.Feeding,), gm_only=True, needs=Fitness.DOWN)

    # None is what was asked for.
    meal: Meal | None = None


class AllowFeeding(Command):
    spec = Move("v5.allow_feeding", _("Feeding without asking"), gm_only=True)

    free_meals: list[Meal] = []


class TakeCompulsion(Command):
    spec = Move("v5.compulsion", _("Choose a compulsion"), answers=(prompts.Compulsion,), needs=Fitness.DOWN)

    # Empty leaves it to a die.
    compulsion: str = ""


# Sessions and experience


class StartSession(Command):
    spec = Move("v5.session", _("Start a session"), gm_only=True)

    reason: Reason = ""


class EndSession(Command):
    spec = Move("v5.end_session", _("End the session"), gm_only=True)

    xp: int = Field(default=PER_SESSION, ge=0, le=MAX_AWARD)


class AwardExperience(Command):
    spec = Move("v5.award", _("Give experience"), gm_only=True)

    reason: Reason = ""
    receivers: list[UUID] = Field(min_length=1)
    xp: int = Field(default=1, ge=1, le=MAX_AWARD)


class SpendExperience(Command):
    spec = Move("v5.spend", _("Spend experience"), needs=Fitness.DOWN)

    # A key of `rolls.v5.purchases.on_offer`.
    choice: str
    # Of a specialty or an advantage, and the specialty's skill.
    name: str = Field(default="", max_length=NAME_LENGTH)
    skill: str = ""


# Extended tests


class StartTask(Command):
    spec = Move("v5.task", _("Extended test"), gm_only=True, with_story=True)

    reason: Reason
    type: Literal["race", "series", "complex"]
    count: Literal["cascade", "individual"]
    stages: list[Stage] = Field(min_length=1, max_length=MAX_STAGES)
    team: list[UUID] = Field(min_length=1)
    blockers: list[UUID] = []
    blocking_pool: Pool | None = None


class Effort(AgainstDifficulty):
    spec = Move("v5.effort", _("Extended test"), answers=(prompts.Effort,), needs=Fitness.ABLE, with_story=True)


class ResumeTask(Command):
    spec = Move("v5.resume", _("Ask for the rolls again"), answers=(prompts.Stalled,), gm_only=True)


class AbandonTask(Command):
    spec = Move("v5.abandon", _("Call off the test"), answers=(prompts.Effort, prompts.Stalled), gm_only=True)


# Fights


class Shorten(Command):
    spec = Move("v5.shorten", _("Limit it to three turns"), gm_only=True)


class Settle(Command):
    spec = Move("v5.settle", _("Settle it by exchanges won"), gm_only=True)


class Concede(Command):
    spec = Move("v5.concede", _("Concede"), needs=Fitness.ABLE)

    reason: Reason


class AcceptConcession(Command):
    spec = Move("v5.accept_concession", _("Accept, and end the conflict"), answers=(prompts.Concession,), gm_only=True)


# By hand


class Hurt(Command):
    spec = Move("v5.hurt", _("Deal damage"), gm_only=True, needs=Fitness.DOWN, with_story=True)

    reason: Reason
    amount: int
    type: str
    track: Literal["health", "willpower"]
    unhalved: bool = False


class Heal(Command):
    """Each number is how many points go."""

    spec = Move("v5.heal", _("Heal or feed"), gm_only=True)

    reason: Reason = ""
    health_superficial: Boxes = 0
    health_aggravated: Boxes = 0
    willpower_superficial: Boxes = 0
    willpower_aggravated: Boxes = 0
    hunger: Hunger = 0
    calm: bool = False


class Adjust(Command):
    """A field that is None stays as it is."""

    spec = Move("v5.adjust", _("Set the state"), gm_only=True)

    reason: Reason = ""
    hunger: Hunger | None = None
    humanity: Humanity | None = None
    health_superficial: Boxes | None = None
    health_aggravated: Boxes | None = None
    willpower_superficial: Boxes | None = None
    willpower_aggravated: Boxes | None = None
    stains: Humanity | None = None
    bonus: int | None = Field(default=None, ge=0, le=MAX_BONUS)
    xp: int | None = Field(default=None, ge=0, le=MAX_XP)
    frenzy_due: int | None = Field(default=None, ge=0, le=30)
    frenzied: bool | None = None
    unconscious: bool | None = None
    torpor: bool | None = None
    staked: bool | None = None
    dead: bool | None = None
    # No longer grappled or surprised.
    freed: bool = False


class Stain(Command):
    spec = Move("v5.stain", _("Give stains"), gm_only=True)

    reason: Reason
    stains: int = Field(default=1, ge=1, le=MAX_HUMANITY)


class SetHouseRules(Command):
    """A rule that is None stays as it is."""

    spec = Move("v5.house_rules", _("House rules"), gm_only=True)

    bestial_only_on_zero: bool | None = None
    frenzy_pairs: bool | None = None
    shared_exposure: bool | None = None
