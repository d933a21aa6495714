import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.porting.errors import Unreadable
from characters.porting.reading import read_characters
from characters.v5.names import ATTRIBUTES
from tests.porting.samples import (
    EVERY_JSON,
    foundry_swade,
    foundry_wod5e,
    item,
    pick,
    progeny,
    read,
    savagedus,
    weapons,
)


def test_savagedus():
    aunt = read(savagedus())
    assert aunt["traits"] == {
        "agility": "d8",
        "smarts": "d6",
        "spirit": "d6",
        "strength": "d8",
        "vigor": "d6",
        "healing": "d8+2",
        "shooting": "d6-1",
        "language_latin": "d6",
    }
    assert pick(aunt, "parry toughness pace armor_by_place") == (2, 8, 5, {"torso": 2, "arms": 2})
    assert weapons(aunt) == [("Unarmed", "fighting", "str", "", 1, 0), ("Carbine", "shooting", "2d8", "20/40/80", 3, 2)]
    assert aunt["state"] == {"wounds": 1, "fatigue": 0, "bennies": 2, "power_spent": 10}
    assert aunt["gear"].endswith("Carbine\nCoat (+2)\nHelmet (+3)\nBasket\nCandle ×3")
    assert pick(aunt, "notes description warnings") == ("Biografía: Midwife of three valleys.", "", [])


@pytest.mark.parametrize("body", ["system", "data"])
def test_foundry_works_out_the_defences(body):
    nuno = read(foundry_swade(body))
    assert pick(nuno, "parry toughness armor pace custom_skills warnings") == (6, 6, 2, 6, [], [])
    assert weapons(nuno) == [("Halberd", "fighting", "str+d10", "", 1, 1)]
    assert nuno["notes"] == "Biografía: She’s from the docks."


@pytest.mark.parametrize("number", [float, str])
def test_numbers_come_as_text_or_with_a_point(number):
    def file(number):
        return foundry_swade(
            items=[item("Rope", "gear", quantity=number(1), armor=number(0))], wounds={"value": number(2)}
        )

    assert read(file(number)) == read(file(int))


def test_foundry_defences_typed_by_hand():
    nuno = read(foundry_swade(details={}, stats={"toughness": {"value": "9(2)"}, "parry": {"value": "7"}}))
    assert pick(nuno, "parry toughness armor") == (7, 9, 2)
    assert len(nuno["warnings"]) == 2


def test_a_recent_foundry_actor():
    def effect(name, key, value, **more):
        return {"name": name, "transfer": True, "changes": [{"key": key, "mode": 2, "value": value}], **more}

    block = effect("Block", "system.stats.parry.value", "1")
    items = [
        item("Buckler", "shield", parry=1, equipStatus=2),
        item("Plate", "armor", armor=4, equipStatus=1, locations={"torso": True}),
        item("Mail", "armor", armor=3, equipStatus=3, locations={"torso": True, "legs": True}),
        item("Sling", "weapon", damage="@str+1d4x", range="4/8/16", actions={"trait": "Athletics", "dmgMod": "1"}),
        item("Shooting", "skill", die={"sides": 14}),
        item("Block", "edge") | {"effects": [block]},
        item("Brawny", "edge") | {"effects": [effect("Brawny", "system.stats.size", "1")]},
    ]
    effects = [
        block,
        effect("Slow", "system.pace", "-2", disabled=True),
        effect("Drill", "@Skill{Shooting}[system.die.modifier]", "1"),
        effect("Luck", "system.bennies.max", "1"),
        {"name": "Shaken", "statuses": ["shaken"]},
    ]
    more = {"pace": {"ground": 8}, "powerPoints": {"general": {"value": 4, "max": 15}}, "wounds": {"value": 5}}
    nuno = read(foundry_swade(items=items, effects=effects, **more))
    assert pick(nuno, "parry toughness armor_by_place pace") == (8, 9, {"torso": 4, "legs": 3}, 8)
    assert nuno["traits"]["shooting"] == "d12+2"
    assert weapons(nuno)[1] == ("Sling", "athletics", "str+d4+1", "4/8/16", 1, 0)
    assert nuno["state"] == {"shaken": True, "wounds": 3, "fatigue": 0, "bennies": 3, "power_spent": 11}
    assert "Luck: system.bennies.max 1" in nuno["notes"]
    assert nuno["warnings"][1] == "Heridas: 5 no cabe, así que queda en 3."


def test_progeny():
    begona = read(progeny(coterie="Las Hilanderas"))
    assert pick(begona, "health willpower humanity hunger rapid_reflexes") == (5, 4, 6, 0, True)
    assert begona["traits"]["animal_ken"] == 3
    assert begona["specialties"] == [{"name": "Cats", "skill": "animal_ken"}, {"name": "Lace", "skill": "craft"}]
    assert begona["disciplines"] == [{"name": "Celeridad", "dots": 2}]
    assert pick(begona["state"], "health_superficial willpower_aggravated stains") == (2, 1, 1)
    assert begona["notes"] == "Ambición: Own the theatre\ncoterie: Las Hilanderas"


def test_an_old_progeny_file():
    old = progeny(predatorType="Siren", skills={"animal_ken": 2}, maxHealth=7, humanity=0)
    del old["ephemeral"], old["skillSpecialties"], old["version"]
    begona = read(old)
    assert pick(begona, "health humanity hunger specialties") == (7, 7, 1, [])
    assert (begona["traits"]["animal_ken"], len(begona["warnings"])) == (2, 3)


def test_a_progeny_merit_keeps_what_its_player_wrote():
    haven = {"name": "Haven", "level": 2, "text": "Under the stage", "summary": "Somewhere to sleep"}
    assert read(progeny(merits=[haven]))["merits"] == "Haven (2): Under the stage · Somewhere to sleep"


def test_progeny_leaves_out_the_merits_of_a_predator_type():
    [warning] = read(progeny())["warnings"]
    assert "méritos y defectos que siempre da «Siren»" in warning
    assert read(progeny(predatorType={"name": ""}))["warnings"] == []


@pytest.mark.parametrize("stamp", [{}, {"_stats": {"systemId": "wod5e"}}])
@pytest.mark.parametrize(
    ("clicked", "wits"), [({}, 1), ({"wits": {"value": 3}}, 3), ({"composure": {"active": True}}, 1)]
)
def test_an_attribute_that_was_never_clicked_is_1(stamp, clicked, wits):
    inigo = read(foundry_wod5e(attributes=clicked, skills={}) | stamp)
    assert inigo["traits"] == dict.fromkeys(ATTRIBUTES, 1) | {"wits": wits}


def test_a_foundry_vampire():
    items = [
        item("Gangrel", "clan"),
        item("Revolver", "weapon", weaponType="ranged", weaponvalue=3),
        item("Vest", "armor", armorvalue=4),
        item("Taste for Blood", "power", discipline="sorcery", level=1, description="<p>Reads a drop.</p>"),
        item("Shunned", "feature", featuretype="flaw", points=2),
    ]
    inigo = read(foundry_wod5e(items=items, disciplines={"sorcery": {"value": 1}}))
    assert pick(inigo, "vampire clan health hunger humanity armor blood_potency") == (
        True,
        "Gangrel",
        5,
        2,
        5,
        "vest",
        2,
    )
    assert weapons(inigo) == [("Revolver", "firearm", 3, "bullet", False)]
    assert inigo["specialties"] == [{"name": "Pistols", "skill": "firearms"}]
    assert pick(inigo, "powers merits") == (
        "Taste for Blood (Hechicería de Sangre 1): Reads a drop.",
        "Shunned (Defecto 2)",
    )


@pytest.mark.parametrize("type", ["mortal", "ghoul"])
def test_the_living_have_no_hunger(type):
    mortal = read(foundry_wod5e(type))
    assert (*pick(mortal, "vampire hunger blood_potency"), mortal["state"]["hunger"]) == (False, 0, 0, 0)


@pytest.mark.parametrize(("nature", "hunger"), [("vampire", 2), ("mortal", 0)])
def test_an_spc_has_pools(nature, hunger):
    pools = {
        "standarddicepools": {"physical": {"value": 5}, "social": {"value": 3}, "mental": {"value": 2}},
        "exceptionaldicepools": {"animalken": {"value": 7}, "brawl": {"value": 0}},
    }
    guard = read(foundry_wod5e("spc", spcType=nature, **pools))
    assert guard["pools"] == {"physical": 5, "social": 3, "mental": 2, "animal_ken": 7}
    assert pick(guard, "npc health willpower hunger warnings") == (True, 5, 4, hunger, [])


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ({"name": "Remedios", "attribute_assignments": {}}, "Generic JSON"),
        ({"system": {"abilities": {"str": 9}}, "_stats": {"systemId": "dnd5e"}}, "«dnd5e»"),
        ({"name": "left-pad", "version": "1.0"}, "no es un personaje"),
        (foundry_wod5e("werewolf"), "«werewolf»"),
        (progeny(attributes={"wits": 2}), "falta «Fuerza»"),
        (progeny(skills={"brawl": 40}), "«Pelea» no puede ser «40»"),
        (progeny(humanity="mucha"), "«humanity» no puede ser «mucha»"),
        (progeny(merits=[{}] * 1001), "más de 1000"),
    ],
)
def test_refusals_name_the_cause(file, cause):
    with pytest.raises(Unreadable, match=cause):
        read(file)


@pytest.mark.parametrize("file", [savagedus(advancesCount=5), foundry_swade(advances={"value": 5})])
def test_advances_are_counted(file):
    [character] = read_characters(json.dumps(file))
    assert character.state["advances"] == 5


def test_rows_beyond_the_sheet_go_to_the_notes():
    aunt = read(savagedus(weapons=[{"name": f"Knife {number}", "damage": "Str+d4"} for number in range(41)]))
    assert (len(aunt["weapons"]), len(aunt["warnings"])) == (40, 1)
    assert "Knife 40" in aunt["notes"]


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
VALUES = SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.sampled_from(["name", "value"]), SCALARS)


@given(st.sampled_from(EVERY_JSON), VALUES, st.randoms())
def test_any_value_anywhere_gives_a_character_or_a_refusal(file, value, random):
    file = holder = copy.deepcopy(file)
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list)) or random.random() < 0.2:
            break
        holder = holder[key]
    holder[key] = value
    try:
        outcome = read(file)["name"]
    except Unreadable as refusal:
        outcome = str(refusal)
    assert outcome


@pytest.mark.parametrize(
    ("value", "mod", "die"), [("d8", -1, "d8-1"), ("d12+2", 2, "d12+2"), ("d12+2", 3, "d12+3"), ("d6 (A)", 0, "d6")]
)
def test_a_savagedus_attribute_gets_its_mod_once(value, mod, die):
    agility, *others = savagedus()["attributes"]
    aunt = read(savagedus(attributes=[agility | {"value": value, "mod": mod}, *others]))
    assert aunt["traits"]["agility"] == die


def test_savagedus_powers_are_not_weapons():
    def listed(name, damage, cost):
        profile = {"name": name, "skillName": "Focus"}
        return {"name": name, "damage": damage, "notes": f"Power, Power Points: {cost}", "profiles": [profile]}

    powers = [
        {"name": "Bolt", "customName": "Spark", "originalName": "Bolt", "damage": "2d6", "powerPoints": "1"},
        {"name": "Burst", "powerPoints": "2"},
    ]
    listing = [listed("Bolt", "2d6", 1), listed("Burst", "2d6", 2), listed("Glare", "2d4", 3)]
    aunt = read(
        savagedus(
            skills=[{"name": "Faith", "value": "d8"}],
            abs=[{"arcaneSkill": "Faith", "powers": powers}],
            weapons=[*listing, {"name": "Bolt", "uuid": "a1", "damage": "Str+d4"}],
        )
    )
    assert [pick(each, "name known trait damage cost") for each in aunt["actions"]] == [
        ("Spark", "bolt", "faith", "2d6", 1),
        ("Burst", "", "faith", "2d6", 2),
        ("Glare", "", "focus", "2d4", 3),
    ]
    assert weapons(aunt) == [("Bolt", "fighting", "str+d4", "", 1, 0)]
    assert "Burst" not in aunt["gear"]
    assert aunt["warnings"] == []
