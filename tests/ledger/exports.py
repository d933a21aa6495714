"""Exports as lists of entries, to be read, forged and written back."""

import json

from games.audience import Reader
from games.ledger.export import export_lines
from games.ledger.format import canon, digest


def exported(campaign, member=None):
    """The header, then the entries: an entry's index is its `seq`."""
    return [json.loads(line) for line in export_lines(member.reader if member else Reader.as_gm(campaign))]


def as_lines(rows):
    return [json.dumps(row, ensure_ascii=False) + "\n" for row in rows]


def rehash(rows, start):
    """What a careful forger does after an edit: make every hash from there on agree."""
    for seq in range(start, len(rows)):
        row, envelope = rows[seq], rows[seq]["envelope"]
        envelope |= {part: digest(part, canon(row[part])) for part in ("body", "text") if row[part]}
        envelope["prev"] = rows[seq - 1].get("hash", envelope["prev"])
        row["hash"] = digest("envelope", canon(envelope))
