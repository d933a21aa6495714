"""Who wrote an entry's reason. Many entries only repeat that of an earlier one, whoever's seat makes them."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from games.models import Entry

# Each game system fills these in. The kinds of entry whose answers repeat their reason:
REQUESTS: set[str] = set()
# And the kinds that carry a flow on under its reason, each with how to find the `seq` that it is taken from.
CONTINUATIONS: dict[str, Callable[[Entry], list[int]]] = {}

# What the answer to a request says once the request has been erased.
STAND_IN = "…"


@dataclass
class Reason:
    seq: int
    kind: str
    text: str
    post_id: int | None
    # The `seq` of the entry that it was copied from, if it was.
    source: int | None
    # The entry in which it was typed, and that entry's seat.
    original: int
    author_id: UUID


def answered(entry: Entry) -> list[int]:
    """The entry that opened the prompt which this one answers."""
    return entry.data.get("builds_on", [])[:1]


def trace(entries: QuerySet[Entry]) -> dict[int, Reason]:
    """By `seq` and in order, the reasons of these entries of one campaign, and of any other that reads the same."""
    reasons: dict[int, Reason] = {}
    previous = None
    alike = Entry.objects.filter(
        campaign__in=entries.values("campaign"),
        text__search__in=entries.filter(text__search__gt="").values("text__search"),
    )
    for entry in alike.select_related("text").order_by("seq").iterator():
        if entry.reason in ("", STAND_IN):
            continue
        reason = Reason(
            entry.seq,
            entry.kind,
            entry.reason,
            entry.post_id,
            source=None,
            original=entry.seq,
            author_id=entry.seat_id,
        )
        for seq in _possible_sources(entry, reasons, previous):
            if (source := reasons.get(seq)) and source.text == reason.text:
                reason.source, reason.original, reason.author_id = seq, source.original, source.author_id
                break
        reasons[entry.seq] = previous = reason
    return reasons


def _possible_sources(entry: Entry, earlier: dict[int, Reason], previous: Reason | None) -> Iterator[int]:
    """The likeliest first. Equal words are not enough: two people may well both type «Attack»."""
    if entry.root_id:
        # A note, a voiding or a request for a correction has words of its own.
        if entry.is_roll:
            yield from entry.data.get("repeats", [])
            yield from entry.data.get("replaces", [])
            yield entry.data["root"]
        return
    if entry.kind in CONTINUATIONS:
        yield from CONTINUATIONS[entry.kind](entry)
    for seq in answered(entry):
        if seq in earlier and earlier[seq].kind in REQUESTS:
            yield seq
    if previous and (previous.post_id, previous.kind) == (entry.post_id, entry.kind):
        # One form made both, as in an attack on several targets.
        yield previous.seq


def with_copies(entries: QuerySet[Entry]) -> set[int]:
    """The `seq`s of these entries and of those that took their reason from them, but not of those they took it from."""
    seqs = set(entries.values_list("seq", flat=True))
    for reason in trace(entries).values():
        if reason.source in seqs:
            seqs.add(reason.seq)
    return seqs


def written_by(seats: Collection[UUID]) -> set[int]:
    """The `seq`s whose reason these seats of one campaign typed, with all its copies."""
    reasons = trace(Entry.objects.filter(seat__in=seats)).values()
    return {reason.seq for reason in reasons if reason.author_id in seats}
