from collections.abc import Iterable
from itertools import islice

from django.db import connection, transaction

from games.ledger.draft import Draft
from games.ledger.writer import append
from games.models import EntryText, Seat, Visibility

SEQS_PER_ERASURE = 500


def erase_texts(*, seat: Seat, seqs: Iterable[int]) -> None:
    """Remove the words of these entries, and say so in the ledger. The caller holds the campaign's lock."""
    remaining = iter(sorted(seqs))
    while batch := list(islice(remaining, SEQS_PER_ERASURE)):
        append(Draft(seat=seat, kind="erasure", visibility=Visibility.PUBLIC, pointers={"erases": batch}))
        EntryText.objects.filter(entry__campaign=seat.campaign, entry__seq__in=batch).delete()
    transaction.on_commit(scrub_files)


def scrub_files() -> None:
    """Deleted words linger in SQLite's write-ahead log until it is truncated."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
