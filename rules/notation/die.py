"""A trait's die: d8, d12+2, d6-1."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.errors import RuleError
from rules.limits import MAX_MODIFIER
from rules.notation.reading import tidy, within

TRAIT_SIDES = (4, 6, 8, 10, 12)

_DIE = re.compile(r"(?:1?d)?(?P<sides>[0-9]+)!?(?P<flat>[+-][0-9]+)?")
_TWO_DICE = re.compile(r"1?d[0-9]+!?(?:[+-][0-9]+)?[+,/]1?d[0-9]+!?(?:[+-][0-9]+)?")
_UNSKILLED_WORDS = {"unskilled", "sinentrenar", "sinentrenamiento"}


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    flat: int = 0

    def __str__(self) -> str:
        if self == UNSKILLED:
            return "unskilled"
        return f"d{self.sides}{self.flat:+}" if self.flat else f"d{self.sides}"

    @property
    def steps_above_d12(self) -> int:
        """On a d12 a bonus continues the ladder of dice; on any other die it is only a modifier."""
        return max(self.flat, 0) if self.sides == 12 else 0

    def lowered(self, steps: int = 1) -> "Die":
        from_flat = min(steps, self.steps_above_d12)
        return Die(max(self.sides - 2 * (steps - from_flat), 4), self.flat - from_flat)


UNSKILLED = Die(4, -2)


@lru_cache(512)
def parse_die(text: str) -> Die:
    tidied = tidy(text)
    if tidied in _UNSKILLED_WORDS:
        return UNSKILLED
    if _TWO_DICE.fullmatch(tidied):
        raise RuleError("wild_die_in_trait")
    match = _DIE.fullmatch(tidied)
    if not match or int(match["sides"]) not in TRAIT_SIDES:
        raise RuleError("bad_die", text=text)
    die = Die(int(match["sides"]), within(int(match["flat"] or 0), -MAX_MODIFIER, MAX_MODIFIER))
    return UNSKILLED if die == UNSKILLED else die
