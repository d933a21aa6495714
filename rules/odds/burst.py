"""The chance that no shot of an attack achieves something, be it a hit, a raise or a wound.

Shots would be independent but for the wild die, which joins the lowest of them, and the critical failure,
which counts their 1s. Enumerating six dice is far too slow, so each of the two is summed over separately.
"""

from itertools import accumulate
from math import prod
from typing import NamedTuple

from rules.odds.acing import capped
from rules.swade.attack import Attack
from rules.swade.trait import RAISE, ones_to_fail_critically


class FallsShort(NamedTuple):
    """One shot's chance of not achieving the thing, given how well it hit. A miss never achieves it."""

    on_hit: float
    on_raise: float


class Burst:
    """Every list here is indexed by a die's own total, before modifiers."""

    def __init__(self, attack: Attack) -> None:
        modifier = sum(attack.modifiers().values())
        self._needs = [target.difficulty - modifier for target in attack.shot_targets()]
        # From here up every shot has a raise, so higher totals need not be told apart.
        self._ceiling = max(max(self._needs) + RAISE, 2)
        self._trait = capped(attack.die.sides, self._ceiling)
        # No wild die is as good as one that always comes to 0.
        self._wild = capped(attack.wild_die, self._ceiling) if attack.wild else [1.0] + [0.0] * self._ceiling

    def all_fall_short(self, shots: list[FallsShort]) -> float:
        short = [
            [_falls_short(shot, total - need) for total in range(self._ceiling + 1)]
            for need, shot in zip(self._needs, shots, strict=True)
        ]
        return self._by_lowest_die(short) + self._lost_to_critical_failure(short)

    def _by_lowest_die(self, short: list[list[float]]) -> float:
        """Sum over the first lowest trait die and its total. Earlier dice are above it, later ones not below."""
        trait_tails = [_tails(self._trait, shot) for shot in short]
        wild_up_to = list(accumulate(self._wild))
        chance = 0.0
        for index, shot in enumerate(short):
            wild_tail = _tails(self._wild, shot)
            others = [tail[1:] for tail in trait_tails[:index]] + trait_tails[index + 1 :]
            lowest = [
                self._trait[total] * (wild_up_to[total] * shot[total] + wild_tail[total + 1])
                for total in range(self._ceiling + 1)
            ]
            chance += sum(map(prod, zip(lowest, *others, strict=False)))
        return chance

    def _lost_to_critical_failure(self, short: list[list[float]]) -> float:
        """The chance of a critical failure in which some shot would otherwise have achieved the thing."""
        whatever_happens = [[1.0] * (self._ceiling + 1)] * len(short)
        return self._critical_failure(whatever_happens) - self._critical_failure(short)

    def _critical_failure(self, short: list[list[float]]) -> float:
        by_ones = [1.0]
        for shot in short:
            one, higher = self._trait[1] * shot[1], _tails(self._trait, shot)[2]
            by_ones = [same * higher + fewer * one for same, fewer in zip([*by_ones, 0], [0, *by_ones], strict=True)]
        return self._wild[1] * sum(by_ones[ones_to_fail_critically(len(short)) :])


def _tails(die: list[float], short: list[float]) -> list[float]:
    """Item n is the chance that the die comes to n or more and its shot still falls short."""
    both = [chance * falls_short for chance, falls_short in zip(die, short, strict=True)]
    return list(accumulate(reversed(both), initial=0.0))[::-1]


def _falls_short(shot: FallsShort, margin: int) -> float:
    if margin < 0:
        return 1.0
    return shot.on_hit if margin < RAISE else shot.on_raise
