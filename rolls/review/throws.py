"""Rolls as luck counts them: the faces that fell, and the odds that they had."""

import json
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from typing import NamedTuple
from uuid import UUID

from cachetools import LRUCache
from django.db.models import QuerySet

from games.ledger.format import canon
from games.ledger.shapes import Body, Step
from games.models import Entry
from rolls.engine.systems import outcomes_counted_as
from rules.actions import find
from rules.odds import success_chance

LARGEST_DIE = 20
PERCENTILE = 100
# A die's sides, and the face that it showed.
Face = tuple[int, int]


class Attempt(NamedTuple):
    """One step of a roll."""

    action: str
    # None if it has no odds.
    chance: float | None
    won: bool


class Reading(NamedTuple):
    """All that luck needs of one entry."""

    seq: int
    thrower: UUID
    attempts: tuple[Attempt, ...]
    faces: tuple[Face, ...]
    # The numbers of other entries.
    corrects: int | None
    repeats: tuple[int, ...]


@dataclass
class Throw:
    """One go at the dice, however often it was corrected."""

    seat: UUID
    # Those whose odds and outcome count: the last correction's, if there is one.
    judged: tuple[Attempt, ...]
    faces: tuple[Face, ...]


# By the entry's hash. An entry never changes, so only those that are new to this process are parsed.
_kept = LRUCache[str, Reading](15_000)
_lock = Lock()


def throws_in(rolls: QuerySet[Entry]) -> list[Throw]:
    """Both newest first."""
    throws: list[Throw] = []
    # By an entry's number, the throw that a correction of that entry would judge again.
    corrigible: dict[int | None, Throw] = {}
    for roll in reversed(_readings(rolls)):
        throw = corrigible.get(roll.corrects)
        if throw:
            throw.judged = roll.attempts + throw.judged[len(roll.attempts) :]
            throw.faces += roll.faces
        else:
            throw = Throw(roll.thrower, roll.attempts, roll.faces)
            throws.append(throw)
        corrigible[roll.seq] = throw
        for repeated in roll.repeats:
            # A reroll of only some dice is another action, with no odds. It is still the first throw that is corrected.
            earlier = corrigible.get(repeated)
            if earlier and earlier.judged[0].action != roll.attempts[0].action:
                corrigible[roll.seq] = earlier
    return throws[::-1]


def _readings(rolls: QuerySet[Entry]) -> list[Reading]:
    ids = dict(rolls.values_list("hash", "id"))
    with _lock:
        readings = {hash: _kept[hash] for hash in ids if hash in _kept}
    unread = Entry.objects.filter(id__in=[id for hash, id in ids.items() if hash not in readings])
    for hash, seq, seat, first_seat, text in unread.values_list("hash", "seq", "seat", "root__seat", "body"):
        body = json.loads(text)
        readings[hash] = _read(seq, first_seat if "corrects" in body else seat, body)
        with _lock:
            _kept[hash] = readings[hash]
    return [readings[hash] for hash in ids]


def _read(seq: int, thrower: UUID, body: Body) -> Reading:
    faces = []
    for step in body["steps"]:
        reused = step.get("reused", ())
        for index, (sides, face) in enumerate(step["dice"]):
            if index in reused:
                continue
            if sides == PERCENTILE:
                # Counted in tens, each by its highest face.
                faces.append((sides, face + -face % 10))
            elif sides <= LARGEST_DIE:
                faces.append((sides, face))
    attempts = tuple(_attempt(step) for step in body["steps"])
    return Reading(seq, thrower, attempts, tuple(faces), body.get("corrects"), tuple(body.get("repeats", ())))


def _attempt(step: Step) -> Attempt:
    action = step["action"]
    chance = _chance(action, canon(step["input"])) if step["dice"] else None
    won = chance is not None and find(action).outcome(step["result"]) in outcomes_counted_as("won")
    return Attempt(action, chance, won)


@lru_cache(4096)
def _chance(action: str, input: str) -> float | None:
    return success_chance(action, json.loads(input))
