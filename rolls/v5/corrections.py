"""The GM's correction of a roll, over the same dice."""

from rolls.catalogue.commands import Correct
from rolls.engine.chains import Chain
from rolls.engine.corrections import Correction, corrects
from rolls.engine.follow_ups import inherited_detail
from rolls.v5 import details
from rules.v5 import actions
from rules.v5.shapes import PoolInput

POOL_ROLLS = (details.PoolRoll, details.Challenge, details.Answer, details.Effort)


def last_pool(chain: Chain) -> PoolInput:
    """A Willpower reroll is another action, which has no pool."""
    return next(each for each in reversed(chain.versions) if each.ran(actions.POOL)).input_of(actions.POOL)


@corrects(*POOL_ROLLS)
def correct_pool(chain: Chain, command: Correct) -> Correction:
    """The pool is rolled again into the same slots, where Willpower's faces have replaced the first ones."""
    detail, input = inherited_detail(chain.standing), last_pool(chain)
    detail.modifiers = detail.modifiers | {"modifier": command.modifier}
    # In an opposed roll or an extended test, the difficulty is not this one roll's.
    difficulty = input.get("difficulty") if detail.group else command.difficulty
    mended = input | {"modifier": sum(detail.modifiers.values()), "difficulty": difficulty}
    return Correction(actions.POOL(mended), detail)


@corrects(details.Frenzy)
def correct_frenzy(chain: Chain, command: Correct) -> Correction:
    input = chain.standing.input_of(actions.FRENZY)
    mended = input | {"difficulty": command.difficulty or input["difficulty"]}
    return Correction(actions.FRENZY(mended), inherited_detail(chain.standing))
