"""Giving back what a voided roll cost, but for what its character has had back since."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from characters import effects
from games.ledger.draft import Draft
from games.models import Entry
from rolls.engine.chains import renewing
from rolls.engine.table import Table
from rolls.registry import KINDS


def refund(table: Table, draft: Draft, entries: Sequence[Entry]) -> None:
    for entry in reversed(entries):
        costs = entry.data["effects"][: entry.detail.get("cost", 0)]
        counted = [cost for cost in costs if isinstance(cost["to"], int)]
        owed = [_still_owed(entry, cost) for cost in counted]
        # Willpower spent on a full track changes two fields, and neither half makes sense alone.
        if all(owed):
            for cost, amount in zip(counted, owed, strict=True):
                character = table.character(cost["character"])
                now = effects.current(table.sheets, character, cost["field"])
                effects.set_state(draft, character, **{cost["field"]: max(0, now + amount)})
            for cost in counted:
                table.system.refit(draft, table.character(cost["character"]))
        for cost in costs:
            if cost not in counted and not _is_renewed(entry, cost) and not _later_changes(entry, cost):
                effects.set_state(draft, table.character(cost["character"]), **{cost["field"]: cost["from"]})


def _still_owed(entry: Entry, cost: dict[str, Any]) -> int:
    """What to add to the field. Whenever it came back towards where it had been, that much was made up for."""
    if _is_renewed(entry, cost):
        return 0
    direction = 1 if cost["from"] > cost["to"] else -1
    net_by_chain = Counter[int]()
    for later in _later_changes(entry, cost):
        if not KINDS[(later.root or later).kind].is_gift:
            for effect in later.data["effects"]:
                if (effect["character"], effect["field"]) == (cost["character"], cost["field"]):
                    net_by_chain[later.chain_id] += effect["to"] - effect["from"]
    owed = gap = abs(cost["from"] - cost["to"])
    for change in net_by_chain.values():
        gap -= change * direction
        owed = min(owed, gap)
    return max(0, owed) * direction


def _is_renewed(entry: Entry, cost: dict[str, Any]) -> bool:
    later = Entry.objects.filter(campaign=entry.campaign_id, seq__gt=entry.seq)
    return later.filter(kind__in=renewing(cost["field"])).exists()


def _later_changes(entry: Entry, cost: dict[str, Any]) -> list[Entry]:
    """The refund of an older cost makes up for that one, and not for this."""
    changes = Entry.objects.filter(changes__speaker=cost["character"], changes__field=cost["field"], id__gt=entry.id)
    changes = changes.exclude(root__lt=entry.chain_id)
    return list(changes.select_related("root").distinct().order_by("id"))
