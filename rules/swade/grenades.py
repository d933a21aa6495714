"""Tricks with a live grenade. The explosion itself is in `blast`."""

from rules.dice import Dice
from rules.swade.shapes import CountdownResult, Fuse, HotPotatoResult, Outcome, TraitResult
from rules.swade.trait import TraitRoll

_FUSES: dict[Outcome, Fuse] = {"success": "timed", "failure": "normal", "critical_failure": "in_hand"}


class HotPotato(TraitRoll):
    on_hold: bool = False

    def modifiers(self) -> dict[str, int]:
        return super().modifiers() | {"hot_potato": -2 if self.on_hold else -4}


def countdown(roll: TraitResult, dice: Dice) -> CountdownResult:
    return {**roll, "fuse": _FUSES[roll["outcome"]]}


def hot_potato(roll: TraitResult, dice: Dice) -> HotPotatoResult:
    return {**roll, "returned": roll["outcome"] == "success"}
