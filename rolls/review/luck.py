"""Whether the dice have been kind: faces against a fair die, and successes against the odds of the rolls made."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from games.ledger.format import canon
from games.ledger.shapes import Step
from games.models import Entry
from rolls.engine.systems import outcomes_counted_as
from rolls.review import statistics
from rules.actions import find
from rules.odds import success_chance

MOST_ROLLS = 5000
LARGEST_DIE = 20
# How rarely fair dice must stray this far for it to be called unusual.
UNUSUAL = 0.01
# With fewer than this expected of a face, of successes or of failures, "ordinary" would mean little.
ENOUGH = 5
Verdict = Literal["too_few", "ordinary", "unusual"]


class Bar(NamedTuple):
    face: int
    times: int
    x: float
    y: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2


@dataclass
class Faces:
    sides: int
    counts: Counter[int]

    @property
    def total(self) -> int:
        return self.counts.total()

    @property
    def expected(self) -> float:
        return self.total / self.sides

    @property
    def verdict(self) -> Verdict:
        if self.expected < ENOUGH:
            return "too_few"
        misfit = sum((self.counts[face] - self.expected) ** 2 for face in range(1, self.sides + 1)) / self.expected
        return "unusual" if statistics.chi_squared_tail(misfit, self.sides - 1) < UNUSUAL else "ordinary"

    def _height(self, count: float) -> float:
        """In a chart 300 wide and 100 high."""
        return 100 * count / max(self.counts.values())

    @property
    def expected_y(self) -> float:
        return 100 - self._height(self.expected)

    def bars(self) -> list[Bar]:
        step = 300 / self.sides
        heights = {face: self._height(self.counts[face]) for face in range(1, self.sides + 1)}
        return [
            Bar(face, self.counts[face], step * (face - 0.5), 100 - height, step * 0.8, height)
            for face, height in heights.items()
        ]


@dataclass
class Successes:
    chances: list[float] = field(default_factory=list)
    won: int = 0

    @property
    def rolls(self) -> int:
        return len(self.chances)

    @property
    def expected(self) -> float:
        return sum(self.chances)

    @cached_property
    def verdict(self) -> Verdict:
        if statistics.wins_tail(self.chances, self.won) < UNUSUAL:
            return "unusual"
        return "too_few" if min(self.expected, self.rolls - self.expected) < ENOUGH else "ordinary"

    @property
    def widths(self) -> tuple[float, float]:
        return 300 * self.won / self.rolls, 300 * self.expected / self.rolls


@dataclass
class Luck:
    faces: dict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    successes: Successes = field(default_factory=Successes)

    def dice(self) -> list[Faces]:
        return [Faces(sides, counts) for sides, counts in sorted(self.faces.items())]

    def add(self, throw: "Throw") -> None:
        for sides, face in throw.faces:
            self.faces[sides][face] += 1
        for step in throw.judged:
            chance = _chance(step["action"], canon(step["input"])) if step["dice"] else None
            if chance is not None:
                self.successes.chances.append(chance)
                self.successes.won += find(step["action"]).outcome(step["result"]) in outcomes_counted_as("won")


@dataclass
class Throw:
    """One go at the dice, however often it was corrected."""

    seat: UUID
    # The steps whose odds and outcome count: those of the last correction, if there is one.
    judged: list[Step]
    faces: list[tuple[int, int]] = field(default_factory=list)

    def add_faces(self, steps: list[Step]) -> None:
        for step in steps:
            reused = step.get("reused", ())
            for index, (sides, face) in enumerate(step["dice"]):
                if sides <= LARGEST_DIE and index not in reused:
                    self.faces.append((sides, face))


@lru_cache(4096)
def _chance(action: str, input: str) -> float | None:
    return success_chance(action, json.loads(input))


def _throws(entries: QuerySet[Entry]) -> list[Throw]:
    """Oldest first."""
    latest = entries.filter(is_roll=True).order_by("-seq").values_list("seq", "seat", "root__seat", "body")[:MOST_ROLLS]
    throws: list[Throw] = []
    # By an entry's number, the throw that a correction of that entry would judge again.
    corrigible: dict[int, Throw] = {}
    for seq, seat, first_seat, text in reversed(list(latest)):
        body = json.loads(text)
        steps = body["steps"]
        throw = corrigible.get(body.get("corrects"))
        if throw:
            throw.judged = steps + throw.judged[len(steps) :]
        else:
            throw = Throw(first_seat if "corrects" in body else seat, steps)
            throws.append(throw)
        throw.add_faces(steps)
        corrigible[seq] = throw
        for repeated in body.get("repeats", ()):
            # A reroll of only some dice is another action, with no odds. It is still the first throw that is corrected.
            earlier = corrigible.get(repeated)
            if earlier and earlier.judged[0]["action"] != steps[0]["action"]:
                corrigible[seq] = earlier
    return throws


def luck_of(entries: QuerySet[Entry]) -> tuple[Luck, dict[UUID, Luck]]:
    """Over the latest rolls: the whole table's, and each seat's."""
    table, seats = Luck(), defaultdict[UUID, Luck](Luck)
    for throw in reversed(_throws(entries)):
        table.add(throw)
        seats[throw.seat].add(throw)
    return table, dict(seats)
