"""The free text of a character, which is stored on its speaker, its own row and its sheet."""

from characters.models import Character
from characters.systems import sheet_system


def prose_of(character: Character) -> dict[str, str]:
    speaker = character.speaker
    prose = {"description": speaker.description, "gear": character.gear, "notes": character.notes}
    for field in sheet_system(speaker.campaign.system).sheet.WORDS & character.sheet.keys():
        prose[field] = character.sheet[field]
    return prose


def save_prose(character: Character, prose: dict[str, str]) -> None:
    """`prose` has the fields that `prose_of` gives."""
    of_sheet = dict(prose)
    character.speaker.description = of_sheet.pop("description")
    character.gear, character.notes = of_sheet.pop("gear"), of_sheet.pop("notes")
    character.sheet |= of_sheet
    character.speaker.save(update_fields=["description"])
    character.save()
