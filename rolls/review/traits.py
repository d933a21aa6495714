"""Finding rolls by the name of a trait or a weapon. No sheet is read, so only what a roll itself says can match."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from characters.wording import in_every_language
from games.audience import NOTHING
from games.models import Entry
from rolls.engine.systems import SYSTEMS
from rolls.review.facts import facts_of
from rules.text import fold

# How many rolls are read whole at a time. It is a little more than a page.
BATCH = 30
# The names of weapons and of a sheet's own traits are among an entry's words, and are erased with them.
HAS_LABELS = Q(text__text__contains='"labels":{"')


class Candidate(NamedTuple):
    id: int
    seq: int
    # The names that only its labels match. A label may name something else, such as a modifier.
    in_doubt: list[str]


def made_with(rolls: QuerySet[Entry], system: str, names: Sequence[str]) -> Iterator[int]:
    """The numbers of those made with all of these, in order. Rolls are read only as far as numbers are asked for."""
    candidates = _candidates(rolls, system, [fold(name) for name in names])
    while batch := list(islice(candidates, BATCH)):
        doubtful = Entry.objects.select_related("text", "campaign").in_bulk(
            [each.id for each in batch if each.in_doubt]
        )
        for candidate in batch:
            if all(_was_made_with(doubtful[candidate.id], name) for name in candidate.in_doubt):
                yield candidate.seq


def _candidates(rolls: QuerySet[Entry], system: str, names: list[str]) -> Iterator[Candidate]:
    conditions = [_rolled_stock_trait(system, name) for name in names]
    likely = rolls.filter(*(condition | HAS_LABELS for condition in conditions))
    columns = [ExpressionWrapper(condition, BooleanField()) for condition in conditions]
    for id, seq, words, *are_stock in likely.values_list("id", "seq", "text__text", *columns).iterator(BATCH):
        in_doubt = [name for name, is_stock in zip(names, are_stock, strict=True) if not is_stock]
        labels = json.loads(words)["labels"].values() if in_doubt else ()
        if all(_is_among(name, labels) for name in in_doubt):
            yield Candidate(id, seq, in_doubt)


def _rolled_stock_trait(system: str, wanted: str) -> Q:
    finder = SYSTEMS[system].facts
    spellings = {fold(spelling): key for spelling, key in in_every_language(finder.traits).items()}
    # «Pelea» is a whole name, and so does not also mean Pelea con Armas.
    if wanted in spellings:
        return finder.rolled(spellings[wanted])
    condition = NOTHING
    for key, trait in finder.traits.items():
        if wanted in fold(str(trait)):
            condition |= finder.rolled(key)
    return condition


def _was_made_with(roll: Entry, wanted: str) -> bool:
    facts = facts_of(roll)
    return _is_among(wanted, (*facts.traits, facts.weapon))


def _is_among(wanted: str, names: Iterable[str]) -> bool:
    return any(wanted in fold(name) for name in names)
