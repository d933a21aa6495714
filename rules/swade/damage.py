"""Damage dice, and what they do against Toughness."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.base import Input, written
from rules.dice import Dice, roll_die
from rules.errors import RuleError
from rules.limits import MAX_DAMAGE_BONUS, MAX_TOUGHNESS
from rules.notation import Damage, check_armor, parse_damage
from rules.swade.shapes import DamageDie, DamageResult, Hit
from rules.swade.trait import Total, raises_over

RAISE_DIE = 6


def _parse_wielded(text: str) -> Damage:
    damage = parse_damage(text)
    if damage.strength:
        raise RuleError("strength_needs_sheet")
    return damage


WieldedDamage = Annotated[Damage, written(_parse_wielded)]
Bonus = Annotated[int, Field(ge=-MAX_DAMAGE_BONUS, le=MAX_DAMAGE_BONUS)]
Toughness = Annotated[int, Field(ge=0, le=MAX_TOUGHNESS)]
Armor = Toughness


class Defender(Input):
    toughness: Toughness | None = None  # includes the armor
    armor: Armor = 0

    @model_validator(mode="after")
    def _armor_is_part_of_toughness(self) -> Self:
        check_armor(self.toughness, self.armor)
        return self

    def toughness_against(self, ap: int) -> int | None:
        return None if self.toughness is None else pierce(self.toughness, self.armor, ap)


class DamageRoll(Defender):
    damage: WieldedDamage
    raised: bool = Field(default=False, alias="raise")
    bonus: Bonus = 0
    ap: Armor = 0
    previous: list[Total] = Field(default_factory=list, max_length=1)


def pierce(toughness: int, armor: int, ap: int) -> int:
    return toughness - min(ap, armor)


def draw_damage(sides: Sequence[int], bonus: int, dice: Dice, *, raised: bool, slot: str) -> Hit:
    rolled: list[DamageDie] = [
        {**roll_die(dice, die, f"{slot}.{index}", aces=True), "raise": False} for index, die in enumerate(sides)
    ]
    if raised:
        rolled.append({**roll_die(dice, RAISE_DIE, f"{slot}.raise", aces=True), "raise": True})
    total = sum(die["total"] for die in rolled) + bonus
    return {"damage_dice": rolled, "damage_bonus": bonus, "damage": max(total, 0)}


def harm(damage: int, toughness: int | None) -> Hit:
    """What the damage would do to someone unhurt. With no Toughness to meet, that is left to the GM."""
    if toughness is None:
        return {}
    return {"toughness": toughness, "shaken": damage >= toughness, "wounds": raises_over(damage, toughness)}


def roll_damage(roll: DamageRoll, dice: Dice) -> DamageResult:
    hit = draw_damage(roll.damage.dice, roll.damage.flat + roll.bonus, dice, raised=roll.raised, slot="damage")
    damage = hit["damage"]
    if roll.previous and damage <= roll.previous[0]:
        return {**hit, "totals": [damage], "kept": "previous"}
    result: DamageResult = {**hit, **harm(damage, roll.toughness_against(roll.ap)), "totals": [damage]}
    if roll.previous:
        result["kept"] = "new"
    return result
