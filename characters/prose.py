"""The free text of a character, which is stored on its speaker, its own row and its sheet."""

from pydantic import JsonValue

from characters.models import Character
from characters.systems import sheet_system
from games.limits import REASON_LENGTH


def prose_of(character: Character) -> dict[str, str]:
    """By field. The note of a row, such as an Edge, goes by the row's id."""
    speaker = character.speaker
    prose = {"description": speaker.description, "gear": character.gear, "notes": character.notes}
    for field in sheet_system(speaker.campaign.system).sheet.WORDS & character.sheet.keys():
        prose[field] = character.sheet[field]
    for id, row in _rows_with_notes(character).items():
        prose[id] = str(row["note"])
    return prose


def save_prose(character: Character, prose: dict[str, str]) -> None:
    """`prose` has the fields that `prose_of` gives."""
    of_sheet = dict(prose)
    character.speaker.description = of_sheet.pop("description")
    character.gear, character.notes = of_sheet.pop("gear"), of_sheet.pop("notes")
    for id, row in _rows_with_notes(character).items():
        row["note"] = of_sheet.pop(id)[:REASON_LENGTH]
    character.sheet |= of_sheet
    character.speaker.save(update_fields=["description"])
    character.save()


def _rows_with_notes(character: Character) -> dict[str, dict[str, JsonValue]]:
    lists = [value for value in character.sheet.values() if isinstance(value, list)]
    return {row["id"]: row for rows in lists for row in rows if "note" in row}
