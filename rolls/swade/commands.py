"""The moves of Savage Worlds. A field left as None is read from the sheet."""

from typing import ClassVar, Literal, Self
from uuid import UUID

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from characters.swade.sheet import MAX_ADVANCES, MAX_BENNIES, MAX_FATIGUE, MAX_WOUNDS
from rolls.catalogue.base import AimedCommand, Command, Fitness, Move, Reason, Secrecy
from rolls.catalogue.commands import RequestRoll
from rolls.catalogue.prompts import Request, SecondChance, Turn
from rolls.swade import prompts
from rolls.swade.details import OnMiss
from rules.swade import tasks
from rules.swade.attack import MAX_RATE_OF_FIRE
from rules.swade.trait import STANDARD_TARGET

Range = Literal["", "short", "medium", "long", "extreme"]
# Toughness, and the armor within it.
Toughness = tuple[int | None, int]


class DiceRoll(Command):
    """A trait's die, the wild die and a modifier."""

    from_the_sheet: ClassVar[tuple[str, ...]] = ("die", "wild")

    die: str | None = None
    wild: bool | None = None
    modifier: int = 0
    # The keys of the chips: circumstances, and features that count only when ticked.
    ticked: list[str] = []


# The forum's two dialogs


class Trait(DiceRoll):
    spec = Move(
        "swade.trait",
        _("Savage Worlds trait roll"),
        answers=(Request,),
        unprompted=True,
        needs=Fitness.DOWN,
        with_story=True,
        preparable=True,
    )

    reason: Reason = ""
    visibility: Secrecy = ""
    # A trait's key, or the id of a skill of the character's own.
    trait: str = ""
    target: int = STANDARD_TARGET
    # Out of combat, Extras roll once with a wild die.
    group: bool = False


class Attack(DiceRoll, AimedCommand):
    spec = Move("swade.attack", _("Savage Worlds attack roll"), needs=Fitness.ABLE, with_story=True, preparable=True)
    from_the_sheet = ("die", "wild", "damage", "ap")

    reason: Reason = ""
    visibility: Secrecy = ""
    # The id of one of the sheet's weapons, or "unarmed".
    weapon: str = ""
    # Whom each shot is for. Shots beyond these go to the first.
    targets: list[UUID | None] = Field([], max_length=MAX_RATE_OF_FIRE)
    ranged: bool = False
    rate_of_fire: int | None = Field(None, ge=1, le=MAX_RATE_OF_FIRE)
    damage: str | None = None
    ap: int | None = None
    recoil: bool | None = None
    range: Range = ""
    called_shot: Literal["", "head", "face", "arm", "leg", "hand", "item", "gap"] = ""
    called_penalty: int | None = None
    unliving: bool = False
    # These count only where the target's sheet does not give them.
    difficulty: int = STANDARD_TARGET
    toughness: Toughness = (None, 0)
    armor: int = 0
    on_miss: OnMiss = ""

    def aims(self) -> list[UUID]:
        return [id for id in self.targets if id]

    def aimed_instead(self, fallen: UUID, target: UUID) -> Self:
        return self.model_copy(update={"targets": [target if id == fallen else id for id in self.targets]})


class AskForTrait(RequestRoll):
    spec = Move("swade.request", _("Ask for a roll"), gm_only=True, with_story=True)

    # A trait's key, the id of anyone's own skill, or "any".
    trait: str
    modifier: int = 0
    target: int = STANDARD_TARGET


# Beyond the attack


class Attempt(DiceRoll):
    """A trait roll that does something to someone."""

    reason: Reason = ""
    trait: str = ""
    target: UUID | None = None
    on_miss: OnMiss = ""


class HostileAttempt(Attempt, AimedCommand):
    def aims(self) -> list[UUID]:
        return [self.target] if self.target else []

    def aimed_instead(self, fallen: UUID, target: UUID) -> Self:
        return self.model_copy(update={"target": target})


class Oppose(HostileAttempt):
    spec = Move("swade.oppose", _("Opposed roll"), needs=Fitness.ABLE, with_story=True, preparable=True)

    against: str


class Test(HostileAttempt):
    spec = Move("swade.test", _("Test an opponent"), needs=Fitness.ABLE, with_story=True, preparable=True)

    leaves: Literal["distracted", "vulnerable"] = "distracted"


class Support(Attempt):
    spec = Move("swade.support", _("Support an ally"), needs=Fitness.ABLE, with_story=True, preparable=True)

    # The ally's trait.
    helps: str


class Use(Attempt):
    """One of the sheet's actions. With no target, on oneself."""

    spec = Move("swade.use", _("Use a power or action"), needs=Fitness.ABLE, with_story=True, preparable=True)

    action: str


class Resist(DiceRoll):
    spec = Move("swade.resist", _("Resist"), answers=(prompts.Resist,), needs=Fitness.DOWN)


class Defend(Command):
    spec = Move("swade.defend", _("Defend yourself"), needs=Fitness.ABLE, with_story=True, preparable=True)


class Aim(Command):
    spec = Move("swade.aim", _("Take aim"), needs=Fitness.ABLE, with_story=True, preparable=True)


class Reload(Command):
    spec = Move("swade.reload", _("Reload"), needs=Fitness.ABLE)

    weapon: str


class Rally(DiceRoll):
    spec = Move("swade.rally", _("Vigor roll against being stunned"), needs=Fitness.ABLE)


# Dramatic tasks


class StartTask(Command):
    spec = Move("swade.task", _("Dramatic task"), gm_only=True, with_story=True)

    reason: Reason
    team: list[UUID] = Field(min_length=1, max_length=tasks.MAX_TEAM)
    # What is rolled by whoever does not choose another.
    trait: str
    goal: int = Field(ge=1, le=tasks.MAX_TOKENS)
    rounds: int = Field(ge=1, le=tasks.MAX_ROUNDS)


class Effort(DiceRoll):
    spec = Move("swade.effort", _("Dramatic task"), answers=(prompts.Effort,), needs=Fitness.ABLE, with_story=True)

    trait: str = ""


class CountRound(Command):
    spec = Move("swade.count", _("Count the round"), answers=(prompts.Count,), gm_only=True)


class AbandonTask(Command):
    spec = Move("swade.abandon", _("Call off the task"), answers=(prompts.Effort, prompts.Count), gm_only=True)


# Blows and what follows


class Accept(Command):
    spec = Move("swade.accept", _("Take the blow"), answers=(prompts.Blow,), needs=Fitness.DOWN)


class Soak(DiceRoll):
    spec = Move("swade.soak", _("Soak · 1 benny"), answers=(prompts.Blow,), needs=Fitness.DOWN)


class Unshake(DiceRoll):
    spec = Move("swade.unshake", _("Spirit roll to recover"), needs=Fitness.ABLE)


class Incapacitation(DiceRoll):
    spec = Move(
        "swade.incapacitation", _("Incapacitation roll"), answers=(prompts.Vigor,), unprompted=True, needs=Fitness.DOWN
    )


class Bleed(DiceRoll):
    spec = Move(
        "swade.bleed",
        _("Vigor roll against bleeding out"),
        answers=(prompts.Bleeding,),
        unprompted=True,
        needs=Fitness.DOWN,
    )


class FirstAid(DiceRoll):
    spec = Move("swade.stabilize", _("First aid"), needs=Fitness.ABLE, with_story=True, preparable=True)

    patient: UUID


# Grenades


class Grenade(DiceRoll):
    spec = Move("swade.grenade", _("Throw a grenade"), needs=Fitness.ABLE, with_story=True, preparable=True)
    from_the_sheet = ("die", "wild", "damage", "ap")

    reason: Reason
    # Its id on the sheet, if it is there.
    weapon: str = ""
    damage: str | None = None
    ap: int | None = None
    range: Range = ""
    countdown: bool = False
    # The countdown's die, for someone whose sheet has none.
    smarts: str | None = None


class Throw(Command):
    spec = Move("swade.throw", _("Throw the grenade"), answers=(prompts.Throw,), needs=Fitness.ABLE)


class MarkArea(Command):
    spec = Move("swade.area", _("Who is in the area"), answers=(prompts.Area,), gm_only=True)

    victims: list[UUID] = []
    # For those whose sheet gives none.
    toughness: tuple[int, int] | None = None


class Evade(DiceRoll):
    spec = Move("swade.evade", _("Evade"), answers=(prompts.Duck,), needs=Fitness.ABLE)


class HotPotato(DiceRoll):
    spec = Move("swade.hot_potato", _("Throw the grenade back"), answers=(prompts.Duck,), needs=Fitness.ABLE)


class Cover(Command):
    spec = Move("swade.cover", _("Cover the grenade"), answers=(prompts.Duck,), needs=Fitness.ABLE)


class Brace(Command):
    spec = Move("swade.brace", _("Do nothing"), answers=(prompts.Duck,), needs=Fitness.ABLE)


class Detonate(Command):
    spec = Move("swade.detonate", _("Set the grenade off"), answers=(prompts.Detonate,), gm_only=True)


# Fights


class DrawAnother(Command):
    """For Edges. The higher card is kept."""

    spec = Move("swade.draw", _("Another card"), gm_only=True)


class Hold(Command):
    spec = Move("swade.hold", _("Go on hold"), answers=(Turn,), needs=Fitness.ABLE, with_story=True)


class Interrupt(Command):
    spec = Move("swade.interrupt", _("Act now"), needs=Fitness.ABLE)


# Bennies


class Reroll(Command):
    spec = Move(
        "swade.reroll",
        _("Reroll · 1 benny"),
        answers=(SecondChance,),
        unprompted=True,
        on_roll=True,
        needs=Fitness.DOWN,
    )


class RerollDamage(Command):
    spec = Move(
        "swade.reroll_damage",
        _("Reroll damage · 1 benny"),
        answers=(prompts.SecondDamage,),
        unprompted=True,
        on_roll=True,
        needs=Fitness.DOWN,
    )

    hit: int = 0


class Stand(Command):
    spec = Move("swade.stand", _("Let it stand"), answers=(prompts.Stand,))


class OfferDamage(Command):
    """The roller of a blind attack does not know that it hit, until the GM says so."""

    spec = Move("swade.offer_damage", _("Offer a damage reroll"), on_roll=True, gm_only=True)

    hit: int = 0


class KeepDamage(Command):
    spec = Move("swade.keep_damage", _("Keep the damage"), answers=(prompts.SecondDamage,))


class Shrug(Command):
    spec = Move("swade.shrug", _("Stop being shaken · 1 benny"), needs=Fitness.ABLE)


class SpendPower(Command):
    spec = Move("swade.power", _("Spend Power Points"), needs=Fitness.ABLE)

    reason: Reason
    points: int = Field(ge=1)


class Recharge(Command):
    spec = Move("swade.recharge", _("Regain 5 Power Points · 1 benny"), needs=Fitness.DOWN)


class Sway(Command):
    spec = Move("swade.sway", _("Sway the story · 1 benny"), needs=Fitness.DOWN)

    reason: Reason


class Grant(Command):
    spec = Move("swade.grant", _("Grant it"), answers=(prompts.Sway,), gm_only=True)


class Deny(Command):
    spec = Move("swade.deny", _("Not this time"), answers=(prompts.Sway,), gm_only=True)


class StartSession(Command):
    spec = Move("swade.session", _("Start a session"), gm_only=True)

    reason: Reason = ""


class Award(Command):
    spec = Move("swade.award", _("Give bennies"), gm_only=True)

    reason: Reason
    receivers: list[UUID] = Field(min_length=1)
    count: int = Field(1, ge=1, le=10)


class Advance(Command):
    spec = Move("swade.advance", _("Give an advance"), gm_only=True)

    reason: Reason = ""
    receivers: list[UUID] = Field(min_length=1)


# By the GM's hand


class Hurt(Command):
    spec = Move("swade.hurt", _("Deal damage"), gm_only=True, needs=Fitness.DOWN, with_story=True)

    reason: Reason
    damage: str
    toughness: Toughness
    ap: int = 0


class Heal(Command):
    spec = Move("swade.heal", _("Heal"), answers=(prompts.Bleeding,), unprompted=True, gm_only=True)

    reason: Reason = ""
    healed: int = Field(0, ge=0, le=MAX_WOUNDS)
    # 24 hours have passed.
    day: bool = False


class Adjust(Command):
    """Whatever is None stays as it is."""

    spec = Move("swade.adjust", _("Set the state"), gm_only=True)

    reason: Reason = ""
    wounds: int | None = Field(None, ge=0, le=MAX_WOUNDS)
    fatigue: int | None = Field(None, ge=0, le=MAX_FATIGUE)
    bennies: int | None = Field(None, ge=0, le=MAX_BENNIES)
    power_spent: int | None = Field(None, ge=0)
    advances: int | None = Field(None, ge=0, le=MAX_ADVANCES)
    shaken: bool | None = None
    incapacitated: bool | None = None
    owes_vigor: bool | None = None
    bleeding: bool | None = None
    dead: bool | None = None
    # The keys of the injuries to remove, and one to add.
    cured: list[str] = []
    injury: str = ""
    until: Literal["", "permanent", "until_healed", "one_day"] = ""
