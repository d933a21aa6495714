"""One exchange of combat, in which either side may hurt the other."""

from typing import Literal

from pydantic import Field

from rules.base import Input
from rules.dice import Dice
from rules.v5.contest import Side
from rules.v5.shapes import ClashResult, FighterResult, SideKey
from rules.v5.tables import ATTACKING, Move, Stance

BITE_DAMAGE = 2
STAKING_FORCE = 5


def score_of(successes: int, stance: str, aim: int) -> int:
    all_out = 1 if stance == "all_out_attack" and successes else 0
    return max(successes + all_out - aim, 0)


class Fighter(Side):
    stance: Stance = "attack"
    move: Move = "strike"
    weapon: int = Field(default=0, ge=0, le=10)
    aim: int = Field(default=0, ge=0, le=3)

    @property
    def attacks(self) -> bool:
        return self.stance in ATTACKING

    @property
    def all_out(self) -> bool:
        return self.stance == "all_out_attack"

    @property
    def score(self) -> int:
        return score_of(self.successes, self.stance, self.aim)


class Clash(Input):
    a: Fighter
    b: Fighter
    bestial_only_on_zero: bool = False


def settle_clash(clash: Clash, dice: Dice) -> ClashResult:
    winner = _winner(clash.a.score, clash.b.score)
    return {
        "winner": winner,
        "a": _fare(clash, clash.a, clash.b, won=winner in ("a", "tie")),
        "b": _fare(clash, clash.b, clash.a, won=winner in ("b", "tie")),
    }


def _winner(a: int, b: int) -> SideKey | Literal["tie", "none"]:
    if a == b:
        return "tie" if a else "none"
    return "a" if a > b else "b"


def _fare(clash: Clash, fighter: Fighter, foe: Fighter, *, won: bool) -> FighterResult:
    score = fighter.score
    lands = fighter.attacks and score > 0 and (score >= foe.score or foe.all_out)
    roll = fighter.describe(won=won, bestial_only_on_zero=clash.bestial_only_on_zero)
    result: FighterResult = {
        **roll,
        "score": score,
        "lands": lands,
        "deals": 0,
        "aggravated": False,
        "holds": False,
        "stakes": False,
    }
    if not lands:
        return result
    force = score if foe.all_out else max(score - foe.score, 1)
    # An opening left by an all-out attacker is good for a strike, but for nothing finer.
    match fighter.move if score >= foe.score else "strike":
        case "strike":
            result["deals"] = force + fighter.weapon
        case "bite":
            result["deals"], result["aggravated"] = BITE_DAMAGE, True
        case "grapple":
            result["holds"] = True
        case "stake" if force >= STAKING_FORCE:
            result["stakes"] = True
        case "stake":
            result["deals"] = force
    return result
