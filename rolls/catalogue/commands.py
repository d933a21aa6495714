"""The moves that every game system has."""

from uuid import UUID

from django.utils.translation import gettext_lazy as _
from pydantic import AwareDatetime, BaseModel, Field

from characters.bonuses import MAX_BONUSES, Bonus
from characters.conditions import MAX_ROUNDS, Until
from games.limits import NAME_LENGTH
from rolls.catalogue import prompts
from rolls.catalogue.base import Command, Move, Reason, Secrecy, Terms

MAX_COMBATANTS = 50


class FreeDice(Command):
    spec = Move(
        "free", _("Roll dice"), answers=(prompts.DiceRequest,), unprompted=True, with_story=True, preparable=True
    )
    from_the_sheet = ("expression",)

    reason: Reason = ""
    # The id of a saved roll. With no expression, it gives the dice and the comparison.
    saved: str = ""
    expression: str | None = None
    modifier: int = 0
    ticked: list[str] = []
    target: int | None = None
    under: bool = False
    visibility: Secrecy = ""


class RequestRoll(Command):
    """Each system extends it with what is to be rolled."""

    reason: Reason
    asked: list[UUID] = Field(min_length=1)
    deadline: AwareDatetime | None = None
    visibility: Secrecy = ""


class AskForDice(RequestRoll):
    spec = Move("request_dice", _("Ask for dice"), gm_only=True, with_story=True)

    # The folded name of a saved roll.
    saved: str = ""
    expression: str = ""
    modifier: int = 0
    target: int | None = None
    under: bool = False


class RollForTheRest(Command):
    spec = Move("roll_for_the_rest", _("Roll for all who have not"), on_roll=True, gm_only=True)


# Fights


class ArrangeFight(Command):
    """Start a fight, or change who is in it."""

    spec = Move("fight", _("Fight"), gm_only=True, with_story=True)

    combatants: list[UUID] = Field(min_length=1, max_length=MAX_COMBATANTS)
    squads: bool = True
    free_order: bool = True
    gm_deals: bool = False


class NextRound(Command):
    spec = Move("next_round", _("Next round"), answers=(prompts.Round,), unprompted=True, gm_only=True)

    # Go on even though some have yet to act.
    skip: bool = False


class EndFight(Command):
    spec = Move("end_fight", _("End the fight"), gm_only=True)


class EndTurn(Command):
    spec = Move("end_turn", _("End my turn"), answers=(prompts.Turn,), with_story=True)


class EndSquadTurn(Command):
    spec = Move(
        "end_squad_turn", _("End the whole group's turn"), answers=(prompts.Turn,), gm_only=True, with_story=True
    )


class Narrate(Command):
    """A prepared turn that has its text and no roll."""

    spec = Move("narrate", _("A turn with no roll"), with_story=True, preparable=True)


class BandAttack(Command):
    """Numbered NPCs attack with the same weapon, each when their turn comes."""

    spec = Move("band_attack", _("The group attacks"), gm_only=True, with_story=True)

    # Its name, since each member has a sheet of their own.
    weapon: str
    modifier: int = 0
    # By member. One with no target passes.
    targets: dict[UUID, UUID | None] = Field(max_length=MAX_COMBATANTS)


# Conditions


class GiveCondition(Command):
    """One of the system's own, by its key, or one with this name."""

    spec = Move("give_condition", _("Give a condition"), gm_only=True)

    condition: str = ""
    name: str = Field("", max_length=NAME_LENGTH)
    bonuses: list[Bonus] = Field([], max_length=MAX_BONUSES)
    # By default, as long as such a condition lasts.
    until: Until | None = None
    rounds: int = Field(1, ge=1, le=MAX_ROUNDS)


class EndCondition(Command):
    spec = Move("end_condition", _("End a condition"))

    condition: str


# Blind rolls


class Apply(Command):
    spec = Move("apply", _("Apply it"), answers=(prompts.Blind,), on_roll=True, gm_only=True)


class OfferReroll(Command):
    spec = Move("offer_reroll", _("Offer a reroll"), answers=(prompts.Blind,), on_roll=True, gm_only=True)


class DeclineReroll(Command):
    spec = Move("decline", _("Let it stand"), answers=(prompts.SecondChance,), on_roll=True)


# The GM's word


class ConfirmDeath(Command):
    spec = Move("confirm_death", _("Confirm the death"), answers=(prompts.Death,), gm_only=True)


class Spare(Command):
    spec = Move("spare", _("Spare them"), answers=(prompts.Death,), gm_only=True)


class Dismiss(Command):
    spec = Move("dismiss", _("Dismiss"), answers=(Terms,), gm_only=True)


class Recount(Command):
    spec = Move("recount", _("Work it out again"), answers=(prompts.Recount,), gm_only=True)


# Mending


class CorrectedDefence(BaseModel):
    difficulty: int | None = None
    toughness: int | None = None
    armor: int = 0


class Correct(Command):
    """Right dice, wrong numbers. Each kind of roll uses the fields that it has."""

    spec = Move(
        "correct",
        _("Correct"),
        answers=(prompts.Appeal, prompts.Recorrect),
        unprompted=True,
        on_roll=True,
        gm_only=True,
    )

    # Besides what the sheet and the table added.
    modifier: int = 0
    difficulty: int | None = None
    under: bool = False
    damage: str | None = None
    # One for each target.
    defences: list[CorrectedDefence] = []


class Void(Command):
    spec = Move("void", _("Void"), answers=(prompts.Appeal,), unprompted=True, on_roll=True, gm_only=True)

    reason: Reason
    # A digest of the changes that the GM was shown. If they are no longer those, nothing is voided.
    foreseen: str | None = None


class Annotate(Command):
    spec = Move("annotate", _("Add a note"), answers=(prompts.Appeal,), unprompted=True, on_roll=True, gm_only=True)

    reason: Reason


class Appeal(Command):
    spec = Move("appeal", _("Ask for a correction"), on_roll=True, on_anyones=True)

    reason: Reason


class Reveal(Command):
    spec = Move("reveal", _("Reveal"), on_roll=True, gm_only=True)


class RevealScene(Command):
    spec = Move("reveal_scene", _("Reveal hidden rolls"), gm_only=True)
