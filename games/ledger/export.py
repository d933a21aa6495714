from collections.abc import Iterator

from games.audience import Reader
from games.ledger import format
from games.long_work.progress import Progress

BATCH = 1000


def export_lines(reader: Reader) -> Iterator[str]:
    """The ledger as JSON Lines, with only the envelope of an entry that the reader may not open."""
    campaign, visible = reader.campaign, None if reader.is_gm else reader.entries()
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


def counted_lines(reader: Reader, progress: Progress) -> Iterator[str]:
    progress.expect(reader.campaign.entries.count())
    return progress.counting(export_lines(reader))
