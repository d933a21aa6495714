"""A weapon's damage: 2d6+1, or str+d6 until someone wields it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from rules.errors import RuleError
from rules.limits import MAX_DAMAGE_BONUS
from rules.notation.die import Die
from rules.notation.reading import check_dice_count, check_sides, is_number, signed_terms, within

# Damage always aces, so a "!" says nothing new.
_DICE = re.compile(r"(?P<count>0*[1-9][0-9]*)?d(?P<sides>[0-9]+)!?")
_STRENGTH = re.compile(r"@?(?:str|strength|fue|fuerza)\.?")


@dataclass(frozen=True, slots=True)
class Damage:
    strength: bool = False
    dice: tuple[int, ...] = ()
    flat: int = 0

    def __str__(self) -> str:
        terms = ["str"] if self.strength else []
        for sides, alike in groupby(self.dice):
            count = len(list(alike))
            terms.append(f"{count}d{sides}" if count > 1 else f"d{sides}")
        if not terms:
            return str(self.flat)
        return "+".join(terms) + (f"{self.flat:+}" if self.flat else "")

    def outweighs(self, strength: Die) -> bool:
        return self.strength and any(sides > strength.sides for sides in self.dice)

    def wielded(self, strength: Die) -> "Damage":
        """The damage in these hands. No weapon die counts as larger than the Strength behind it."""
        if not self.strength:
            return self
        weapon = (min(sides, strength.sides) for sides in self.dice)
        return Damage(dice=(strength.sides, *weapon), flat=self.flat + strength.flat)


@lru_cache(512)
def parse_damage(text: str) -> Damage:
    strength, flat = False, 0
    dice: list[int] = []
    for sign, term in signed_terms(text):
        if is_number(term):
            flat += sign * int(term)
        elif sign > 0 and (match := _DICE.fullmatch(term)):
            count = int(match["count"] or 1)
            check_dice_count(len(dice) + count)
            dice += [check_sides(int(match["sides"]))] * count
        elif sign > 0 and not strength and _STRENGTH.fullmatch(term):
            strength = True
        else:
            raise RuleError("bad_damage", text=text)
    return Damage(strength, tuple(dice), within(flat, -MAX_DAMAGE_BONUS, MAX_DAMAGE_BONUS))
