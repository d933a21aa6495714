"""What takes a turn, and what leaves someone open."""

from characters.models import Character
from games.models import Entry
from rolls.engine import order, turns
from rolls.engine.intent import Intent
from rolls.engine.plans import Caution, already_acted, out_of_turn
from rolls.engine.table import Table
from rolls.v5 import prompts

# A plain dodge leaves the turn's action free.
ACTIONS = ("attack", "all_out_attack", "all_out_defence", "manoeuvre", "contest", "power")


def note(table: Table, doer: Character, entry: Entry, deed: str, to: Character | None = None) -> None:
    turns.note(table, doer, entry, deed, to, ends_turn=deed in ACTIONS)


def cautions(table: Table, intent: Intent) -> list[Caution]:
    """For a roll that takes the turn. An answer is given whenever the attack comes."""
    if turns.done(table, intent.actor, *ACTIONS):
        return [already_acted(intent.actor)]
    if not intent.prompt and order.is_out_of_turn(table, intent.actor):
        return [out_of_turn(intent.actor)]
    return []


def is_off_guard(table: Table, defender: Character, attacker: str) -> bool:
    """An all-out attack leaves no defence against anyone else."""
    foes = turns.done(table, defender, "all_out_attack")
    return bool(foes) and attacker not in foes


def drop_guard(table: Table, defender: Character) -> None:
    """That holds too for the attacks that were already waiting for an answer."""
    for prompt in table.scene.prompts.filter(kind=prompts.Defend.key(), speaker=defender.speaker, closed_at=None):
        attack = prompts.Defend.of(prompt)
        if is_off_guard(table, defender, attack.by):
            attack.off_guard = True
            prompt.data = attack.stored()
            prompt.save(update_fields=["data"])
