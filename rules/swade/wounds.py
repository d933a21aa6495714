"""One blow landing on one character."""

from pydantic import Field

from rules.base import Input
from rules.dice import Dice
from rules.limits import MAX_NUMBER, MAX_TOUGHNESS
from rules.swade.shapes import WoundResult
from rules.swade.trait import MAX_WOUNDS, Wounds, raises_over


class Blow(Input):
    wild_card: bool = False
    wounds: Wounds = 0
    shaken: bool = False
    damage: int = Field(default=0, ge=0, le=MAX_NUMBER)
    # Someone sheltered from a blast meets it with two characters' Toughness.
    toughness: int = Field(default=0, ge=0, le=2 * MAX_TOUGHNESS)
    soaked: Wounds = 0
    # Being shaken again does not wound.
    hardy: bool = False
    # How many wounds an Extra can take and stay standing.
    resilient: int = Field(default=0, ge=0, lt=MAX_WOUNDS)


def take_blow(blow: Blow, dice: Dice) -> WoundResult:
    caused, shaken = 0, blow.shaken
    if blow.damage >= blow.toughness:
        caused = max(raises_over(blow.damage, blow.toughness), 1 if blow.shaken and not blow.hardy else 0)
        shaken = not 0 < caused <= blow.soaked
    taken = max(caused - blow.soaked, 0)
    wounds = blow.wounds + taken
    return {
        "caused": caused,
        "wounds": min(wounds, MAX_WOUNDS if blow.wild_card else blow.resilient + 1),
        "shaken": shaken,
        "incapacitated": taken > 0 and wounds > (MAX_WOUNDS if blow.wild_card else blow.resilient),
    }
