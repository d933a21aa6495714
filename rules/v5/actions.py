from typing import Any

from rules.base import Action
from rules.v5 import checks, clash, contest, damage, extended, pool, reroll, shapes


def _pool_outcome(result: shapes.PoolResult) -> str:
    return result.get("outcome", "")


def _check_outcome(result: shapes.CheckResult) -> str:
    return "success" if result["passed"] else "failure"


POOL: Action[shapes.PoolInput, shapes.PoolResult] = Action("v5.pool", pool.Pool, pool.roll_pool, outcome=_pool_outcome)
REROLL: Action[shapes.RerollInput, shapes.PoolResult] = Action(
    "v5.reroll", reroll.Reroll, reroll.reroll, outcome=_pool_outcome
)
ROUSE: Action[shapes.RouseInput, shapes.RouseResult] = Action(
    "v5.rouse", checks.Rouse, checks.rouse, outcome=_check_outcome
)
FRENZY: Action[shapes.FrenzyInput, shapes.CheckResult] = Action(
    "v5.frenzy", checks.Frenzy, checks.roll_check, outcome=_check_outcome
)
REMORSE: Action[shapes.RemorseInput, shapes.RemorseResult] = Action(
    "v5.remorse", checks.Remorse, checks.remorse, outcome=_check_outcome
)
CONTEST: Action[shapes.OpposedInput, shapes.ContestResult] = Action(
    "v5.contest", contest.Contest, contest.settle_contest
)
CLASH: Action[shapes.OpposedInput, shapes.ClashResult] = Action("v5.clash", clash.Clash, clash.settle_clash)
DAMAGE: Action[shapes.DamageInput, shapes.DamageResult] = Action("v5.damage", damage.Hurt, damage.mark_damage)
EXTENDED: Action[shapes.ExtendedInput, shapes.ExtendedResult] = Action(
    "v5.extended", extended.ExtendedStep, extended.advance
)

ACTIONS: list[Action[Any, Any]] = [POOL, REROLL, ROUSE, FRENZY, REMORSE, CONTEST, CLASH, DAMAGE, EXTENDED]
