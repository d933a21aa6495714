"""The GM's say over prompts: dismissing one, and having a voided result worked out again."""

from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from rolls.engine.play import Play
from rolls.engine.reminders import FIGHT_PROMPTS
from rolls.registry import Asked, Offer, move, prompt


@move("dismiss", _("Dismiss"), answers=("*",), gm_only=True)
def dismiss(play: Play) -> None:
    asked = play.answering.prompt
    if asked.kind in FIGHT_PROMPTS or asked.kind in play.system.awaited(play.actor):
        raise Refusal(_("That follows from the character's state. Change the state instead."))
    if asked.kind == "recount":
        # Closing it would otherwise bring the voided result back.
        play.call_off(asked.group)


@prompt("recount", _("A result was voided. Mend its rolls, then work it out again"))
def recount_offers(asked: Asked) -> list[Offer]:
    return [Offer("recount", primary=True)]


@move("recount", _("Work it out again"), answers=("recount",), gm_only=True)
def recount(play: Play) -> None:
    """Closing the prompt is enough: its group is then resolved afresh."""
