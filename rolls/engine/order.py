"""Whose turn it is."""

from characters.models import Character
from rolls.engine.systems import fight_rules
from rolls.engine.table import Table
from rolls.models import Combatant


def yet_to_act(table: Table) -> list[Combatant]:
    waiting = []
    for combatant in sorted(table.combatants, key=lambda each: -each.rank):
        character = table.character(combatant.speaker_id)
        is_done = combatant.acted or combatant.on_hold
        if not is_done and fight_rules(table.campaign.system).takes_turn(character, combatant):
            waiting.append(combatant)
    return waiting


def acting(table: Table) -> list[Combatant]:
    """Those who may act now: the highest rank and, in free order, every player character ahead of the next NPC."""
    waiting = yet_to_act(table)
    if not (waiting and table.fight):
        return []
    lowest = waiting[0].rank
    if table.fight.free_order:
        npc_ranks = [each.rank for each in waiting if not table.character(each.speaker_id).speaker.is_pc]
        lowest = min(lowest, max(npc_ranks, default=-1) + 1)
    return [each for each in waiting if each.rank >= lowest]


def is_out_of_turn(table: Table, character: Character) -> bool:
    combatant = table.combatant(character)
    return combatant is not None and not combatant.on_hold and combatant not in acting(table)
