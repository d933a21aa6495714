"""The prompts that every game system has."""

from django.utils.translation import gettext_lazy as _

from rolls.catalogue.base import PromptKind, Terms


class Turn(Terms):
    spec = PromptKind("turn", _("It is %(name)s's turn"), derived=True)

    round: int
    # The deeds of this turn so far.
    done: list[str]
    squad: bool


class Round(Terms):
    spec = PromptKind("round", _("Everyone has acted"), derived=True)


class Requested(Terms):
    """A roll that the GM called for. Its reason is the GM's, and so is the choice of who sees it."""

    visibility: str


class Request(Requested):
    """Each system extends it with what is to be rolled."""

    spec = PromptKind("request", _("The GM asks %(name)s for a roll"))


class DiceRequest(Requested):
    """Free dice, or else each character's saved roll of a name."""

    spec = PromptKind("dice_request", _("The GM asks %(name)s for a roll"))

    expression: str = ""
    # The id of one such saved roll. Its name is among the request's labels.
    saved: str = ""
    modifier: int = 0
    target: int | None = None
    under: bool = False


class Death(Terms):
    spec = PromptKind("death", _("%(name)s is about to die"), derived=True)


class Blind(Terms):
    spec = PromptKind("blind", _("%(name)s has rolled blind"), unannounced=True, threatens=True, before_round=True)


class SecondChance(Terms):
    spec = PromptKind("second_chance", _("%(name)s may repeat a blind roll"), dismissal="", before_round=True)


class Appeal(Terms):
    spec = PromptKind("appeal", _("%(name)s asks for a correction"), dismissal=_("Turn it down"))


class Recorrect(Terms):
    spec = PromptKind(
        "recorrect",
        _("A roll was corrected too late to change anything. Confirm the correction to apply it now"),
        unannounced=True,
        before_round=True,
    )


class Recount(Terms):
    spec = PromptKind("recount", _("A result was voided. Mend its rolls, then work it out again"), unannounced=True)


FIGHT_PROMPTS = (Turn.key(), Round.key())
REQUESTS = (Request, DiceRequest)
