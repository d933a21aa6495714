"""What each combatant has done this round. A deed names its entry, so that voiding the entry takes it back."""

from collections.abc import Iterable, Sequence

from django.db.models import F

from characters.models import Character
from games.models import Entry
from rolls.engine.chains import voided
from rolls.engine.table import Table
from rolls.models import Combatant


def note(
    table: Table, doer: Character, entry: Entry, deed: str, to: Character | None = None, *, ends_turn: bool = False
) -> None:
    if combatant := table.combatant(doer):
        combatant.done = [
            *combatant.done,
            {"entry": entry.id, "deed": deed, "to": to and str(to.pk), "ends_turn": ends_turn},
        ]
        combatant.acted |= ends_turn


def done(table: Table, doer: Character, *deeds: str) -> list[str | None]:
    """For each time that one of these was done, the id of whom it was done to."""
    combatant = table.combatant(doer)
    return done_by([combatant] if combatant else [], *deeds)


def done_by(combatants: Iterable[Combatant], *deeds: str) -> list[str | None]:
    return [each["to"] for combatant in combatants for each in combatant.done if each["deed"] in deeds]


def forget_voided(combatants: Sequence[Combatant]) -> None:
    noted = [each["entry"] for combatant in combatants for each in combatant.done]
    void = set(Entry.objects.filter(voided(), id__in=noted).values_list("id", flat=True)) if noted else set()
    for combatant in combatants:
        had_ended = any(each["ends_turn"] for each in combatant.done)
        combatant.done = [each for each in combatant.done if each["entry"] not in void]
        if had_ended and not any(each["ends_turn"] for each in combatant.done):
            combatant.acted = False


def is_fighting(character: Character) -> bool:
    """In any scene."""
    in_the_cast = {"speaker__castings__scene": F("fight__scene"), "speaker__castings__left_after": None}
    return Combatant.objects.filter(speaker=character.pk, **in_the_cast).exists()
