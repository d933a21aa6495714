"""Free dice: any expression, for whatever the games' own actions do not cover."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated, TypedDict

from rules.base import Action, Input, written
from rules.dice import Dice, RolledDie, roll_die
from rules.notation import DiceTerm, Expression, parse_free


class FreeRoll(Input):
    expression: Annotated[Expression, written(parse_free)]


class FreeInput(TypedDict):
    expression: str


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
    return {"terms": terms, "total": total, "counts_successes": roll.expression.counts_successes}


def _roll_term(term: DiceTerm, dice: Dice, slots: Iterator[str]) -> Term:
    rolled = [roll_die(dice, term.sides, next(slots), aces=term.aces) for _ in range(term.count)]
    totals = [die["total"] for die in rolled]
    ranked = sorted(range(term.count), key=totals.__getitem__, reverse=not term.keep_lowest)
    kept = set(ranked[: term.keep])
    successes = {index for index in kept if term.threshold is not None and totals[index] >= term.threshold}
    return {
        "notation": str(term),
        "dice": [{**die, "kept": index in kept, "success": index in successes} for index, die in enumerate(rolled)],
        "value": sum(totals[index] for index in kept) if term.threshold is None else len(successes),
    }


FREE: Action[FreeInput, FreeResult] = Action("dice.free", FreeRoll, roll_free)
