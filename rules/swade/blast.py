"""An explosion, rolled once for each victim."""

from typing import Self

from pydantic import Field, model_validator

from rules.base import Input
from rules.dice import Dice
from rules.errors import RuleError
from rules.swade.damage import Armor, Bonus, Defender, Toughness, WieldedDamage, draw_damage, harm, pierce
from rules.swade.shapes import BlastResult

MAX_VICTIMS = 50


class Victim(Defender):
    toughness: Toughness
    raised: bool = Field(default=False, alias="raise")
    covers: bool = False


class Blast(Input):
    damage: WieldedDamage
    bonus: Bonus = 0
    ap: Armor = 0
    victims: list[Victim] = Field(min_length=1, max_length=MAX_VICTIMS)

    @model_validator(mode="after")
    def _one_covers_at_most(self) -> Self:
        if sum(victim.covers for victim in self.victims) > 1:
            raise RuleError("several_coverers")
        return self


def roll_blast(blast: Blast, dice: Dice) -> BlastResult:
    shelter = sum(victim.toughness for victim in blast.victims if victim.covers)
    bonus = blast.damage.flat + blast.bonus
    victims = []
    for index, victim in enumerate(blast.victims):
        sides = [die for die in blast.damage.dice for _ in range(2 if victim.covers else 1)]
        toughness = pierce(victim.toughness, victim.armor, blast.ap) + (0 if victim.covers else shelter)
        hit = draw_damage(sides, bonus, dice, raised=victim.raised, slot=f"victim.{index}.damage")
        victims.append(hit | harm(hit["damage"], toughness))
    return {"victims": victims}
