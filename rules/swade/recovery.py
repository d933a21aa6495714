"""What the rolls of a hurt character lead to."""

from rules.dice import Dice
from rules.swade.injuries import roll_injury
from rules.swade.shapes import (
    BleedResult,
    Duration,
    IncapacitationResult,
    SoakResult,
    StabilizeResult,
    TraitResult,
    UnshakeResult,
)


def unshake(roll: TraitResult, dice: Dice) -> UnshakeResult:
    return {**roll, "recovered": roll["outcome"] == "success"}


def soak(roll: TraitResult, dice: Dice) -> SoakResult:
    return {**roll, "soaked": 1 + roll["raises"] if roll["outcome"] == "success" else 0}


def incapacitation(roll: TraitResult, dice: Dice) -> IncapacitationResult:
    if roll["outcome"] == "critical_failure":
        return {**roll, "fate": "dead", "bleeding": False, "injury": None, "injury_dice": []}
    failed = roll["outcome"] == "failure"
    fate: Duration = "one_day" if roll["raises"] else "until_healed"
    if failed:
        fate = "permanent"
    injury, faces = roll_injury(dice)
    return {**roll, "fate": fate, "bleeding": failed, "injury": injury, "injury_dice": faces}


def bleed(roll: TraitResult, dice: Dice) -> BleedResult:
    if roll["outcome"] != "success":
        return {**roll, "fate": "dead"}
    return {**roll, "fate": "stable" if roll["raises"] else "bleeding"}


def stabilize(roll: TraitResult, dice: Dice) -> StabilizeResult:
    return {**roll, "stable": roll["outcome"] == "success"}
