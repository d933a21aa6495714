"""Whether the dice have been kind: faces against a fair die, and successes against the odds of the rolls made."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple, Self
from uuid import UUID

from django.db.models import QuerySet

from games.models import Entry
from rolls.review import statistics
from rolls.review.throws import PERCENTILE, Throw, throws_in

MOST_ROLLS = 5000
# How rarely fair dice must stray this far for it to be called unusual.
UNUSUAL = 0.01
# With fewer than this expected of a face, of successes or of failures, "ordinary" would mean little.
ENOUGH = 5
Verdict = Literal["too_few", "ordinary", "unusual"]


class Bar(NamedTuple):
    face: str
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
    def faces(self) -> range:
        """Those that have a bar."""
        step = 10 if self.sides == PERCENTILE else 1
        return range(step, self.sides + 1, step)

    @property
    def expected(self) -> float:
        return self.total / len(self.faces)

    @property
    def verdict(self) -> Verdict:
        if self.expected < ENOUGH:
            return "too_few"
        misfit = sum((self.counts[face] - self.expected) ** 2 for face in self.faces) / self.expected
        return "unusual" if statistics.chi_squared_tail(misfit, len(self.faces) - 1) < UNUSUAL else "ordinary"

    def _height(self, count: float) -> float:
        """In a chart 300 wide and 100 high."""
        return 100 * count / max(self.counts.values())

    @property
    def expected_y(self) -> float:
        return 100 - self._height(self.expected)

    def bars(self) -> list[Bar]:
        step, bars = 300 / len(self.faces), []
        for place, face in enumerate(self.faces):
            height = self._height(self.counts[face])
            name = str(face) if self.faces.step == 1 else f"≤{face}"
            bars.append(Bar(name, self.counts[face], step * (place + 0.5), 100 - height, step * 0.8, height))
        return bars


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
        if statistics.is_rarer_than(UNUSUAL, self.chances, self.won):
            return "unusual"
        return "too_few" if min(self.expected, self.rolls - self.expected) < ENOUGH else "ordinary"

    @property
    def widths(self) -> tuple[float, float]:
        return 300 * self.won / self.rolls, 300 * self.expected / self.rolls


@dataclass
class Luck:
    # By the die's sides.
    faces: dict[int, Counter[int]]
    successes: Successes

    @classmethod
    def over(cls, throws: list[Throw]) -> Self:
        faces: dict[int, Counter[int]] = defaultdict(Counter)
        for (sides, face), times in Counter(chain.from_iterable(each.faces for each in throws)).items():
            faces[sides][face] = times
        successes = Successes()
        for throw in throws:
            for attempt in throw.judged:
                if attempt.chance is not None:
                    successes.chances.append(attempt.chance)
                    successes.won += attempt.won
        return cls(faces, successes)

    def dice(self) -> list[Faces]:
        return [Faces(sides, counts) for sides, counts in sorted(self.faces.items())]


def luck_of(entries: QuerySet[Entry]) -> tuple[Luck, dict[UUID, Luck]]:
    """Over the latest rolls: the whole table's, and each seat's."""
    throws = throws_in(entries.filter(is_roll=True).order_by("-seq")[:MOST_ROLLS])
    by_seat = defaultdict(list)
    for throw in throws:
        by_seat[throw.seat].append(throw)
    return Luck.over(throws), {seat: Luck.over(own) for seat, own in by_seat.items()}
