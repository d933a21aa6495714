"""A roll together with its rerolls, corrections and consequences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Change, Entry, Link, Prompt, Relation
from rolls.registry import KINDS

# The kinds of entry that only talk about a roll.
REMARKS = ("appeal", "note")


class Pointer(NamedTuple):
    """A later entry's link to an entry."""

    target_id: int
    relation: str
    source_id: int
    seq: int
    kind: str


def pointers_to(entries: Iterable[Entry]) -> list[Pointer]:
    links = Link.objects.filter(target__in=[entry.id for entry in entries]).order_by("id")
    rows = links.values_list("target", "relation", "source", "source__seq", "source__kind")
    return [Pointer(*row) for row in rows]


def voided() -> Exists:
    """For a query of entries: whether the chain that each belongs to is void."""
    return Exists(Link.objects.filter(Q(target=OuterRef("id")) | Q(target=OuterRef("root")), relation=Relation.VOIDS))


def renewing(field: str) -> list[str]:
    """The kinds of entry that start this field of state afresh, even when that leaves its value as it was."""
    return [name for name, kind in KINDS.items() if field in kind.renews]


@dataclass
class Chain:
    entries: Sequence[Entry]
    pointers: Sequence[Pointer]

    @classmethod
    def of(cls, entry: Entry) -> Self:
        members = Entry.objects.filter(Q(id=entry.chain_id) | Q(root=entry.chain_id))
        entries = list(members.select_related("text").order_by("id"))
        return cls(entries, pointers_to(entries))

    @property
    def root(self) -> Entry:
        return self.entries[0]

    @property
    def is_void(self) -> bool:
        return any(pointer.relation == Relation.VOIDS for pointer in self.pointers)

    @cached_property
    def versions(self) -> list[Entry]:
        """The roll, and each reroll or correction that replaced it in turn."""
        by_id = {entry.id: entry for entry in self.entries}
        successor = {each.target_id: each.source_id for each in self.pointers if each.relation == Relation.REPLACES}
        versions = [self.root]
        while successor.get(versions[-1].id) in by_id:
            versions.append(by_id[successor[versions[-1].id]])
        return versions

    @property
    def standing(self) -> Entry:
        return self.versions[-1]

    def appeals(self) -> QuerySet[Prompt]:
        """The requests for a correction that the GM has yet to answer."""
        return Prompt.objects.filter(opened_by__in=self.entries, kind="appeal", closed_at=None)

    def effects(self, *, costs: bool) -> Iterator[dict[str, Any]]:
        """An entry lists what was paid first, and its detail says how many effects that was."""
        for entry in self.entries:
            paid = entry.detail.get("cost", 0)
            yield from entry.data["effects"][:paid] if costs else entry.data["effects"][paid:]

    @cached_property
    def built_on(self) -> list[Entry]:
        """The later entries that answered this roll, or changed what it changed or depended on."""
        answers = [each.source_id for each in self.pointers if each.relation == Relation.BUILDS_ON]
        first = next((entry for entry in self.entries if entry.data["effects"]), self.root)
        since = {(effect["character"], effect["field"]): first for effect in self.effects(costs=False)}
        for character, fields in self.root.detail.get("reads", {}).items():
            since |= {(character, field): self.root for field in fields}
        if not (answers or since):
            return []
        later = Q(id__in=answers)
        for (character, field), entry in since.items():
            later |= Q(id__in=Change.objects.filter(speaker=character, field=field, entry__gt=entry).values("entry"))
            later |= Q(campaign=entry.campaign_id, seq__gt=entry.seq, kind__in=renewing(field))
        others = Entry.objects.filter(later, ~voided()).exclude(id__in=[entry.id for entry in self.entries])
        return list(others.select_related("campaign").order_by("seq"))
