"""One exchange of combat, in which either side may hurt the other."""

from pydantic import Field

from rules.base import Input, Result
from rules.dice import Dice
from rules.v5.contest import Side
from rules.v5.tables import ATTACKING, Move, Stance

BITE_DAMAGE = 2
STAKING_FORCE = 5

_NO_BLOW = {"lands": False, "deals": 0, "aggravated": False, "holds": False, "stakes": False}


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
        successes = self.successes
        return max(successes + (1 if self.all_out and successes else 0) - self.aim, 0)


class Clash(Input):
    a: Fighter
    b: Fighter
    bestial_only_on_zero: bool = False


def settle_clash(clash: Clash, dice: Dice) -> Result:
    a, b = clash.a.score, clash.b.score
    winner = "a" if a > b else "b" if b > a else "tie" if a else "none"
    result: Result = {"winner": winner}
    for name, fighter, score, foe, foe_score in (("a", clash.a, a, clash.b, b), ("b", clash.b, b, clash.a, a)):
        roll = fighter.describe(won=winner in (name, "tie"), bestial_only_on_zero=clash.bestial_only_on_zero)
        result[name] = {**roll, "score": score, **_NO_BLOW}
        if fighter.attacks and score > 0 and (score >= foe_score or foe.all_out):
            force = score if foe.all_out else max(score - foe_score, 1)
            # An opening left by an all-out attacker is good for a strike, but for nothing finer.
            move = fighter.move if score >= foe_score else "strike"
            result[name] |= {"lands": True, **_blow(move, force, fighter.weapon)}
    return result


def _blow(move: Move, force: int, weapon: int) -> Result:
    match move:
        case "strike":
            return {"deals": force + weapon}
        case "bite":
            return {"deals": BITE_DAMAGE, "aggravated": True}
        case "grapple":
            return {"holds": True}
        case "stake":
            return {"stakes": True} if force >= STAKING_FORCE else {"deals": force}
