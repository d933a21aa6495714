"""Free dice: any expression, for whatever the games' own actions do not cover."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated, Literal, NotRequired, Self, TypedDict

from pydantic import Field, model_validator

from rules.base import Action, Input, written
from rules.dice import Dice, RolledDie, roll_die
from rules.errors import RuleError
from rules.limits import MAX_NUMBER
from rules.notation import Comparison, DiceTerm, Expression, parse_free


class FreeRoll(Input):
    expression: Annotated[Expression, written(parse_free)]
    target: Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)] | None = None
    under: bool = False

    @model_validator(mode="after")
    def _is_compared_once(self) -> Self:
        typed = self.expression.comparison
        if typed and (self.target not in (None, typed.target) or (self.under and not typed.under)):
            raise RuleError("two_comparisons", comparison=str(typed))
        return self

    @property
    def comparison(self) -> Comparison | None:
        if self.target is None or self.expression.comparison:
            return self.expression.comparison
        return Comparison(self.target, self.under)


class FreeInput(TypedDict):
    expression: str
    target: NotRequired[int]
    under: NotRequired[bool]


class FreeDie(RolledDie):
    kept: bool
    success: bool


class Term(TypedDict, total=False):
    """A whole `number`, or dice with their `notation` and `value`."""

    sign: int
    number: int
    notation: str
    dice: list[FreeDie]
    value: int


class FreeResult(TypedDict):
    terms: list[Term]
    total: int
    counts_successes: bool
    # If there is a target.
    target: NotRequired[int]
    under: NotRequired[bool]
    outcome: NotRequired[Literal["success", "failure"]]
    margin: NotRequired[int]


def roll_free(roll: FreeRoll, dice: Dice) -> FreeResult:
    slots = (f"die.{index}" for index in count())
    terms: list[Term] = []
    total = 0
    for sign, term in roll.expression.terms:
        if isinstance(term, int):
            terms.append({"sign": sign, "number": term})
            total += sign * term
        else:
            rolled = _roll_term(term, dice, slots)
            terms.append({"sign": sign, **rolled})
            total += sign * rolled["value"]
    result: FreeResult = {"terms": terms, "total": total, "counts_successes": roll.expression.counts_successes}
    if comparison := roll.comparison:
        result["target"], result["under"] = comparison
        result["margin"] = comparison.margin(total)
        result["outcome"] = "success" if result["margin"] >= 0 else "failure"
    return result


def _roll_term(term: DiceTerm, dice: Dice, slots: Iterator[str]) -> Term:
    rolled = [roll_die(dice, term.sides, next(slots), aces=term.aces) for _ in range(term.count)]
    for die in rolled:
        die["total"] += term.shift
    totals = [die["total"] for die in rolled]
    ranked = sorted(range(term.count), key=totals.__getitem__, reverse=term.keeping != "l")
    kept = {ranked[place] for place in term.kept_places}
    successes = {index for index in kept if term.threshold is not None and totals[index] >= term.threshold}
    return {
        "notation": str(term),
        "dice": [{**die, "kept": index in kept, "success": index in successes} for index, die in enumerate(rolled)],
        "value": sum(totals[index] for index in kept) if term.threshold is None else len(successes),
    }


FREE: Action[FreeInput, FreeResult] = Action(
    "dice.free", FreeRoll, roll_free, outcome=lambda result: result.get("outcome", "")
)
