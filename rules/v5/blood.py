"""What Blood Potency changes in a night: mending, powers and feeding."""

from typing import Literal, NamedTuple

# Each by Blood Potency, from 0.
SUPERFICIAL_MENDED = (1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5)
POWER_DICE = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5)
HIGHEST_WITH_TWO_DICE = (0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5)
LESS_FROM_A_HUMAN = (0, 0, 0, 0, 1, 1, 2, 2, 2, 2, 3)
LOWEST_WITHOUT_A_KILL = (1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3)

ROUSES_FOR_AGGRAVATED = 3
# The Blood Potency at which animals and bags give half. Above it they give nothing.
THICKENING = 2

Meal = Literal["sip", "drink", "deep_drink", "harmful_drink", "kill", "animal", "large_animal", "bag"]


class Nourishment(NamedTuple):
    slakes: int
    is_human: bool


MEALS: dict[str, Nourishment] = {
    "sip": Nourishment(1, is_human=True),
    "drink": Nourishment(2, is_human=True),
    "deep_drink": Nourishment(3, is_human=True),
    "harmful_drink": Nourishment(4, is_human=True),
    "kill": Nourishment(5, is_human=True),
    "animal": Nourishment(1, is_human=False),
    "large_animal": Nourishment(2, is_human=False),
    "bag": Nourishment(1, is_human=False),
}


def rouses_with_two_dice(blood_potency: int, level: int) -> bool:
    return level <= HIGHEST_WITH_TWO_DICE[blood_potency]


def slaked_by(meal: str, blood_potency: int) -> int:
    slakes, is_human = MEALS[meal]
    if is_human:
        return max(0, slakes - LESS_FROM_A_HUMAN[blood_potency])
    if blood_potency > THICKENING:
        return 0
    return slakes // 2 if blood_potency == THICKENING else slakes


def hunger_after(meal: str, hunger: int, blood_potency: int) -> int:
    lowest = 0 if meal == "kill" else LOWEST_WITHOUT_A_KILL[blood_potency]
    # Whoever is already below that stays where they are.
    return min(hunger, max(lowest, hunger - slaked_by(meal, blood_potency)))
