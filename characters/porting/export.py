"""Cubilete's own character file. People keep these, so every version ever written must stay readable."""

from characters.models import Character

FORMAT, VERSION = "cubilete-character", 1


def export_character(character: Character) -> dict[str, object]:
    """It holds the sheet and the private notes: it is only for those who control the character."""
    speaker = character.speaker
    return {
        "format": FORMAT,
        "version": VERSION,
        "system": speaker.campaign.system,
        "name": speaker.name,
        "npc": not speaker.is_pc,
        "description": speaker.description,
        "gear": character.gear,
        "notes": character.notes,
        "secret_defences": character.secret_defences,
        "sheet": character.sheet,
        "state": character.state,
    }
