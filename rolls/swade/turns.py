"""What takes a turn."""

from games.ledger.draft import Draft
from rolls.engine import turns
from rolls.engine.play import Play

# An attack, a throw or first aid. The turn goes on until its player ends it, so that they can first spend a benny.
ACTION = "action"
# One made while shaken or before the turn began, which does not excuse the Spirit roll that begins it.
EARLY_ACTION = "early_action"
ACTIONS = (ACTION, EARLY_ACTION)
# Above any card: someone who stops holding interrupts.
INTERRUPTING = 100


def record_action(play: Play, draft: Draft) -> None:
    entry, combatant = play.record(draft), play.combatant(play.actor)
    if not combatant:
        return
    in_turn = combatant.on_hold or combatant in play.acting
    if combatant.on_hold:
        turns.end_hold(combatant, entry.id, ends_turn=False)
        combatant.rank = INTERRUPTING
    turns.note(play, play.actor, entry, ACTION if in_turn and not play.actor.state.get("shaken") else EARLY_ACTION)
