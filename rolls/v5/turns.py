"""What each combatant has done this turn. A deed names its entry, so that voiding the entry takes it back."""

from collections.abc import Iterable

from characters.models import Character
from games.models import Entry
from rolls.engine.chains import voided
from rolls.engine.table import Table
from rolls.models import Combatant

# A plain dodge leaves the turn's action free.
ACTIONS = ("attack", "all_out_attack", "all_out_defence", "manoeuvre")


def note(table: Table, doer: Character, entry: Entry, deed: str, to: Character | None = None) -> None:
    if combatant := table.combatant(doer):
        combatant.done = [*combatant.done, {"entry": entry.id, "deed": deed, "to": to and str(to.pk)}]
        combatant.acted |= deed in ACTIONS


def done(table: Table, doer: Character, *deeds: str) -> list[str | None]:
    """For each time that one of these was done, the id of whom it was done to."""
    combatant = table.combatant(doer)
    return _done([combatant] if combatant else [], deeds)


def is_off_guard(table: Table, defender: Character, attacker: str) -> bool:
    """An all-out attack leaves no defence against anyone else."""
    foes = done(table, defender, "all_out_attack")
    return bool(foes) and attacker not in foes


def drop_guard(table: Table, defender: Character) -> None:
    """That holds too for the attacks that were already waiting for an answer."""
    for prompt in table.scene.prompts.filter(kind="v5.defend", speaker=defender.speaker, closed_at=None):
        if is_off_guard(table, defender, prompt.data["by"]):
            prompt.data["off_guard"] = True
            prompt.save(update_fields=["data"])


def held_this_turn(table: Table) -> list[str | None]:
    return _done(table.combatants, ["hold"])


def _done(combatants: Iterable[Combatant], deeds: Iterable[str]) -> list[str | None]:
    return [each["to"] for combatant in combatants for each in combatant.done if each["deed"] in deeds]


def forget_voided(character: Character, combatant: Combatant) -> None:
    noted = Entry.objects.filter(voided(), id__in=[each["entry"] for each in combatant.done])
    if void := set(noted.values_list("id", flat=True)):
        had_acted = bool(_done([combatant], ACTIONS))
        combatant.done = [each for each in combatant.done if each["entry"] not in void]
        if had_acted and not _done([combatant], ACTIONS):
            combatant.acted = False
