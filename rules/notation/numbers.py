"""Modifiers and Toughness."""

import re

from rules.errors import RuleError
from rules.limits import MAX_MODIFIER, MAX_TOUGHNESS
from rules.notation.reading import is_number, signed_terms, tidy, within

_TOUGHNESS = re.compile(r"(?P<toughness>[0-9]+)(?:\(\+?(?P<armor>[0-9]+)\))?")


def parse_modifier(text: str) -> int:
    return within(parse_number(text), -MAX_MODIFIER, MAX_MODIFIER)


def parse_number(text: str) -> int:
    """A sum of whole numbers. Nothing at all is 0."""
    if not tidy(text):
        return 0
    terms = signed_terms(text)
    if not all(is_number(term) for _, term in terms):
        raise RuleError("bad_modifier", text=text)
    return sum(sign * int(term) for sign, term in terms)


def parse_toughness(text: str) -> tuple[int, int]:
    """Toughness and the armor included in it: "8 (2)" gives (8, 2)."""
    match = _TOUGHNESS.fullmatch(tidy(text))
    if not match:
        raise RuleError("bad_toughness", text=text)
    toughness, armor = within(int(match["toughness"]), 0, MAX_TOUGHNESS), int(match["armor"] or 0)
    check_armor(toughness, armor)
    return toughness, armor


def check_armor(toughness: int | None, armor: int) -> None:
    if toughness is not None and armor > toughness:
        raise RuleError("armor_above_toughness", armor=armor, toughness=toughness)
