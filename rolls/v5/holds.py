"""The states that one character keeps up on another, a grapple and surprise, and how they end."""

from collections.abc import Collection

from characters import effects
from characters.models import Character
from characters.v5.profile import DOWN
from games.ledger.draft import Draft
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.engine.turns import done_by

# Each field of state, with the deed that wins it.
WON_BY = {"grappled_by": "hold", "surprised_by": "surprise"}


def let_go(table: Table, draft: Draft) -> None:
    """Whoever goes down holds nobody."""
    fallen = {effect["character"] for effect in draft.effects if effect["field"] in DOWN and effect["to"]}
    if not fallen:
        return
    for character in table.cast:
        for field in WON_BY:
            if character.state.get(field) in fallen:
                effects.set_state(draft, character, **{field: None})


def end_with_the_turn(play: Play, draft: Draft) -> None:
    """Each lasts into the next turn only if it was won in the one that ends."""
    for field, deed in WON_BY.items():
        renewed = done_by(play.combatants, deed)
        for character in play.cast:
            if str(character.pk) not in renewed:
                effects.set_state(draft, character, **{field: None})


def end_with_the_fight(draft: Draft, character: Character) -> None:
    effects.set_state(draft, character, grappled_by=None, surprised_by=None, bonus=0)


def spend_surprise(play: Play, draft: Draft, attacked: Collection[Character]) -> None:
    """The moment passes when either side does something else. Like a cost, it is back only if the roll is voided."""
    play.pay(draft, play.actor, surprised_by=None)
    for character in play.cast:
        if character.state.get("surprised_by") == str(play.actor.pk) and character not in attacked:
            play.pay(draft, character, surprised_by=None)
