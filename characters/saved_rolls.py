"""Free dice that a sheet keeps under a name. Any system's profile may offer some to the general dialog."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field

from characters.sheets import SheetItem
from games.limits import REASON_LENGTH
from rules.limits import MAX_NUMBER
from rules.notation import Comparison, Expression, parse_free

# The key of a bonus that adds to every roll of free dice.
ALL_DICE = "all_dice"


def _only_a_sum(dice: str) -> str:
    expression = parse_free(dice)
    if expression.comparison:
        raise ValueError("The comparison has fields of its own.")
    return str(expression)


class SavedRoll(SheetItem):
    dice: Annotated[str, AfterValidator(_only_a_sum)]
    target: int | None = Field(None, ge=-MAX_NUMBER, le=MAX_NUMBER)
    under: bool = False
    note: str = Field("", max_length=REASON_LENGTH)

    @classmethod
    def of(cls, name: str, expression: Expression) -> Self:
        target, under = expression.comparison or (None, False)
        return cls(name=name, dice=str(expression.plus(0)), target=target, under=under)

    @property
    def expression(self) -> Expression:
        comparison = None if self.target is None else Comparison(self.target, self.under)
        return Expression(parse_free(self.dice).terms, comparison)

    @property
    def written(self) -> str:
        if self.target is None:
            return self.dice
        return f"{self.dice} {'≤' if self.under else '≥'} {self.target}"
