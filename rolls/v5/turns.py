"""What takes a turn, and what leaves someone open."""

from characters.models import Character
from games.models import Entry
from rolls.engine import turns
from rolls.engine.table import Table

# A plain dodge leaves the turn's action free.
ACTIONS = ("attack", "all_out_attack", "all_out_defence", "manoeuvre", "contest")


def note(table: Table, doer: Character, entry: Entry, deed: str, to: Character | None = None) -> None:
    turns.note(table, doer, entry, deed, to, ends_turn=deed in ACTIONS)


def is_off_guard(table: Table, defender: Character, attacker: str) -> bool:
    """An all-out attack leaves no defence against anyone else."""
    foes = turns.done(table, defender, "all_out_attack")
    return bool(foes) and attacker not in foes


def drop_guard(table: Table, defender: Character) -> None:
    """That holds too for the attacks that were already waiting for an answer."""
    for prompt in table.scene.prompts.filter(kind="v5.defend", speaker=defender.speaker, closed_at=None):
        if is_off_guard(table, defender, prompt.data["by"]):
            prompt.data["off_guard"] = True
            prompt.save(update_fields=["data"])
