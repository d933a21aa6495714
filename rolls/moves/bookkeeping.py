"""Cards for the entries that `games` and `characters` write, and the GM's say over prompts."""

from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.models import Entry, Seat
from rolls.cards import Card
from rolls.play import Play
from rolls.registry import KINDS, PROMPTS, Asked, Kind, Offer, move, prompt


def draw_join(entry: Entry) -> Card:
    return Card(subtitle=Seat.Role(entry.detail["role"]).label)


def draw_erasure(entry: Entry) -> Card:
    return Card(remarks=[_("The words of these entries are gone: %s.") % ", ".join(map(str, entry.data["erases"]))])


def draw_restore(entry: Entry) -> Card:
    return Card(remarks=[_("The site was restored from a backup, so this seat's next dice come from a new seed.")])


KINDS["join"] = Kind(_("Takes a seat"), draw_join, voidable=False)
KINDS["erasure"] = Kind(_("Erasure"), draw_erasure, voidable=False)
KINDS["restore"] = Kind(_("Restored from a backup"), draw_restore, voidable=False)
KINDS["character"] = Kind(_("New character"), voidable=False)
KINDS["sheet"] = Kind(_("Sheet edited"), voidable=False)
KINDS["state"] = Kind(_("State set by the GM"), stand_in=_("The GM adjusts this character's state."))


@move("dismiss", _("Dismiss"), answers=("*",), gm_only=True)
def dismiss(play: Play) -> None:
    asked = play.intent.prompt
    assert asked
    if PROMPTS[asked.kind].derived:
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
