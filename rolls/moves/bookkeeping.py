"""Cards for the entries that `games` and `characters` write."""

from django.utils.translation import gettext as _

from games.models import Entry, Seat
from rolls.cards.drawing import draws
from rolls.cards.parts import Card
from rolls.catalogue import details


@draws(details.Join)
def join_card(entry: Entry) -> Card:
    return Card(subtitle=Seat.Role(details.Join.of(entry).role).label)


@draws(details.Erasure)
def erasure_card(entry: Entry) -> Card:
    return Card(remarks=[_("The words of these entries are gone: %s.") % ", ".join(map(str, entry.data["erases"]))])


@draws(details.Restore)
def restore_card(entry: Entry) -> Card:
    return Card(remarks=[_("The site was restored from a backup, so this seat's next dice come from a new seed.")])
