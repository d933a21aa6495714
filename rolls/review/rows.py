"""The rows of the history."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from cachetools import LRUCache, cached
from django.db.models import F, QuerySet, prefetch_related_objects
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from games.audience import Reader
from games.models import Entry, Post, Seat
from rolls.cards.drawing import card_of
from rolls.review.corrections import roller_of
from rolls.review.flags import flags_of
from rolls.review.history import secrecy
from rolls.scene.entries import EntryView, views_of

_drawn = LRUCache[Hashable, SafeString](2000)
_WITH_NAMES = Entry.objects.select_related("text").annotate(
    speaker_name=F("speaker__name"),
    player_name=F("seat__user__username"),
    first_player_name=F("root__seat__user__username"),
)


@dataclass
class HistoryRow:
    shown: EntryView
    # Its character's and its players', as they are now.
    names: tuple[str | None, ...]
    # Whether its post can be read: a revealed roll's stays hidden.
    readable: bool
    flags: tuple[str, ...]

    @cached_property
    def key(self) -> Hashable:
        entry, setting = self.shown.entry, (get_language(), get_current_timezone_name())
        return entry.hash, entry.is_erased, *self.shown.pointers, self.names, self.readable, self.flags, setting

    @cached(_drawn, key=lambda row, reader: row.key, lock=Lock())
    def draw(self, reader: Reader) -> SafeString:
        entry = self.shown.entry
        context = {
            **vars(self),
            "reader": reader,
            "entry": entry,
            "card": card_of(entry),
            "roller": roller_of(entry),
            "secrecy": secrecy(self.shown),
        }
        return render_to_string("rolls/history_row.html", context)


def _readable(seat: Seat, ids: list[int]) -> QuerySet[Post, int]:
    return Reader(seat).posts().filter(id__in=ids).values_list("id", flat=True)


def rows_html(reader: Reader, seqs: list[int]) -> list[SafeString]:
    """Of entries that the audience rule has already picked."""
    entries = list(_WITH_NAMES.filter(campaign=reader.campaign, seq__in=seqs).order_by("-seq"))
    views = views_of(reader, entries)
    readable = set(_readable(reader.seat, [each.post_id for each in entries if each.post_id]))
    flags = flags_of(entries) if reader.is_gm else {}
    rows = []
    for entry, shown in zip(entries, views, strict=True):
        names = entry.speaker_name, entry.player_name, entry.first_player_name
        rows.append(HistoryRow(shown, names, entry.post_id in readable, tuple(map(str, flags.get(entry.id, ())))))
    undrawn = [row.shown.entry for row in rows if row.key not in _drawn]
    prefetch_related_objects(undrawn, "speaker", "post", "seat__user")
    prefetch_related_objects([entry for entry in undrawn if "corrects" in entry.data], "root__seat__user")
    return [row.draw(reader) for row in rows]
