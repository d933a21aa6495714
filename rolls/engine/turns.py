"""What each combatant has done this round. A deed names its entry, so that voiding the entry takes it back."""

from collections.abc import Collection, Iterable, Sequence

from django.db.models import F, Q

from characters.models import Character
from games.models import Entry, Relation
from rolls.engine.chains import voided
from rolls.engine.table import Table
from rolls.models import Combatant, Deed

HOLD_ENDED = "hold_ended"
# One of several actions that were declared, but not the last.
PART_OF_A_TURN = "part_of_a_turn"
# A rank above any card: someone who stops holding interrupts.
INTERRUPTING = 100


def deeds(combatant: Combatant) -> list[Deed]:
    return combatant.done


def note(
    table: Table, doer: Character, entry: Entry, deed: str, to: Character | None = None, *, ends_turn: bool = False
) -> None:
    if combatant := table.combatant(doer):
        noted = Deed(entry=entry.id, deed=deed, to=str(to.pk) if to else None, ends_turn=ends_turn)
        combatant.done = [*combatant.done, noted]
        combatant.acted |= ends_turn


def end_with_last_deed(combatant: Combatant) -> None:
    """The turn ends because of what was last done in it, so voiding that gives the turn back."""
    if combatant.done:
        *earlier, last = deeds(combatant)
        combatant.done = [*earlier, last | {"ends_turn": True}]


def has_a_held_turn(combatant: Combatant) -> bool:
    """It is still to come or under way, and may be from an earlier round."""
    is_interrupting = combatant.rank == INTERRUPTING and not combatant.acted
    return combatant.on_hold or is_interrupting


def end_hold(combatant: Combatant, entry_id: int, *, ends_turn: bool) -> None:
    noted = Deed(entry=entry_id, deed=HOLD_ENDED, to=None, ends_turn=ends_turn, rank=combatant.rank)
    combatant.done = [*combatant.done, noted]
    combatant.on_hold = False
    combatant.acted = ends_turn


def deeds_in(combatant: Combatant, entries: Collection[int]) -> set[str]:
    return {each["deed"] for each in deeds(combatant) if each["entry"] in entries}


def done(table: Table, doer: Character, *names: str) -> list[str | None]:
    """For each time that one of these was done, the id of whom it was done to."""
    combatant = table.combatant(doer)
    return done_by([combatant], *names) if combatant else []


def done_by(combatants: Iterable[Combatant], *names: str) -> list[str | None]:
    return [each["to"] for combatant in combatants for each in deeds(combatant) if each["deed"] in names]


def forget_undone(combatants: Sequence[Combatant]) -> None:
    noted = [each["entry"] for combatant in combatants for each in deeds(combatant)]
    if not noted:
        return
    # A roll that was rerolled was still made. What merely followed from one is undone with it.
    replaced = Q(is_roll=False, links_in__relation=Relation.REPLACES)
    undone = set(Entry.objects.filter(voided() | replaced, id__in=noted).values_list("id", flat=True))
    for combatant in combatants:
        forgotten = [each for each in deeds(combatant) if each["entry"] in undone]
        kept = [each for each in deeds(combatant) if each["entry"] not in undone]
        combatant.done = kept
        if any(each["ends_turn"] for each in forgotten) and not any(each["ends_turn"] for each in kept):
            combatant.acted = False
        for each in forgotten:
            if each["deed"] == HOLD_ENDED:
                _undo_end_of_hold(combatant, each)


def _undo_end_of_hold(combatant: Combatant, ending: Deed) -> None:
    if later := [deed for deed in deeds(combatant) if deed["entry"] > ending["entry"]]:
        # The next thing that they did ends the hold in its place.
        combatant.done = [*combatant.done, ending | {"entry": later[0]["entry"]}]
        combatant.acted |= ending["ends_turn"]
    else:
        combatant.on_hold = True
        combatant.acted = False
        combatant.rank = ending["rank"]


def is_fighting(character: Character) -> bool:
    """In any scene."""
    return Combatant.objects.filter(
        speaker=character.pk, speaker__castings__scene=F("fight__scene"), speaker__castings__left_after=None
    ).exists()
