"""What the rolls of a hurt character lead to."""

from rules.base import Result
from rules.dice import Dice
from rules.swade.injuries import roll_injury


def unshake(outcome: str, raises: int, dice: Dice) -> Result:
    return {"recovered": outcome == "success"}


def soak(outcome: str, raises: int, dice: Dice) -> Result:
    return {"soaked": 1 + raises if outcome == "success" else 0}


def incapacitation(outcome: str, raises: int, dice: Dice) -> Result:
    if outcome == "critical_failure":
        return {"fate": "dead", "bleeding": False, "injury": None, "injury_dice": []}
    failed = outcome == "failure"
    fate = "permanent" if failed else "one_day" if raises else "until_healed"
    injury, faces = roll_injury(dice)
    return {"fate": fate, "bleeding": failed, "injury": injury, "injury_dice": faces}


def bleed(outcome: str, raises: int, dice: Dice) -> Result:
    if outcome != "success":
        return {"fate": "dead"}
    return {"fate": "stable" if raises else "bleeding"}


def stabilize(outcome: str, raises: int, dice: Dice) -> Result:
    return {"stable": outcome == "success"}
