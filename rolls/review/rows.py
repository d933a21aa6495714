"""The rows of the history."""

from functools import partial

from django.db.models import QuerySet, prefetch_related_objects
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from games.audience import Reader
from games.caching import prepared
from games.caching.memo import Memo
from games.models import Campaign, Entry, Post, Seat
from games.words import Words
from rolls.cards.drawing import card_of
from rolls.review.flags import flags_of
from rolls.review.history import secrecy
from rolls.scene.spread import Shown, show

_drawn = Memo[SafeString](2000)


def _numbered(campaign: Campaign, seqs: list[int]) -> QuerySet[Entry]:
    return campaign.entries.filter(seq__in=seqs).select_related("text").order_by("-seq")


def _readable(seat: Seat, ids: list[int]) -> QuerySet[Post, int]:
    return Reader(seat).posts().filter(id__in=ids).values_list("id", flat=True)


def _names(campaign: Campaign, seqs: list[int]) -> QuerySet[Entry, tuple[int, str | None, str | None]]:
    return campaign.entries.filter(seq__in=seqs).values_list("id", "speaker__name", "seat__user__username")


def rows_html(reader: Reader, seqs: list[int]) -> list[SafeString]:
    """Of entries that the audience rule has already picked."""
    entries = prepared.fetch(_numbered, reader.campaign, seqs)
    flags = flags_of(entries) if reader.is_gm else {}
    names = {id: rest for id, *rest in prepared.fetch(_names, reader.campaign, seqs)}
    # A revealed roll's post stays hidden.
    readable = set(prepared.fetch(_readable, reader.seat, [each.post_id for each in entries if each.post_id]))
    setting, keys, page = (get_language(), get_current_timezone_name()), [], show(reader, entries)
    facts = [(each.post_id in readable, tuple(map(str, flags.get(each.id, ())))) for each in entries]
    for shown, own in zip(page, facts, strict=True):
        keys.append(
            (shown.entry.hash, hasattr(shown.entry, "text"), *names[shown.entry.id], *shown.pointers, *own, *setting)
        )
    prefetch_related_objects(
        [each for each, key in zip(entries, keys, strict=True) if key not in _drawn], "speaker", "post", "seat__user"
    )
    return [
        _drawn.get(key, partial(_draw, reader, shown, *own)) for key, shown, own in zip(keys, page, facts, strict=True)
    ]


def _draw(reader: Reader, shown: Shown, readable: bool, flags: tuple[Words, ...]) -> SafeString:
    context = {"reader": reader, "shown": shown, "entry": shown.entry, "readable": readable, "flags": flags}
    return render_to_string(
        "rolls/history_row.html", context | {"card": card_of(shown.entry), "secrecy": secrecy(shown)}
    )
