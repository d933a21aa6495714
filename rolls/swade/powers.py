"""What a sheet's action costs and leaves, whether it is an attack or not."""

from django.utils.translation import gettext as _

from characters import effects
from characters.bonuses import MAX_BONUS, Source
from characters.conditions import Condition, Until
from characters.models import Character
from characters.swade import known
from characters.swade.profile import Profile
from characters.swade.sheet import MAX_FATIGUE, Action
from games.ledger.draft import Draft
from rolls.engine import conditions
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.swade import details
from rolls.swade.dice import TraitDice

COST_OF_A_FAILURE = 1


def declare(detail: details.Deliberate, dice: TraitDice, action: Action) -> None:
    """Put its numbers in the entry, so that editing the sheet changes no reroll."""
    if action.cost and not dice.profile.sheet.power_points:
        message = _("«%(action)s» costs Power Points. Say how many there are on the sheet, under «%(section)s».")
        raise BadCommand(None, message % {"action": action.name, "section": _("Defences and other numbers")})
    if action.cost > dice.profile.power_points:
        message = _("«%(action)s» costs %(cost)d Power Points, and there are %(left)d left.")
        raise BadCommand(
            None, message % {"action": action.name, "cost": action.cost, "left": dice.profile.power_points}
        )
    dice.sources.append(Source(action.id, action.name, is_typed=True))
    # The condition that it left on its own caster goes by the same key.
    dice.add(action.id, dice.modifiers.get(action.id, 0) + action.modifier)
    if action.cost:
        detail.power = action.cost
    if action.leaves:
        detail.leaves = stock_condition(action.leaves)
    elif action.bonuses:
        detail.leaves = Condition(key=action.id, bonuses=action.bonuses, until=Until.ROUNDS)
        detail.rounds, detail.doubles = action.rounds, action.doubles


def stock_condition(key: str) -> Condition:
    return Condition(key=key, until=known.CONDITIONS[key].until)


def pay_to_try(play: Play, draft: Draft, detail: details.Deliberate) -> None:
    """What it costs whatever the dice say, so that a blind roll pays it too."""
    if detail.power:
        play.pay(draft, play.actor, power_spent=Profile(play.actor).state.power_spent + COST_OF_A_FAILURE)


def pay_the_rest(draft: Draft, caster: Character, detail: details.Deliberate, outcome: str) -> None:
    """It is an effect and not a cost, since a reroll changes how much it is."""
    if not detail.power:
        return
    state = Profile(caster).state
    if outcome == "success":
        effects.set_state(draft, caster, power_spent=state.power_spent + detail.power - COST_OF_A_FAILURE)
    elif outcome == "critical_failure" and state.fatigue < MAX_FATIGUE:
        effects.set_state(draft, caster, fatigue=state.fatigue + 1)
    elif outcome == "critical_failure":
        effects.set_state(draft, caster, incapacitated=True)


def leave_condition(
    table: Table, draft: Draft, bearer: Character, detail: details.Deliberate, *, raised: bool, name: str
) -> None:
    """`name` is the action's, for a condition that goes by it."""
    condition = detail.leaves
    if not condition or conditions.would_cut_short(table, bearer, condition):
        return
    if raised and detail.doubles:
        doubled = [each.model_copy(update={"value": _doubled(each.value)}) for each in condition.bonuses]
        condition = condition.model_copy(update={"bonuses": doubled})
    own_name = "" if condition.key in known.CONDITIONS else name
    conditions.give(table, draft, bearer, condition, name=own_name, rounds=detail.rounds)


def _doubled(value: int) -> int:
    return max(-MAX_BONUS, min(MAX_BONUS, 2 * value))
