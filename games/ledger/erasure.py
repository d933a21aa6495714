from collections.abc import Iterable
from itertools import islice

from django.db import connection, transaction
from django.db.models import F

from games.ledger.draft import Draft
from games.ledger.writer import append
from games.models import Campaign, EntryText, Seat, Visibility

SEQS_PER_ERASURE = 500


def erase_texts(*, seat: Seat, seqs: Iterable[int]) -> None:
    """Remove the words of these entries, and say so in the ledger. The caller holds the campaign's lock."""
    remaining = iter(sorted(_with_copies(seat.campaign, set(seqs))))
    while batch := list(islice(remaining, SEQS_PER_ERASURE)):
        append(Draft(seat=seat, kind="erasure", visibility=Visibility.PUBLIC, marks={"erases": batch}))
        EntryText.objects.filter(entry__campaign=seat.campaign, entry__seq__in=batch).delete()
    transaction.on_commit(scrub_files)


def _with_copies(campaign: Campaign, seqs: set[int]) -> set[int]:
    """A reroll, a correction and the answer to a request each repeat the reason of the entry that they point at."""
    worded = campaign.entries.filter(text__search__gt="")
    reached = seqs
    while reached:
        sources = worded.filter(links_out__target__seq__in=reached, links_out__target__text__search=F("text__search"))
        targets = worded.filter(links_in__source__seq__in=reached, links_in__source__text__search=F("text__search"))
        reached = {*sources.values_list("seq", flat=True), *targets.values_list("seq", flat=True)} - seqs
        seqs = seqs | reached
    return seqs


def scrub_files() -> None:
    """Deleted words linger in SQLite's write-ahead log until it is truncated."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
