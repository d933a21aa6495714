"""What the Vampire importers bring besides traits and tracks."""

import json

from characters.porting.reading import read_characters
from characters.v5.importers import portable
from tests.porting.samples import foundry_wod5e, item, progeny


def imported(file):
    [character] = read_characters(json.dumps(file))
    return character


def test_progeny():
    file = progeny(
        disciplines=[{"name": "Awe", "discipline": "presence", "level": 1, "summary": "Eyes, all of them"}],
        merits=[{"name": "Beautiful", "level": 2}],
        touchstones=[{"name": "Maite", "description": "Her sister", "conviction": "Keep your word"}],
        experience=15,
        ephemeral={"experienceSpent": 6},
    )
    character = imported(file)
    sheet = character.sheet
    assert [(each.known, each.discipline) for each in sheet.actions] == [("awe", sheet.disciplines[0].id)]
    assert [each.known for each in sheet.features] == ["beautiful"]
    assert sheet.powers.startswith("Awe")
    assert (sheet.predator_type, sheet.touchstones) == ("Siren", "Maite: Her sister")
    assert sheet.convictions == "Maite: Keep your word"
    assert (character.state["xp"], character.state["xp_spent"]) == (9, 6)


def test_foundry():
    file = foundry_wod5e(
        items=[item("Compel", "power", discipline="dominate", level=1), item("Alleycat", "predatorType")],
        disciplines={"dominate": {"value": 2}},
        headers={"touchstones": "<p>Maite</p>"},
        exp={"value": 4, "max": 10},
    )
    character = imported(file)
    sheet = character.sheet
    assert ([each.known for each in sheet.actions], sheet.predator_type, sheet.touchstones) == (
        ["compel"],
        "Alleycat",
        "Maite",
    )
    assert (character.state["xp"], character.state["xp_spent"]) == (4, 6)


def test_foundrys_log_of_experience():
    state = imported(foundry_wod5e(experiences=[{"value": 10}, {"value": "-3"}, {"value": "lots"}])).state
    assert (state["xp"], state["xp_spent"]) == (7, 3)


def test_experience_travels_and_conditions_do_not():
    state = portable({"xp": 4, "conditions": [{"key": "harm_compulsion"}]})
    assert state["xp"] == 4
    assert "conditions" not in state
