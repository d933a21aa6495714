"""Free dice: any expression, for whatever the games' own actions do not cover."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated

from rules.base import Action, Input, Result, written
from rules.dice import Dice, roll_die
from rules.notation import DiceTerm, Expression, parse_free


class FreeRoll(Input):
    expression: Annotated[Expression, written(parse_free)]


def roll_free(roll: FreeRoll, dice: Dice) -> Result:
    slots = (f"die.{index}" for index in count())
    terms: list[Result] = []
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


def _roll_term(term: DiceTerm, dice: Dice, slots: Iterator[str]) -> Result:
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


ACTIONS = {"dice.free": Action(FreeRoll, roll_free)}
