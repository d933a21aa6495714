"""Free dice against a target. Some expressions would take too long, and those have no odds."""

from collections import defaultdict
from math import comb

from rules.free import FreeRoll
from rules.notation import Comparison, DiceTerm, Expression
from rules.odds import acing

# The chance of each value.
Spread = dict[int, float]

# In multiplications. They take a few hundredths of a second.
BUDGET = 200_000


class TooSlow(Exception):
    pass


class Budget:
    def __init__(self) -> None:
        self._left = BUDGET

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise TooSlow


def free_odds(roll: FreeRoll) -> dict[str, float] | None:
    comparison = roll.comparison
    if not comparison:
        return None
    try:
        totals = _totals(roll.expression, comparison)
    except TooSlow:
        return None
    odds = {"failure": 0.0, "success": 0.0}
    for total, chance in totals.items():
        odds["success" if comparison.margin(total) >= 0 else "failure"] += chance
    return odds


def free_success(roll: FreeRoll) -> float | None:
    odds = free_odds(roll)
    return odds["success"] if odds else None


def _totals(expression: Expression, comparison: Comparison) -> Spread:
    budget, ceiling = Budget(), _ceiling(expression, comparison)
    totals = {0: 1.0}
    for sign, term in expression.terms:
        if isinstance(term, int):
            values = {term: 1.0}
        elif sign < 0 and term.aces and term.threshold is None:
            # It can take away any amount, so no total of the others is sure to be enough.
            raise TooSlow
        else:
            values = _values(term, ceiling, budget)
        totals = _added(totals, {sign * value: chance for value, chance in values.items()}, budget)
    return totals


def _ceiling(expression: Expression, comparison: Comparison) -> int:
    """An acing die that comes to this puts the total above the target, whatever the rest take away."""
    ceiling = max(comparison.target, 0) + 1
    for sign, term in expression.terms:
        if isinstance(term, int):
            ceiling += term if sign < 0 else 0
        elif sign < 0 or term.is_fudge:
            ceiling += term.count * term.sides
    return ceiling


def _values(term: DiceTerm, ceiling: int, budget: Budget) -> Spread:
    die = _one_die(term, term.threshold or ceiling, budget)
    if term.keep is not None:
        return _kept(term, die, budget)
    scores: Spread = defaultdict(float)
    for total, chance in die.items():
        scores[_score(term, total)] += chance
    values = {0: 1.0}
    for _ in range(term.count):
        values = _added(values, scores, budget)
    return values


def _one_die(term: DiceTerm, ceiling: int, budget: Budget) -> Spread:
    if not term.aces:
        return {face + term.shift: 1 / term.sides for face in range(1, term.sides + 1)}
    budget.spend(ceiling)
    return {total: chance for total, chance in enumerate(acing.capped(term.sides, ceiling)) if chance}


def _score(term: DiceTerm, total: int) -> int:
    return total if term.threshold is None else int(total >= term.threshold)


def _kept(term: DiceTerm, die: Spread, budget: Budget) -> Spread:
    """The totals are gone through in the order of keeping, and each takes some of the dice that are still unplaced."""
    # By how many dice are placed, and the score of the kept ones among them.
    ways = {(0, 0): 1.0}
    places = term.kept_places
    for total in sorted(die, reverse=term.keeping != "l"):
        later: dict[tuple[int, int], float] = defaultdict(float)
        for (placed, score), chance in ways.items():
            unplaced = term.count - placed
            # Each of these steps takes about as long as four multiplications.
            budget.spend(4 * (unplaced + 1))
            for taken in range(unplaced + 1):
                kept = max(0, min(placed + taken, places.stop) - max(placed, places.start))
                share = comb(unplaced, taken) * die[total] ** taken
                later[placed + taken, score + kept * _score(term, total)] += chance * share
        ways = later
    return {score: chance for (placed, score), chance in ways.items() if placed == term.count}


def _added(one: Spread, other: Spread, budget: Budget) -> Spread:
    budget.spend(len(one) * len(other))
    sums: Spread = defaultdict(float)
    for first, its_chance in one.items():
        for second, chance in other.items():
            sums[first + second] += its_chance * chance
    return sums


ODDS = (free_odds,)
SUCCESS_CHANCES = (free_success,)
