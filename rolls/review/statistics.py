"""How often chance alone would stray at least this far."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt

NEGLIGIBLE = 1e-10
# By the Berry–Esseen theorem, the bell curve misses a tail of wins by less than this over their standard deviation.
BELL_CURVE_ERROR = 0.56


def chi_squared_tail(misfit: float, freedom: int) -> float:
    """The closed form for whole degrees of freedom."""
    if misfit <= 0:
        return 1.0
    half, odd = misfit / 2, freedom % 2
    powers = (step + odd / 2 for step in range(freedom // 2))
    return (erfc(sqrt(half)) if odd else 0.0) + sum(
        exp(power * log(half) - half - lgamma(power + 1)) for power in powers
    )


def wins_tail(chances: Sequence[float], won: int) -> float:
    """For rolls of differing odds: twice the chance of the nearer tail, since luck may stray either way."""
    # The chance of each number of wins from `fewest` up. Dropping what is negligible keeps the list short.
    fewest, by_wins = 0, [1.0]
    for chance in chances:
        by_wins = [lose * (1 - chance) + win * chance for lose, win in zip([*by_wins, 0], [0, *by_wins], strict=True)]
        if by_wins[0] < NEGLIGIBLE:
            fewest += 1
            del by_wins[0]
        if by_wins[-1] < NEGLIGIBLE:
            del by_wins[-1]
    at_most = sum(chance for wins, chance in enumerate(by_wins, fewest) if wins <= won)
    at_least = sum(chance for wins, chance in enumerate(by_wins, fewest) if wins >= won)
    return min(1.0, 2 * min(at_most, at_least))


def is_rarer_than(rarity: float, chances: Sequence[float], won: int) -> bool:
    """The exact tail is slow for thousands of rolls, and is worked out only if the bell curve leaves a doubt."""
    deviation = sqrt(sum(chance * (1 - chance) for chance in chances))
    if deviation:
        bell_tail = erfc(abs(won - sum(chances)) / deviation / sqrt(2))
        if bell_tail - 2 * BELL_CURVE_ERROR / deviation >= rarity:
            return False
    return wins_tail(chances, won) < rarity
