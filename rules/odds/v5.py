"""Odds for Vampire.

Hunger dice roll like any other, so a pool is first counted whole, by its 10s and its failed dice.
Which of those are the hunger dice is then a matter of drawing without replacement.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate
from math import comb
from typing import Any

from rules.v5.checks import Check
from rules.v5.outcomes import pair_bonus
from rules.v5.pool import Pool

_TEN, _SIX_TO_NINE, _FAILED = 0.1, 0.4, 0.5
_FAILED_IS_NOT_A_ONE = 0.8

_LOSSES = ("bestial_failure", "total_failure", "failure")
_WINS = ("success", "messy_critical", "critical")
_OPEN_OUTCOMES = ("bestial_failure", "total_failure", "open")


def pool_odds(pool: Pool) -> dict[str, float] | None:
    if pool.mode != "roll":
        return None
    size = pool.size
    hunger = min(pool.hunger, size)
    messy = [1 - comb(size - tens, hunger) / comb(size, hunger) for tens in range(size + 1)]
    bestial = [_hunger_shows_a_one(size, hunger, failed) for failed in range(size + 1)]
    odds = dict.fromkeys(_LOSSES + _WINS if pool.difficulty else _OPEN_OUTCOMES, 0.0)
    for tens, failed, chance in _hands(size):
        successes = size - failed + pair_bonus(tens)
        if successes < (pool.difficulty or 1):
            share = 0.0 if pool.bestial_only_on_zero and successes else bestial[failed]
            odds["bestial_failure"] += chance * share
            odds["failure" if successes else "total_failure"] += chance * (1 - share)
        elif pool.difficulty is None:
            odds["open"] += chance
        elif tens < 2:
            odds["success"] += chance
        else:
            odds["messy_critical"] += chance * messy[tens]
            odds["critical"] += chance * (1 - messy[tens])
    return odds


def pool_success(pool: Pool) -> float | None:
    if pool.mode != "roll" or pool.difficulty is None:
        return None
    return sum(_by_successes(pool.size, pairs=True)[pool.difficulty :])


def pool_at_least(pool: Pool) -> list[float]:
    if (fixed := pool.unrolled_successes) is not None:
        return [1.0] * (fixed + 1)
    one_and_up = _by_successes(pool.size, pairs=True)[1:]
    return [1.0, *reversed(list(accumulate(reversed(one_and_up))))]


def check_odds(check: Check) -> dict[str, float]:
    passed = check_success(check)
    return {"failed": 1 - passed, "passed": passed}


def check_success(check: Check) -> float:
    terms = check.terms()
    return sum(_by_successes(terms.dice, pairs=terms.pairs)[terms.needed :])


def _hands(size: int) -> Iterator[tuple[int, int, float]]:
    """Every count of 10s and of failed dice, with its chance."""
    for tens in range(size + 1):
        rest, chance = size - tens, comb(size, tens) * _TEN**tens
        for failed in range(rest + 1):
            yield tens, failed, chance * comb(rest, failed) * _FAILED**failed * _SIX_TO_NINE ** (rest - failed)


def _by_successes(size: int, *, pairs: bool) -> list[float]:
    chances = [0.0] * (size + pairs * pair_bonus(size) + 1)
    for tens, failed, chance in _hands(size):
        chances[size - failed + pairs * pair_bonus(tens)] += chance
    return chances


def _hunger_shows_a_one(size: int, hunger: int, failed: int) -> float:
    ways = (
        comb(failed, hungry) * comb(size - failed, hunger - hungry) * (1 - _FAILED_IS_NOT_A_ONE**hungry)
        for hungry in range(hunger + 1)
    )
    return sum(ways) / comb(size, hunger)


ODDS: list[Callable[[Any], Any]] = [pool_odds, check_odds]
SUCCESS_CHANCES: list[Callable[[Any], Any]] = [pool_success, check_success]
