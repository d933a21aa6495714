"""How often chance alone would stray at least this far."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt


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
    """In either direction, for rolls of differing odds: the normal approximation, corrected for whole counts."""
    variance = sum(chance * (1 - chance) for chance in chances)
    distance = max(0.0, abs(won - sum(chances)) - 0.5)
    return erfc(distance / sqrt(2 * variance)) if variance else float(not distance)
