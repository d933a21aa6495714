"""Free dice: 3d6+2, d%, 4d6kh3, 2d8!, 4dF, 7d10>=6, d100<=45, d20+5>=15."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from rules.errors import RuleError
from rules.limits import MAX_LENGTH, MAX_NUMBER
from rules.notation.reading import check_dice_count, check_sides, is_number, signed_terms, tidy, within

# Which dice are kept: the highest, the lowest or the middle ones.
Keeping = Literal["h", "l", "m"]
# A Fudge die is a d3 less 2.
FUDGE_SIDES, FUDGE_SHIFT = 3, -2

_DICE = re.compile(
    r"""
    (?P<count>0*[1-9][0-9]*)? d (?: (?P<sides>[0-9]+|%) (?P<aces>!)? | (?P<fudge>f) )
    (?P<keeps> k (?P<which>[hlm])? (?P<keep>[0-9]+)? )?
    (?: >= (?P<threshold>[0-9]+) )?
    """,
    re.VERBOSE,
)
# Straight after dice, ">=" counts successes. So it closes an expression only after a whole number.
_CLOSING = re.compile(r"(?:(?P<under>.+)<=|(?P<reach>.+[+-][0-9]+)>=)(?P<target>[+-]?[0-9]+)")


@dataclass(frozen=True, slots=True)
class DiceTerm:
    count: int
    sides: int
    aces: bool = False
    keep: int | None = None
    keeping: Keeping = "h"
    threshold: int | None = None
    is_fudge: bool = False

    def __str__(self) -> str:
        count = self.count if self.count > 1 else ""
        sides = "F" if self.is_fudge else self.sides
        aces = "!" if self.aces else ""
        keep = "" if self.keep is None else f"k{self.keeping}{self.keep}"
        threshold = "" if self.threshold is None else f">={self.threshold}"
        return f"{count}d{sides}{aces}{keep}{threshold}"

    @property
    def shift(self) -> int:
        """What is added to each die's face."""
        return FUDGE_SHIFT if self.is_fudge else 0

    @property
    def kept_places(self) -> range:
        """Among the dice in order: lowest first if it keeps the lowest, and otherwise highest first."""
        keep = self.keep or self.count
        first = (self.count - keep) // 2 if self.keeping == "m" else 0
        return range(first, first + keep)


class Comparison(NamedTuple):
    target: int
    under: bool = False

    def __str__(self) -> str:
        return f"{'<=' if self.under else '>='}{self.target}"

    def margin(self, total: int) -> int:
        """0 or more on a success."""
        return self.target - total if self.under else total - self.target


@dataclass(frozen=True, slots=True)
class Expression:
    terms: tuple[tuple[int, DiceTerm | int], ...]  # each with its sign, 1 or -1
    comparison: Comparison | None = None

    def __str__(self) -> str:
        total = "".join(f"{'+' if sign > 0 else '-'}{term}" for sign, term in self.terms).removeprefix("+")
        return f"{total}{self.comparison or ''}"

    @property
    def dice_terms(self) -> list[DiceTerm]:
        return [term for _, term in self.terms if isinstance(term, DiceTerm)]

    @property
    def counts_successes(self) -> bool:
        return all(term.threshold is not None for term in self.dice_terms)

    def plus(self, number: int) -> "Expression":
        """Its sum with one more term, and no comparison. A 0 adds no term."""
        if not number:
            return Expression(self.terms)
        return Expression((*self.terms, (1 if number > 0 else -1, abs(number))))


def parse_free(text: str) -> Expression:
    total, comparison = text, None
    if closing := _CLOSING.fullmatch(tidy(text)):
        total = closing["under"] or closing["reach"]
        comparison = Comparison(within(int(closing["target"]), -MAX_NUMBER, MAX_NUMBER), bool(closing["under"]))
    expression = Expression(tuple((sign, _parse_term(term, text)) for sign, term in signed_terms(total)), comparison)
    if not expression.dice_terms:
        raise RuleError("bad_expression", text=text)
    check_dice_count(sum(term.count for term in expression.dice_terms))
    # The canonical form is what gets stored and replayed, and it can be the longer one: d% is d100.
    if len(str(expression)) > MAX_LENGTH:
        raise RuleError("too_long", limit=MAX_LENGTH)
    return expression


def _parse_term(term: str, text: str) -> DiceTerm | int:
    if is_number(term):
        return within(int(term), 0, MAX_NUMBER)
    match = _DICE.fullmatch(term)
    if not match:
        raise RuleError("bad_expression", text=text)
    count, aces, is_fudge = int(match["count"] or 1), bool(match["aces"]), bool(match["fudge"])
    sides = FUDGE_SIDES if is_fudge else _sides(match["sides"])
    keep = within(int(match["keep"] or 1), 1, count) if match["keeps"] else None
    keeping = cast(Keeping, match["which"] or "h")
    if keep and keeping == "m" and (count - keep) % 2:
        raise RuleError("no_middle", count=count, keep=keep)
    threshold = within(int(match["threshold"]), 1, MAX_NUMBER) if match["threshold"] else None
    dice = DiceTerm(count, sides, aces, keep, keeping, threshold, is_fudge)
    if threshold and not aces and threshold > sides + dice.shift:
        raise RuleError("threshold_above_die", threshold=threshold)
    return dice


def _sides(text: str) -> int:
    return 100 if text == "%" else check_sides(int(text))
