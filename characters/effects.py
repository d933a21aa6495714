"""The only way that a character's numbers change: as an effect in a ledger entry."""

import json
from collections.abc import Iterable
from typing import Any

from pydantic import JsonValue

from characters.models import Character
from characters.sheets import BaseSheet
from characters.systems import SheetSystem, sheet_system
from games.ledger.draft import Draft
from games.ledger.shapes import Effect
from games.models import Speaker
from rules.errors import RuleError
from rules.notation import parse_damage


def current(system: SheetSystem, character: Character, field: str) -> JsonValue:
    # A field with a dot belongs to a row of the sheet, and has no value before that row is there.
    default = None if "." in field else system.defaults[field]
    return character.state.get(field, default)


def set_state(draft: Draft, character: Character, /, **values: JsonValue) -> None:
    system = sheet_system(draft.seat.campaign.system)
    for field, value in values.items():
        if (before := current(system, character, field)) != value:
            _record(draft, character, field, before, value)
            character.state[field] = value
            if field == "conditions":
                _keep_condition_names(draft, character, [before, value])
            if field in system.references:
                # The card names the other character too.
                for other in Speaker.objects.filter(pk__in=[each for each in (before, value) if each]):
                    draft.keep_names(other)


def _keep_condition_names(draft: Draft, character: Character, changed: JsonValue) -> None:
    """A condition that the GM made up is stored by its id."""
    stored = json.dumps(changed)
    draft.labels |= {id: name for id, name in character.condition_names.items() if id in stored}


def set_sheet(draft: Draft, character: Character, sheet: BaseSheet) -> None:
    old = type(sheet).model_validate(character.sheet) if character.sheet else None
    before, after = old.numbers() if old else {}, sheet.numbers()
    labels = (old.labels() if old else {}) | sheet.labels()
    for field in before | after:
        if before.get(field) != after.get(field):
            _record(draft, character, field, before.get(field), after.get(field))
            values = (before.get(field), after.get(field))
            draft.labels |= {id: name for id, name in labels.items() if id in field or id in values}
            if old and _size(after.get(field)) > _size(before.get(field)):
                draft.raised.add(field)
    character.sheet = sheet.model_dump()


def store(system: SheetSystem, characters: Iterable[Character]) -> None:
    for character in characters:
        character.save()
        if (shown := system.shown(character)) != character.speaker.shown:
            character.speaker.shown = shown
            Speaker.objects.filter(pk=character.pk).update(shown=shown)


def _record(draft: Draft, character: Character, field: str, before: JsonValue, after: JsonValue) -> None:
    draft.keep_names(character.speaker)
    # A reroll undoes and then redoes: only the net change is worth reading.
    for earlier in draft.effects[draft.detail.cost :]:
        if earlier.place == (str(character.pk), field):
            draft.effects.remove(earlier)
            before = earlier.before
    if before != after:
        draft.effects.append(Effect(str(character.pk), field, before, after))


def _size(value: Any) -> int:
    """Enough of an order over numbers and dice to tell that a sheet was raised."""
    if not isinstance(value, str):
        return value or 0
    try:
        dice = parse_damage(value)
    except RuleError:
        return 0
    return sum(dice.dice) + 2 * dice.flat + dice.strength
