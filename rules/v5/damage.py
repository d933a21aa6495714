"""Marking damage on a Health or Willpower track."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.base import Input, invalid
from rules.dice import Dice
from rules.v5.shapes import DamageResult, Status
from rules.v5.tables import ARMOR

MAX_BOXES = 50

Marks = Annotated[int, Field(ge=0, le=MAX_BOXES)]


class Hurt(Input):
    vampire: bool = False
    boxes: int = Field(ge=1, le=MAX_BOXES)
    superficial: Marks = 0
    aggravated: Marks = 0
    amount: int = Field(default=0, ge=0, le=200)
    type: Literal["superficial", "lethal", "bullet", "fire", "aggravated", "sunlight"]
    armor: Literal["none", "reinforced", "ballistic", "vest", "tactical"] | None = None
    unhalved: bool = False

    @model_validator(mode="after")
    def _marks_fit_the_track(self) -> Self:
        if self.superficial + self.aggravated > self.boxes:
            raise invalid("boxes", "should be at least the marks already made")
        return self


def mark_damage(hurt: Hurt, dice: Dice) -> DamageResult:
    light, grave = split_damage(hurt)
    if not hurt.unhalved:
        light = (light + 1) // 2
    superficial, aggravated = hurt.superficial, hurt.aggravated
    overflowed = dead = False
    for is_grave in [False] * light + [True] * grave:
        if superficial + aggravated < hurt.boxes:
            superficial += not is_grave
            aggravated += is_grave
        elif superficial:
            superficial, aggravated, overflowed = superficial - 1, aggravated + 1, True
        else:
            dead = True
    status: Status = "dead" if dead else _status(hurt, superficial, aggravated, overflowed=overflowed)
    return {"superficial": superficial, "aggravated": aggravated, "status": status}


def split_damage(hurt: Hurt) -> tuple[int, int]:
    """The superficial and the aggravated points, before any halving."""
    match hurt.type:
        case "superficial":
            return hurt.amount, 0
        case "fire" | "aggravated":
            return 0, hurt.amount
        case "sunlight":
            return 0, hurt.amount if hurt.vampire else 0
        case "lethal" | "bullet":
            softened = hurt.amount if hurt.vampire else min(_armor_points(hurt), hurt.amount)
            return softened, hurt.amount - softened


def _armor_points(hurt: Hurt) -> int:
    if hurt.armor is None or (hurt.armor == "reinforced" and hurt.type == "bullet"):
        return 0
    return ARMOR[hurt.armor]


def _status(hurt: Hurt, superficial: int, aggravated: int, *, overflowed: bool) -> Status:
    if aggravated == hurt.boxes:
        return "torpor" if hurt.vampire else "unconscious"
    if overflowed and not hurt.vampire:
        return "unconscious"
    return "impaired" if superficial + aggravated == hurt.boxes else "fine"
