"""Opposed rolls. The sides post at different times, so a contest compares faces and draws none."""

from typing import Literal, Self

from pydantic import model_validator

from rules.base import Input
from rules.dice import Dice
from rules.v5.outcomes import Hand, Rolled, Successes
from rules.v5.shapes import ContestResult, SideKey, SideResult


class Side(Rolled):
    fixed: Successes | None = None

    @model_validator(mode="after")
    def _rolled_or_fixed(self) -> Self:
        if bool(self.regular or self.hunger_dice) == (self.fixed is not None):
            raise ValueError("should give either faces or fixed successes")
        return self

    @property
    def hand(self) -> Hand:
        return Hand(self.regular, self.hunger_dice)

    @property
    def successes(self) -> int:
        return self.hand.successes if self.fixed is None else self.fixed

    def describe(self, *, won: bool, bestial_only_on_zero: bool) -> SideResult:
        result: SideResult = {"successes": self.successes}
        if self.fixed is None:
            result["outcome"] = self.hand.outcome(won=won, bestial_only_on_zero=bestial_only_on_zero)
        return result


class Contest(Input):
    a: Side  # the side that acts
    b: Side
    bestial_only_on_zero: bool = False


def settle_contest(contest: Contest, dice: Dice) -> ContestResult:
    a, b = contest.a.successes, contest.b.successes
    winner: SideKey | Literal["none"] = "a" if a >= b else "b"
    if a == b == 0:
        winner = "none"
    return {
        "winner": winner,
        "margin": abs(a - b),
        "a": contest.a.describe(won=winner == "a", bestial_only_on_zero=contest.bestial_only_on_zero),
        "b": contest.b.describe(won=winner == "b", bestial_only_on_zero=contest.bestial_only_on_zero),
    }
