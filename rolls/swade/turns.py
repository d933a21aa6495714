"""What takes a turn."""

from characters.models import Character
from characters.swade.profile import Profile
from games.ledger.draft import Draft
from games.models import Entry
from rolls.engine import order, turns
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.engine.turns import INTERRUPTING, PART_OF_A_TURN
from rolls.pace import prepared
from rolls.swade.circumstances import SEVERAL_ACTIONS

# An attack, a throw or first aid. The turn goes on while its roller may spend a benny on it.
ACTION = "action"
# One made while shaken or before the turn began, which does not excuse the Spirit roll that begins it.
EARLY_ACTION = "early_action"
ACTIONS = (ACTION, EARLY_ACTION)


def record_action(play: Play, draft: Draft) -> None:
    entry = play.record(draft)
    combatant = play.combatant(play.actor)
    if not combatant:
        return
    if not play.automatic:
        prepared.set_aside(play)
    in_turn = not order.is_out_of_turn(play, play.actor)
    if combatant.on_hold:
        turns.end_hold(combatant, entry.id, ends_turn=False)
        combatant.rank = INTERRUPTING
    is_regular = in_turn and not Profile(play.actor).state.shaken
    deed = ACTION if is_regular else EARLY_ACTION
    declared = max(SEVERAL_ACTIONS.get(key, 1) for key in (*entry.detail.modifiers, ""))
    if len(turns.done(play, play.actor, PART_OF_A_TURN)) + 1 < declared:
        deed = PART_OF_A_TURN
    turns.note(play, play.actor, entry, deed)


def last_part_of_the_turn(table: Table, character: Character) -> Entry | None:
    """Their latest action, if they have declared more."""
    combatant = table.combatant(character)
    deeds = turns.deeds(combatant) if combatant else []
    if not deeds or deeds[-1]["deed"] != PART_OF_A_TURN:
        return None
    return Entry.objects.get(id=deeds[-1]["entry"])
