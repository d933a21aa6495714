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
        costs = [cost for cost in costs if not _is_over(table, entry, cost)]
        counted = [cost for cost in costs if isinstance(cost["to"], int)]
        owed = [_still_owed(table, entry, cost) for cost in counted]
        # Willpower spent on a full track changes two fields, and neither half makes sense alone.
        if all(owed):
            for cost, amount in zip(counted, owed, strict=True):
                character = table.character(cost["character"])
                now = effects.current(table.sheets, character, cost["field"])
                effects.set_state(draft, character, **{cost["field"]: max(0, now + amount)})
            for cost in counted:
                table.system.refit(draft, table.character(cost["character"]))
        for cost in costs:
            if cost not in counted and not _later_changes(entry, cost):
                effects.set_state(draft, table.character(cost["character"]), **{cost["field"]: cost["from"]})


def _is_over(table: Table, entry: Entry, cost: dict[str, Any]) -> bool:
    """Whether what was paid with has lapsed since, or has been dealt afresh."""
    character = table.character(cost["character"])
    is_dealt = character.speaker.is_narrator or table.sheets.allowance(character).get(cost["field"])
    renewals = Entry.objects.filter(campaign=entry.campaign_id, seq__gt=entry.seq, kind__in=renewing(cost["field"]))
    return table.system.has_lapsed(table, entry, cost) or (bool(is_dealt) and renewals.exists())


def _still_owed(table: Table, entry: Entry, cost: dict[str, Any]) -> int:
    """What to add to the field for it to be as if the cost had never been paid."""
    paid = cost["to"] - cost["from"]
    is_debt = paid > 0 and cost["field"] in table.system.debts
    net_by_chain = Counter[int]()
    for later in _later_changes(entry, cost):
        # A gift makes up for nothing, and the refund of an older benny makes up for that one.
        if is_debt or not (KINDS[(later.root or later).kind].is_gift or later.chain_id < entry.chain_id):
            for effect in later.data["effects"]:
                if (effect["character"], effect["field"]) == (cost["character"], cost["field"]):
                    net_by_chain[later.chain_id] += effect["to"] - effect["from"]
    # How far the field is from where a full recovery leaves it. No more is owed than the least that has been.
    recovered = min(cost["from"], table.system.debts[cost["field"]]) if is_debt else cost["from"]
    direction = 1 if paid < 0 else -1
    owed, gap = abs(paid), abs(cost["to"] - recovered)
    for change in net_by_chain.values():
        gap -= change * direction
        owed = min(owed, gap)
    return max(0, owed) * direction


def _later_changes(entry: Entry, cost: dict[str, Any]) -> list[Entry]:
    changes = Entry.objects.filter(changes__speaker=cost["character"], changes__field=cost["field"], id__gt=entry.id)
    return list(changes.select_related("root").distinct().order_by("id"))
