"""The kinds of entry that every game system has."""

from django.utils.translation import gettext_lazy as _

from games.ledger.shapes import JoinDetail
from rolls.catalogue import prompts
from rolls.catalogue.base import Kind, KindDetail, Layout

# Written by `games` and `characters`


class Join(KindDetail, JoinDetail):
    spec = Kind("join", _("Takes a seat"), voidable=False)


class Erasure(KindDetail):
    spec = Kind("erasure", _("Erasure"), voidable=False)


class Restore(KindDetail):
    spec = Kind("restore", _("Restored from a backup"), voidable=False)


class NewCharacter(KindDetail):
    spec = Kind("character", _("New character"), voidable=False)


class SheetEdit(KindDetail):
    spec = Kind("sheet", _("Sheet edited"), voidable=False)


# Play


class FreeDice(KindDetail):
    spec = Kind("free", _("Free dice"))


class DiceRequest(KindDetail):
    spec = Kind("request_dice", _("Roll request"))

    terms: prompts.DiceRequest
    asked: list[str]


class Applied(KindDetail):
    spec = Kind("apply", _("Blind roll applied"), layout=Layout.LINE)

    # The blind roll's number.
    applies: int


class FightEnded(KindDetail):
    spec = Kind("fight_ended", _("The fight is over"), voidable=False, layout=Layout.DIVIDER)


class ConditionGiven(KindDetail):
    spec = Kind("condition", _("Condition"), layout=Layout.LINE)


class ConditionEnded(KindDetail):
    spec = Kind("condition_ended", _("A condition ends"), layout=Layout.LINE)


class Lapsed(KindDetail):
    """Conditions have run out. Undone, they would only run out again."""

    spec = Kind("lapsed", _("It wears off"), voidable=False, layout=Layout.LINE)


class Passed(KindDetail):
    spec = Kind("passed", _("Lets the turn pass"), layout=Layout.LINE)


# The GM's word


class StateSet(KindDetail):
    spec = Kind(
        "state", _("State set by the GM"), stand_in=_("The GM adjusts this character's state."), layout=Layout.LINE
    )


class Death(KindDetail):
    spec = Kind("death", _("Death"), layout=Layout.AFTERMATH)


class Spared(KindDetail):
    spec = Kind("spared", _("Spared by the GM"), layout=Layout.AFTERMATH)


class Dismissal(KindDetail):
    spec = Kind("dismissal", _("Dismissed by the GM"), voidable=False, layout=Layout.LINE)

    # The prompt's kind, and its character.
    prompt: str
    about: str


class Voiding(KindDetail):
    spec = Kind("void", _("Voiding"), voidable=False)


class Note(KindDetail):
    spec = Kind("note", _("GM's note"), voidable=False)


class Appeal(KindDetail):
    spec = Kind("appeal", _("Correction asked for"), voidable=False)


class Reveal(KindDetail):
    spec = Kind("reveal", _("The GM reveals"), voidable=False)


# The kinds that only talk about a roll.
REMARKS = (Appeal.key(), Note.key())
