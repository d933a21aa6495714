"""A roll together with its rerolls, corrections and consequences."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.ledger.shapes import Effect
from games.models import Change, Entry, Link, Prompt, Relation
from rolls.catalogue import prompts
from rolls.catalogue.base import KINDS


class Pointer(NamedTuple):
    """A later entry's link to an entry."""

    target_id: int
    relation: str
    source_id: int
    seq: int
    kind: str


_POINTERS = Link.objects.order_by("id").values_list("target", "relation", "source", "source__seq", "source__kind")


def pointers_to(entries: Iterable[Entry]) -> list[Pointer]:
    return [Pointer(*row) for row in _POINTERS.filter(target__in=[entry.id for entry in entries])]


def voided() -> Exists:
    """For a query of entries: whether the chain that each belongs to is void."""
    return Exists(Link.objects.filter(Q(target=OuterRef("id")) | Q(target=OuterRef("root")), relation=Relation.VOIDS))


def renewing(field: str) -> list[str]:
    """The kinds of entry that start this field of state afresh, even when that leaves its value as it was."""
    return [name for name, detail in KINDS.items() if field in detail.spec.renews]


def costs_of(entry: Entry) -> list[Effect]:
    """An entry lists what was paid first."""
    return entry.effects[: entry.detail.cost]


@dataclass
class Chain:
    entries: Sequence[Entry]
    pointers: Sequence[Pointer]

    @classmethod
    def of(cls, entry: Entry) -> Self:
        # Few entries have a root. Asked for "this one, or those with this root", SQLite reads the whole ledger.
        follow_ups = Entry.objects.filter(root=entry.chain_id).select_related("text").order_by("id")
        entries = [entry.root or entry, *follow_ups]
        return cls(entries, pointers_to(entries))

    @property
    def root(self) -> Entry:
        return self.entries[0]

    @property
    def is_void(self) -> bool:
        return any(pointer.relation == Relation.VOIDS for pointer in self.pointers)

    @property
    def is_revealed(self) -> bool:
        return any(pointer.relation == Relation.REVEALS for pointer in self.pointers)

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
        return Prompt.objects.filter(opened_by__in=self.entries, kind=prompts.Appeal.key(), closed_at=None)

    @property
    def effects(self) -> list[Effect]:
        """What it changed, apart from what was paid for it."""
        return [effect for entry in self.entries for effect in entry.effects[entry.detail.cost :]]

    @cached_property
    def built_on(self) -> list[Entry]:
        """The later entries that answered this roll, or changed what it changed or depended on."""
        answers = [each.source_id for each in self.pointers if each.relation == Relation.BUILDS_ON]
        first = next((entry for entry in self.entries if entry.effects), self.root)
        since = {effect.place: first for effect in self.effects}
        for character, fields in self.root.detail.reads.items():
            for field in fields:
                since[character, field] = self.root
        if not (answers or since):
            return []
        later = Q(id__in=answers)
        for (character, field), entry in since.items():
            later |= Q(
                id__in=Change.objects.filter(speaker=UUID(character), field=field, entry__gt=entry).values("entry")
            )
            later |= Q(campaign=entry.campaign_id, seq__gt=entry.seq, kind__in=renewing(field))
        others = Entry.objects.filter(later, ~voided()).exclude(id__in=[entry.id for entry in self.entries])
        return list(others.select_related("campaign").order_by("seq"))
