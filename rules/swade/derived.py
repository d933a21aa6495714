"""The numbers that a sheet works out from its dice."""

from rules.notation import UNSKILLED, Die
from rules.swade.trait import MAX_WOUNDS


def parry(fighting: Die | None, bonus: int) -> int:
    skill = 0 if fighting is None or fighting == UNSKILLED else _half(fighting)
    return 2 + skill + bonus


def toughness(vigor: Die, size: int, armor: int) -> int:
    return max(2 + _half(vigor) + size, 0) + armor


def pace(base: int, wounds: int) -> int:
    """Wounds slow a character to 1 at worst, and do not speed up one who cannot move."""
    return max(base - min(wounds, MAX_WOUNDS), min(base, 1))


def _half(die: Die) -> int:
    return (die.sides + die.steps_above_d12) // 2
