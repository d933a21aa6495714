"""Giving back what a voided roll cost, but for what its character has had back since."""

from collections import Counter
from collections.abc import Sequence
from typing import cast
from uuid import UUID

from pydantic import JsonValue

from characters import effects
from games.ledger.draft import Draft
from games.ledger.shapes import Effect
from games.models import Entry
from rolls.catalogue.base import kind_of
from rolls.engine.chains import costs_of, renewing
from rolls.engine.systems import system_of
from rolls.engine.table import Table

# By the id of a row of the sheet.
Counts = dict[str, int]


def refund(table: Table, draft: Draft, entries: Sequence[Entry]) -> None:
    for entry in reversed(entries):
        costs = [cost for cost in costs_of(entry) if not _is_over(table, entry, cost)]
        _refund_counts(table, draft, entry, [cost for cost in costs if cost.difference])
        for cost in reversed(costs):
            if cost.difference is None:
                effects.set_state(draft, table.character(cost.character), **{cost.field: _unpaid(table, entry, cost)})


def _unpaid(table: Table, entry: Entry, cost: Effect) -> JsonValue:
    """What a field that is no plain count would hold now, had the cost not been paid."""
    before, after = cost.before, cost.after
    later = [effect for each in _later_changes(entry, cost) for effect in each.effects if effect.place == cost.place]
    if not later:
        return before
    now = effects.current(table.sheets, table.character(cost.character), cost.field)
    if isinstance(before, list) and isinstance(after, list) and isinstance(now, list):
        kept = [each for each in now if each in before or each not in after]
        return kept + [each for each in before if each not in after]
    if isinstance(now, dict):
        return _unpaid_by_row(cost, later, cast(Counts, now))
    return now


def _unpaid_by_row(cost: Effect, later: Sequence[Effect], now: Counts) -> JsonValue:
    """A row that has been cleared since, as by reloading, is owed nothing."""
    left = Counter(now)
    for id, paid in (Counter(cast(Counts, cost.after)) - Counter(cast(Counts, cost.before))).items():
        if all(id in cast(Counts, effect.after) for effect in later):
            left[id] -= paid
    return {id: count for id, count in left.items() if count > 0}


def _refund_counts(table: Table, draft: Draft, entry: Entry, costs: list[Effect]) -> None:
    owed = [_still_owed(table, entry, cost) for cost in costs]
    # Willpower spent on a full track changes two fields, and neither half makes sense alone.
    if not all(owed):
        return
    for cost, amount in zip(costs, owed, strict=True):
        character = table.character(cost.character)
        now = effects.current(table.sheets, character, cost.field)
        assert isinstance(now, int)
        effects.set_state(draft, character, **{cost.field: max(0, now + amount)})
    for cost in costs:
        system_of(table).refit(draft, table.character(cost.character))


def _is_over(table: Table, entry: Entry, cost: Effect) -> bool:
    """Whether what was paid with has lapsed since, or has been dealt afresh."""
    character = table.character(cost.character)
    is_dealt = character.speaker.is_narrator or bool(table.sheets.allowance(character).get(cost.field))
    renewals = Entry.objects.filter(campaign=entry.campaign_id, seq__gt=entry.seq, kind__in=renewing(cost.field))
    return system_of(table).has_lapsed(table, entry, cost) or (is_dealt and renewals.exists())


def _still_owed(table: Table, entry: Entry, cost: Effect) -> int:
    """What to add to the field for it to be as if the cost had never been paid."""
    assert isinstance(cost.before, int) and isinstance(cost.after, int)
    paid, debts = cost.after - cost.before, system_of(table).debts
    is_debt = paid > 0 and cost.field in debts
    net_by_chain = Counter[int]()
    for later in _later_changes(entry, cost):
        # A gift makes up for nothing, and the refund of an older benny makes up for that one.
        if is_debt or not (kind_of(later.root or later).is_gift or later.chain_id < entry.chain_id):
            # Its own chain's effects are put back with it.
            for effect in costs_of(later) if later.chain_id == entry.chain_id else later.effects:
                if effect.place == cost.place:
                    net_by_chain[later.chain_id] += effect.difference or 0
    # `gap` is how far the field is from where a full recovery leaves it. No more is owed than the least that has been.
    recovered = min(cost.before, debts[cost.field]) if is_debt else cost.before
    direction = 1 if paid < 0 else -1
    owed, gap = abs(paid), abs(cost.after - recovered)
    for change in net_by_chain.values():
        gap -= change * direction
        owed = min(owed, gap)
    return max(0, owed) * direction


def _later_changes(entry: Entry, cost: Effect) -> list[Entry]:
    changes = Entry.objects.filter(changes__speaker=UUID(cost.character), changes__field=cost.field, id__gt=entry.id)
    return list(changes.select_related("root").distinct().order_by("id"))
