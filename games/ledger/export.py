from collections.abc import Iterator

from django.db.models import QuerySet

from games.ledger import format
from games.models import Campaign, Entry

BATCH = 1000


def export_lines(campaign: Campaign, visible: QuerySet[Entry] | None = None) -> Iterator[str]:
    """The ledger as JSON Lines, with only the envelope of an entry that is not among `visible`."""
    yield f'{{"format": "{format.EXPORT_FORMAT}", "version": {format.VERSION}, "campaign": "{campaign.id}"}}\n'
    done = 0
    # In batches, so that a slow download holds no cursor open.
    while rows := list(
        campaign.entries.filter(seq__gt=done)
        .order_by("seq")
        .values_list("seq", "hash", "envelope", "body", "text__text")[:BATCH]
    ):
        batch = (done + 1, rows[-1][0])
        opened = None if visible is None else set(visible.filter(seq__range=batch).values_list("seq", flat=True))
        for seq, hash, envelope, body, text in rows:
            if opened is not None and seq not in opened:
                body, text = "null", "null"
            yield format.export_line(hash, envelope, body, text or "null")
        done = batch[1]
