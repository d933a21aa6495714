"""Spending Willpower on a few regular dice."""

from typing import Self

from pydantic import Field, model_validator

from rules.dice import Dice
from rules.errors import RuleError
from rules.v5.outcomes import SIDES, Difficulty, Hand, Rolled
from rules.v5.shapes import PoolResult

MAX_REROLLED = 3


class Reroll(Rolled):
    positions: list[int] = Field(default_factory=list)
    difficulty: Difficulty | None = None
    bestial_only_on_zero: bool = False

    @model_validator(mode="after")
    def _picks_regular_dice(self) -> Self:
        picked = set(self.positions).intersection(range(len(self.regular)))
        if len(picked) != len(self.positions) or not 1 <= len(picked) <= MAX_REROLLED:
            raise RuleError("bad_reroll", limit=MAX_REROLLED)
        return self


def reroll(roll: Reroll, dice: Dice) -> PoolResult:
    regular = [
        dice.roll(SIDES, f"regular.{position}") if position in roll.positions else face
        for position, face in enumerate(roll.regular)
    ]
    return Hand(regular, roll.hunger_dice).judge(roll.difficulty, bestial_only_on_zero=roll.bestial_only_on_zero)
