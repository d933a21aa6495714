"""Tricks with a live grenade. The explosion itself is in `blast`."""

from rules.base import Result
from rules.dice import Dice
from rules.swade.trait import TraitRoll

_FUSES = {"success": "timed", "failure": "normal", "critical_failure": "in_hand"}


class HotPotato(TraitRoll):
    on_hold: bool = False

    def modifiers(self) -> dict[str, int]:
        return super().modifiers() | {"hot_potato": -2 if self.on_hold else -4}


def countdown(outcome: str, raises: int, dice: Dice) -> Result:
    return {"fuse": _FUSES[outcome]}


def hot_potato(outcome: str, raises: int, dice: Dice) -> Result:
    return {"returned": outcome == "success"}
