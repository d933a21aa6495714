"""Giving conditions, and working out which have run out. They are state, so each change is an entry's effect."""

from collections.abc import Collection, Sequence

from characters import effects
from characters.conditions import Condition, Until
from characters.models import Character
from games.ledger.draft import Draft
from rolls.engine import order, turns
from rolls.engine.table import Table

OF_A_TURN = (Until.TURN_START, Until.TURN_END)
OF_THE_FIGHT = (*OF_A_TURN, Until.ROUNDS, Until.FIGHT)


def conditions_of(character: Character) -> list[Condition]:
    return [Condition.model_validate(each) for each in character.state.get("conditions", [])]


def set_conditions(draft: Draft, character: Character, conditions: Sequence[Condition]) -> None:
    effects.set_state(draft, character, conditions=[each.stored() for each in conditions])


def give(
    table: Table,
    draft: Draft,
    bearer: Character,
    condition: Condition,
    *,
    name: str = "",
    rounds: int = 1,
    takes_their_turn: bool = False,
) -> None:
    """From now on. It takes the place of one with the same key, unless it is one that a roll uses up.

    An action that `takes_their_turn` is this round's, even if it is made from a hold or ahead of their card.
    """
    if name:
        bearer.condition_names = bearer.condition_names | {condition.key: name}
    is_in_their_turn = takes_their_turn or _is_their_doing(table, draft, bearer)
    last_round = _last_round(table, bearer, condition, rounds, is_in_their_turn=is_in_their_turn)
    timed = condition.model_copy(update={"round": last_round, "scene": table.scene.id})
    kept = [each for each in conditions_of(bearer) if each.key != condition.key or (each.once and each.bonuses)]
    set_conditions(draft, bearer, [*kept, timed])


def would_cut_short(table: Table, bearer: Character, condition: Condition) -> bool:
    """Whether this one lasts a turn, and they have the same for longer."""
    same = [each for each in in_force(table, bearer) if each.key == condition.key and not each.once]
    return condition.until in OF_A_TURN and any(each.until not in OF_A_TURN for each in same)


def _is_their_doing(table: Table, draft: Draft, bearer: Character) -> bool:
    is_acting = table.combatant(bearer) in order.acting(table)
    return is_acting and draft.speaker == bearer.speaker and not draft.detail.consequence


def _last_round(
    table: Table, bearer: Character, condition: Condition, rounds: int, *, is_in_their_turn: bool
) -> int | None:
    """Out of a fight, rounds are counted from the first of the next one."""
    now, combatant = table.fight.round if table.fight else 1, table.combatant(bearer)
    if condition.until is Until.ROUNDS:
        return now + rounds - 1
    if condition.until not in OF_A_TURN:
        return None
    # Once this round's turn has begun, it is the next that counts.
    return now + 1 if combatant and (combatant.acted or is_in_their_turn) else now


def take(draft: Draft, bearer: Character, keys: Collection[str]) -> None:
    set_conditions(draft, bearer, [each for each in conditions_of(bearer) if each.key not in keys])


def use_up(table: Table, draft: Draft, roller: Character) -> None:
    """Those that this roll took its bonus from and that last for one roll. They are a cost: a reroll keeps them."""
    # With no turns being counted, a roll stands for one.
    has_no_turns = not table.combatant(roller)
    left = []
    for condition in conditions_of(roller):
        ends_with_any_roll = has_no_turns and condition.until in OF_A_TURN
        is_over = _is_used_by(draft, condition) if condition.once else ends_with_any_roll
        if not is_over:
            left.append(condition)
    if left != conditions_of(roller):
        set_conditions(draft, roller, left)
        draft.detail.cost = len(draft.effects)


def _is_used_by(draft: Draft, condition: Condition) -> bool:
    """Several may share a key, each for a trait of its own."""
    if condition.bonuses:
        return any(each.to == draft.detail.trait for each in condition.bonuses)
    return condition.key in draft.detail.modifiers


def end_with_the_fight(draft: Draft, character: Character) -> None:
    set_conditions(draft, character, [each for each in conditions_of(character) if each.until not in OF_THE_FIGHT])


def in_force(table: Table, bearer: Character) -> list[Condition]:
    return [each for each in conditions_of(bearer) if not _has_run_out(table, bearer, each)]


def _has_run_out(table: Table, bearer: Character, condition: Condition) -> bool:
    if condition.until is Until.GM:
        return False
    if condition.scene != table.scene.id:
        return condition.is_left_behind(bearer.scenes_left)
    if not (table.fight and condition.round):
        return False
    combatant = table.combatant(bearer)
    if combatant and condition.until is Until.TURN_END and turns.has_a_held_turn(combatant):
        return False
    if table.fight.round != condition.round:
        return table.fight.round > condition.round
    if not combatant or condition.until is Until.ROUNDS:
        return False
    return combatant.acted or (condition.until is Until.TURN_START and combatant in order.acting(table))
