"""The steps that the parsers share."""

import re
import unicodedata

from rules.errors import RuleError
from rules.limits import MAX_DICE, MAX_LENGTH, MAX_SIDES, MIN_SIDES
from rules.text import fold

_SYMBOLS = str.maketrans({**dict.fromkeys("−‐‒–—―➖", "-"), "➕": "+", "≥": ">=", "≤": "<="})
# A space between two digits stays, and no grammar accepts it: "1 2" is not 12.
_IDLE_SPACE = re.compile(r"(?<![0-9]) | (?![0-9])")
_BEFORE_SIGN = re.compile(r"(?<=.)(?=[+-])")


def tidy(text: str) -> str:
    """The text in lower case with ASCII signs and no idle spaces."""
    if len(text.strip()) > MAX_LENGTH:
        raise RuleError("too_long", limit=MAX_LENGTH)
    # Folding would turn "d6²" into "d62", so such digits become something that no grammar accepts.
    text = "".join("?" if unicodedata.category(char) == "No" else char for char in text)
    text = _IDLE_SPACE.sub("", fold(text).translate(_SYMBOLS))
    # Other dice rollers write a negative bonus after their plus: "1d20+-5".
    return text.replace("+-", "-")


def signed_terms(text: str) -> list[tuple[int, str]]:
    """Split a sum: "2d6 - 1" gives [(1, "2d6"), (-1, "1")]. A stray sign gives an empty term."""
    parts = _BEFORE_SIGN.split(tidy(text))
    return [(-1, part[1:]) if part.startswith("-") else (1, part.removeprefix("+")) for part in parts]


def is_number(term: str) -> bool:
    return term.isascii() and term.isdigit()


def within(value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise RuleError("out_of_range", value=value, low=low, high=high)
    return value


def check_sides(sides: int) -> int:
    if not MIN_SIDES <= sides <= MAX_SIDES:
        raise RuleError("bad_sides", sides=sides, low=MIN_SIDES, high=MAX_SIDES)
    return sides


def check_dice_count(count: int) -> None:
    if count > MAX_DICE:
        raise RuleError("too_many_dice", limit=MAX_DICE)
