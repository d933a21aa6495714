"""Acing dice have no highest total, but only totals below some threshold ever matter, so the sums stay exact."""

from collections.abc import Iterable
from itertools import accumulate


def reaches(sides: int, total: int) -> float:
    """The chance that one die comes to `total` or more."""
    aces, rest = divmod(max(total - 1, 0), sides)
    return (1 / sides) ** aces * (sides - rest) / sides


def capped(sides: int, ceiling: int) -> list[float]:
    """The chance of each total from 0 to `ceiling`, which also stands for every total above it."""
    return [reaches(sides, total) - reaches(sides, total + 1) for total in range(ceiling)] + [reaches(sides, ceiling)]


def sum_below(dice: Iterable[int], ceiling: int) -> list[float]:
    """The chance of each sum of the dice, from 0 up to but not including `ceiling`."""
    chances = [float(total == 0) for total in range(ceiling)]
    for sides in dice:
        chances = add_die(chances, sides)
    return chances


def add_die(chances: list[float], sides: int) -> list[float]:
    """The die either stops on one of its lower faces, or aces and starts again from `sides` further on."""
    below = [0.0, *accumulate(chances)]
    added: list[float] = []
    for total in range(len(chances)):
        stops = below[total] - below[max(total - sides + 1, 0)]
        aces = added[total - sides] if total >= sides else 0.0
        added.append((stops + aces) / sides)
    return added
