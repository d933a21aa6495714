"""What things cost in experience."""

from typing import Literal

Purchase = Literal["attribute", "skill", "clan_discipline", "discipline", "blood_potency", "specialty", "advantage"]

PER_LEVEL = {"attribute": 5, "skill": 3, "clan_discipline": 5, "discipline": 7, "blood_potency": 10}
FLAT = {"specialty": 3, "advantage": 3}
PER_SESSION = 1


def cost(purchase: Purchase, new_level: int) -> int:
    if purchase in FLAT:
        return FLAT[purchase]
    return PER_LEVEL[purchase] * new_level
