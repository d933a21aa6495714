"""Free dice: 3d6+2, d%, 4d6kh3, 2d8!, 7d10>=6."""

import re
from dataclasses import dataclass

from rules.errors import RuleError
from rules.limits import MAX_LENGTH, MAX_NUMBER
from rules.notation.reading import check_dice_count, check_sides, is_number, signed_terms, within

_DICE = re.compile(
    r"""
    (?P<count>0*[1-9][0-9]*)? d (?P<sides>[0-9]+|%)
    (?P<aces>!)?
    (?: k (?P<end>[hl]) (?P<keep>[0-9]+)? )?
    (?: >= (?P<threshold>[0-9]+) )?
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class DiceTerm:
    count: int
    sides: int
    aces: bool = False
    keep: int | None = None
    keep_lowest: bool = False
    threshold: int | None = None

    def __str__(self) -> str:
        count = self.count if self.count > 1 else ""
        aces = "!" if self.aces else ""
        which = "l" if self.keep_lowest else "h"
        keep = "" if self.keep is None else f"k{which}{self.keep}"
        threshold = "" if self.threshold is None else f">={self.threshold}"
        return f"{count}d{self.sides}{aces}{keep}{threshold}"


@dataclass(frozen=True, slots=True)
class Expression:
    terms: tuple[tuple[int, DiceTerm | int], ...]  # each with its sign, 1 or -1

    def __str__(self) -> str:
        return "".join(f"{'+' if sign > 0 else '-'}{term}" for sign, term in self.terms).removeprefix("+")

    @property
    def dice_terms(self) -> list[DiceTerm]:
        return [term for _, term in self.terms if isinstance(term, DiceTerm)]

    @property
    def counts_successes(self) -> bool:
        return all(term.threshold is not None for term in self.dice_terms)


def parse_free(text: str) -> Expression:
    expression = Expression(tuple((sign, _parse_term(term, text)) for sign, term in signed_terms(text)))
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
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else check_sides(int(match["sides"]))
    aces = bool(match["aces"])
    highest_total = MAX_NUMBER if aces else sides
    return DiceTerm(
        count,
        sides,
        aces,
        keep=within(int(match["keep"] or 1), 1, count) if match["end"] else None,
        keep_lowest=match["end"] == "l",
        threshold=within(int(match["threshold"]), 1, highest_total) if match["threshold"] else None,
    )
