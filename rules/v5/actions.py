from typing import Any

from rules.base import Action
from rules.v5 import checks, clash, contest, damage, extended, pool, reroll

ACTIONS: dict[str, Action[Any]] = {
    "v5.pool": Action(pool.Pool, pool.roll_pool),
    "v5.reroll": Action(reroll.Reroll, reroll.reroll),
    "v5.rouse": Action(checks.Rouse, checks.rouse),
    "v5.frenzy": Action(checks.Frenzy, checks.roll_check),
    "v5.remorse": Action(checks.Remorse, checks.remorse),
    "v5.contest": Action(contest.Contest, contest.settle_contest),
    "v5.clash": Action(clash.Clash, clash.settle_clash),
    "v5.damage": Action(damage.Hurt, damage.mark_damage),
    "v5.extended": Action(extended.ExtendedStep, extended.advance),
}
