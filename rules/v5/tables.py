"""The game's fixed numbers."""

from collections.abc import Sequence
from typing import Literal

MAX_POOL = 60
MAX_HUNGER = 5
MAX_HUMANITY = 10

Stance = Literal["attack", "dodge", "all_out_attack", "all_out_defence"]
Move = Literal["strike", "bite", "grapple", "stake"]

ATTACKING = ("attack", "all_out_attack")
COVER = {"none": -2, "concealed": -1, "hard": 0, "entrenched": 1, "slit": 2}
ARMOR = {"none": 0, "reinforced": 2, "ballistic": 2, "vest": 4, "tactical": 6}
# The most that an audience adds to the damage of a social conflict.
MAX_ONLOOKERS = 4
# By the face of a d10, from 1.
COMPULSION_BY_FACE = (
    *["hunger_compulsion"] * 3,
    *["dominance_compulsion"] * 2,
    *["harm_compulsion"] * 2,
    *["paranoia_compulsion"] * 2,
    "clan_compulsion",
)


def surge_dice(blood_potency: int) -> int:
    """1 die at Blood Potency 0, and one more at each odd level."""
    return 1 + (blood_potency + 1) // 2


def split_hunger(hunger: int, parts: Sequence[int]) -> list[int]:
    """Deal hunger dice round the parts of a split pool, in order, passing over any part that is full."""
    turns = [index for lap in range(hunger) for index, size in enumerate(parts) if size > lap]
    return [turns[:hunger].count(index) for index in range(len(parts))]
