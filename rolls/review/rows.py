"""The rows of the history."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

from cachetools import LRUCache, cached
from django.db.models import QuerySet, prefetch_related_objects
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from games.audience import Reader
from games.models import Campaign, Entry, Post, Seat
from rolls.cards.drawing import card_of
from rolls.review.corrections import roller_of
from rolls.review.flags import flags_of
from rolls.review.history import secrecy
from rolls.scene.entries import EntryView, views_of

_drawn = LRUCache[Hashable, SafeString](2000)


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


def _numbered(campaign: Campaign, seqs: list[int]) -> QuerySet[Entry]:
    return campaign.entries.filter(seq__in=seqs).select_related("text").order_by("-seq")


def _readable(seat: Seat, ids: list[int]) -> QuerySet[Post, int]:
    return Reader(seat).posts().filter(id__in=ids).values_list("id", flat=True)


def _names(campaign: Campaign, seqs: list[int]) -> QuerySet[Entry, tuple[int, str | None, str | None, str | None]]:
    entries = campaign.entries.filter(seq__in=seqs)
    return entries.values_list("id", "speaker__name", "seat__user__username", "root__seat__user__username")


def rows_html(reader: Reader, seqs: list[int]) -> list[SafeString]:
    """Of entries that the audience rule has already picked."""
    entries = list(_numbered(reader.campaign, seqs))
    names = {id: tuple(rest) for id, *rest in _names(reader.campaign, seqs)}
    readable = set(_readable(reader.seat, [each.post_id for each in entries if each.post_id]))
    flags = flags_of(entries) if reader.is_gm else {}
    rows = [
        HistoryRow(shown, names[entry.id], entry.post_id in readable, tuple(map(str, flags.get(entry.id, ()))))
        for entry, shown in zip(entries, views_of(reader, entries), strict=True)
    ]
    undrawn = [row.shown.entry for row in rows if row.key not in _drawn]
    prefetch_related_objects(undrawn, "speaker", "post", "seat__user")
    prefetch_related_objects([entry for entry in undrawn if "corrects" in entry.data], "root__seat__user")
    return [row.draw(reader) for row in rows]
