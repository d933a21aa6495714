"""Cards for the entries that `games` and `characters` write."""

from django.utils.translation import gettext_lazy as _

from games.models import Entry, Seat
from rolls.cards.parts import Card
from rolls.registry import KINDS, Kind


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
