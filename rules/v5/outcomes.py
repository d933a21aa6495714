"""Reading a handful of d10s."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from rules.base import Input
from rules.dice import Dice
from rules.errors import RuleError
from rules.v5.shapes import CouldBe, PoolResult
from rules.v5.tables import MAX_HUNGER, MAX_POOL

SIDES = 10
LOWEST_SUCCESS = 6

Face = Annotated[int, Field(ge=1, le=SIDES)]
Hunger = Annotated[int, Field(ge=0, le=MAX_HUNGER)]
Difficulty = Annotated[int, Field(ge=1, le=30)]
Successes = Annotated[int, Field(ge=0, le=2 * MAX_POOL)]


class Rolled(Input):
    """Faces from an earlier roll."""

    regular: list[Face] = Field(default_factory=list)
    hunger_dice: list[Face] = Field(default_factory=list, max_length=MAX_HUNGER)

    @model_validator(mode="after")
    def _fits_a_pool(self) -> Self:
        check_pool_size(len(self.regular) + len(self.hunger_dice))
        return self


class Hand(NamedTuple):
    regular: list[int]
    hunger_dice: list[int]

    @property
    def successes(self) -> int:
        return count_successes(self.regular + self.hunger_dice, pairs=True)

    def outcome(self, *, won: bool, bestial_only_on_zero: bool) -> str:
        if won:
            if (self.regular + self.hunger_dice).count(10) < 2:
                return "success"
            return "messy_critical" if 10 in self.hunger_dice else "critical"
        scored = self.successes > 0
        if 1 in self.hunger_dice and not (bestial_only_on_zero and scored):
            return "bestial_failure"
        return "failure" if scored else "total_failure"

    def judge(self, difficulty: int | None, *, bestial_only_on_zero: bool) -> PoolResult:
        successes = self.successes
        result: PoolResult = {
            "dice": len(self.regular) + len(self.hunger_dice),
            "regular": self.regular,
            "hunger_dice": self.hunger_dice,
            "successes": successes,
            "can_bargain": difficulty is not None and 0 < successes < difficulty,
        }
        if difficulty is not None:
            result["margin"] = successes - difficulty
        elif successes:
            could_be: CouldBe = {
                "won": self.outcome(won=True, bestial_only_on_zero=bestial_only_on_zero),
                "lost": self.outcome(won=False, bestial_only_on_zero=bestial_only_on_zero),
            }
            return result | {"outcome": "open", "could_be": could_be}
        won = difficulty is not None and successes >= difficulty
        return result | {"outcome": self.outcome(won=won, bestial_only_on_zero=bestial_only_on_zero)}


def check_pool_size(size: int) -> None:
    if size > MAX_POOL:
        raise RuleError("too_many_dice", limit=MAX_POOL)


def draw_faces(dice: Dice, count: int, slot: str) -> list[int]:
    return [dice.roll(SIDES, f"{slot}.{index}") for index in range(count)]


def count_successes(faces: Sequence[int], *, pairs: bool) -> int:
    return sum(face >= LOWEST_SUCCESS for face in faces) + (pair_bonus(faces.count(10)) if pairs else 0)


def pair_bonus(tens: int) -> int:
    return 2 * (tens // 2)
