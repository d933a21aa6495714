"""What takes a turn."""

from characters.swade.profile import Profile
from games.ledger.draft import Draft
from rolls.engine import order, turns
from rolls.engine.play import Play

# An attack, a throw or first aid. The turn goes on until its player ends it, so that they can first spend a benny.
ACTION = "action"
# One made while shaken or before the turn began, which does not excuse the Spirit roll that begins it.
EARLY_ACTION = "early_action"
ACTIONS = (ACTION, EARLY_ACTION)
# Above any card: someone who stops holding interrupts.
INTERRUPTING = 100


def record_action(play: Play, draft: Draft) -> None:
    entry = play.record(draft)
    combatant = play.combatant(play.actor)
    if not combatant:
        return
    in_turn = not order.is_out_of_turn(play, play.actor)
    if combatant.on_hold:
        turns.end_hold(combatant, entry.id, ends_turn=False)
        combatant.rank = INTERRUPTING
    is_regular = in_turn and not Profile(play.actor).state.shaken
    turns.note(play, play.actor, entry, ACTION if is_regular else EARLY_ACTION)
