from collections.abc import Iterable
from itertools import islice

from django.conf import settings
from django.db import connection, transaction

from games.ledger.draft import Draft
from games.ledger.writer import append
from games.models import EntryText, Seat, Visibility

SEQS_PER_ERASURE = 500
MILLISECONDS_FOR_READERS = 100


def erase_texts(*, seat: Seat, seqs: Iterable[int]) -> None:
    """Remove the words of these entries, and say so in the ledger. The caller holds the campaign's lock."""
    remaining = iter(sorted(seqs))
    while batch := list(islice(remaining, SEQS_PER_ERASURE)):
        append(Draft(seat=seat, kind="erasure", visibility=Visibility.PUBLIC, pointers={"erases": batch}))
        EntryText.objects.filter(entry__campaign=seat.campaign, entry__seq__in=batch).delete()
    transaction.on_commit(scrub_files)


def scrub_files() -> None:
    """Deleted words linger in SQLite's write-ahead log until it is truncated.

    That stops all writing while it waits for readers, so it gives way to a long one, such as a backup. The backup
    calls this when it ends, and the worker does from time to time.
    """
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout={MILLISECONDS_FOR_READERS}")
        try:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            cursor.execute(f"PRAGMA busy_timeout={settings.LOCK_WAIT * 1000}")
