"""An opposed roll, once both have rolled."""

from rules.base import Input
from rules.dice import Dice
from rules.swade.shapes import OpposedResult
from rules.swade.trait import STANDARD_TARGET, Total, raises_over


class Opposed(Input):
    # The totals of whoever acts, and of whoever resists.
    a: Total
    b: Total


def oppose(totals: Opposed, dice: Dice) -> OpposedResult:
    if totals.a >= STANDARD_TARGET and totals.a > totals.b:
        return {"winner": "a", "raises": raises_over(totals.a, totals.b)}
    return {"winner": "b", "raises": 0}
