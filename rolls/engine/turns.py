"""What each combatant has done this round. A deed names its entry, so that voiding the entry takes it back."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import F, Q

from characters.models import Character
from games.models import Entry, Relation
from rolls.engine.chains import voided
from rolls.engine.table import Table
from rolls.models import Combatant

HOLD_ENDED = "hold_ended"


def note(
    table: Table, doer: Character, entry: Entry, deed: str, to: Character | None = None, *, ends_turn: bool = False
) -> None:
    if combatant := table.combatant(doer):
        target = str(to.pk) if to else None
        combatant.done = [*combatant.done, {"entry": entry.id, "deed": deed, "to": target, "ends_turn": ends_turn}]
        combatant.acted |= ends_turn


def end_hold(combatant: Combatant, entry_id: int, *, ends_turn: bool) -> None:
    deed = {"entry": entry_id, "deed": HOLD_ENDED, "to": None, "ends_turn": ends_turn, "rank": combatant.rank}
    combatant.done = [*combatant.done, deed]
    combatant.on_hold, combatant.acted = False, ends_turn


def deeds_of(combatant: Combatant, entries: Collection[int]) -> set[str]:
    return {each["deed"] for each in combatant.done if each["entry"] in entries}


def done(table: Table, doer: Character, *deeds: str) -> list[str | None]:
    """For each time that one of these was done, the id of whom it was done to."""
    combatant = table.combatant(doer)
    return done_by([combatant] if combatant else [], *deeds)


def done_by(combatants: Iterable[Combatant], *deeds: str) -> list[str | None]:
    return [each["to"] for combatant in combatants for each in combatant.done if each["deed"] in deeds]


def forget_undone(combatants: Sequence[Combatant]) -> None:
    noted = [each["entry"] for combatant in combatants for each in combatant.done]
    if not noted:
        return
    # A roll that was rerolled was still made. What merely followed from one is undone with it.
    replaced = Q(is_roll=False, links_in__relation=Relation.REPLACES)
    undone = set(Entry.objects.filter(voided() | replaced, id__in=noted).values_list("id", flat=True))
    for combatant in combatants:
        forgotten = [each for each in combatant.done if each["entry"] in undone]
        combatant.done = [each for each in combatant.done if each["entry"] not in undone]
        if any(each["ends_turn"] for each in forgotten) and not any(each["ends_turn"] for each in combatant.done):
            combatant.acted = False
        for each in forgotten:
            if each["deed"] != HOLD_ENDED:
                continue
            if later := [deed for deed in combatant.done if deed["entry"] > each["entry"]]:
                # The next thing that they did ends the hold in its place.
                combatant.done.append(each | {"entry": later[0]["entry"]})
                combatant.acted |= each["ends_turn"]
            else:
                combatant.on_hold, combatant.acted, combatant.rank = True, False, each["rank"]


def is_fighting(character: Character) -> bool:
    """In any scene."""
    in_the_cast = {"speaker__castings__scene": F("fight__scene"), "speaker__castings__left_after": None}
    return Combatant.objects.filter(speaker=character.pk, **in_the_cast).exists()
