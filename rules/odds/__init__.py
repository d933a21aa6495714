"""The chances of an action before it is rolled, computed exactly. They take, and refuse, what the action does."""

from collections.abc import Mapping
from functools import singledispatch

from rules.actions import find
from rules.base import Input
from rules.odds import free, swade, v5
from rules.v5.pool import Pool

__all__ = ["at_least", "odds", "success_chance"]


@singledispatch
def _odds(roll: Input) -> dict[str, float] | None:
    return None


@singledispatch
def _success_chance(roll: Input) -> float | None:
    return None


# Each function is chosen by the type of its input, so every trait-like action shares one.
for system in (free, swade, v5):
    for function in system.ODDS:
        _odds.register(function)
    for function in system.SUCCESS_CHANCES:
        _success_chance.register(function)


def odds(action: str, input: Mapping[str, object]) -> dict[str, float] | None:
    """The chance of each result, worst first, or None where there is nothing to say."""
    chances = _odds(_read(action, input))
    return None if chances is None else {name: _clamp(chance) for name, chance in chances.items()}


def success_chance(action: str, input: Mapping[str, object]) -> float | None:
    """The chance of a success or better, of any hit, of winning a pool or of passing a check."""
    chance = _success_chance(_read(action, input))
    return None if chance is None else _clamp(chance)


def at_least(pool_input: Mapping[str, object]) -> list[float]:
    """For a `v5.pool` input, item n is the chance of n successes or more. The list ends at the most possible."""
    return [_clamp(chance) for chance in v5.pool_at_least(Pool.read(pool_input))]


def _read(action: str, input: Mapping[str, object]) -> Input:
    roll: Input = find(action).input.read({key: value for key, value in input.items() if key != "previous"})
    return roll


def _clamp(chance: float) -> float:
    """Rounding can leave a difference of chances a hair outside 0 to 1, which would print as -0 %."""
    return min(max(0.0, chance), 1.0)
