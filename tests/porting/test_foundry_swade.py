"""What Foundry works out from an actor's effects and weapons as it runs."""

import json

import pytest

from characters.porting.reading import read_characters
from tests.porting.samples import foundry_swade, item, pick, read, weapons

CONDITIONAL = {"system": {"conditionalEffect": True}}


def effect(name, changes, **more):
    rows = [{"key": key, "mode": 2, "value": str(value)} for key, value in changes.items()]
    return {"name": name, "transfer": True, "changes": rows, **more}


def edge(name, changes, **more):
    return item(name, "edge") | {"effects": [effect(name, changes, **more)]}


def skill(name, sides):
    return item(name, "skill", die={"sides": sides})


def features(character):
    return [(each["name"], [tuple(bonus.values()) for bonus in each["bonuses"]]) for each in character["features"]]


def sheet_of(file):
    [character] = read_characters(json.dumps(file))
    return character.sheet


@pytest.mark.parametrize("mark", [CONDITIONAL, {"flags": {"swade": {"conditionalEffect": True}}}])
def test_a_conditional_effect_is_a_feature_to_tick(mark):
    changes = {"system.attributes.spirit.die.modifier": 2, "@Skill{Taunt}[system.die.modifier]": -1}
    nuno = read(foundry_swade(items=[skill("Taunt", 6), edge("At sea", changes, **mark)]))
    assert pick(nuno["traits"], "spirit taunt") == ("d6", "d6")
    assert features(nuno) == [("At sea", [("spirit", 2, True), ("taunt", -1, True)])]
    assert nuno["warnings"] == []


def test_the_latest_files_keep_the_changes_under_system():
    changes = [{"key": "system.stats.globalMods.damage", "type": "add", "value": 2}]
    nuno = read(foundry_swade(effects=[{"name": "Grudge", "system": {"conditionalEffect": True, "changes": changes}}]))
    assert features(nuno) == [("Grudge", [("all_damage", 2, True)])]


def test_an_effect_finds_a_skill_of_ones_own_by_its_id():
    knots = skill("Knots", 6) | {"_id": "Xy12"}
    sheet = sheet_of(
        foundry_swade(items=[knots, edge("Dry rope", {"@Skill{Xy12}[system.die.modifier]": 1}, **CONDITIONAL)])
    )
    assert sheet.features[0].bonuses[0].to == sheet.custom_skills[0].id


def test_an_edge_that_is_known_by_name_counts_once():
    items = [
        edge("Brave", {"system.attributes.spirit.die.modifier": 2}, **CONDITIONAL),
        edge("Undead", {"system.attributes.spirit.unShakeBonus": 2}),
    ]
    assert features(read(foundry_swade(items=items))) == [
        ("Brave", [("spirit", 2, True)]),
        ("Undead", [("recover", 2, False), ("wound_penalty", 1, False), ("no_vitals", 1, False)]),
    ]


@pytest.mark.parametrize("mark", [CONDITIONAL, {"statuses": ["prone"]}, {"duration": {"rounds": 5}}])
def test_a_defence_that_is_not_for_good_goes_to_the_notes(mark):
    nuno = read(foundry_swade(effects=[effect("Down", {"system.stats.parry.value": -2}, **mark)]))
    assert (nuno["parry"], nuno["features"], len(nuno["warnings"])) == (6, [], 1)
    assert "Down: system.stats.parry.value -2" in nuno["notes"]


def test_no_die_goes_below_d4():
    changes = {"@Skill{Taunt}[system.die.sides]": -2, "system.attributes.vigor.die.sides": -4}
    nuno = read(foundry_swade(items=[skill("Taunt", 4), edge("Worn out", changes)]))
    assert pick(nuno["traits"], "taunt vigor") == ("d4", "d4")


@pytest.mark.parametrize(
    ("name", "fields", "ways"),
    [
        ("Pike", {"range": "2"}, [("fighting", "")]),
        ("Pike", {"range": "Reach 1"}, [("fighting", "")]),
        ("Pike", {"range": "6", "rangeType": 0}, [("fighting", "")]),
        ("Dirk", {"range": "3/6/12"}, [("fighting", ""), ("athletics", "3/6/12")]),
        ("Dirk", {"range": "3/6/12", "actions": {"trait": "Fighting"}}, [("fighting", ""), ("athletics", "3/6/12")]),
        ("Throwing axe", {"range": "3/6/12", "rangeType": 2}, [("fighting", ""), ("athletics", "3/6/12")]),
        ("Dart", {"range": "3/6/12", "rangeType": 1}, [("athletics", "3/6/12")]),
        ("Longbow", {"range": "15/30/60"}, [("shooting", "15/30/60")]),
    ],
)
def test_how_a_weapon_is_used(name, fields, ways):
    nuno = read(foundry_swade(items=[item(name, "weapon", damage="@str+d4", **fields)]))
    assert [(each[1], each[3]) for each in weapons(nuno)[1:]] == ways
    assert nuno["warnings"] == []


@pytest.mark.parametrize("fields", [{"range": "Cone"}, {"actions": {"trait": "Weird Science"}}])
def test_a_skill_that_had_to_be_guessed_is_pointed_out(fields):
    nuno = read(foundry_swade(items=[item("Bellows", "weapon", damage="3d6", **fields)]))
    assert nuno["warnings"] == ["«Bellows» se tira aquí con Pelear. Comprueba que debe ser así."]


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"severity": "major", "major": False}, "Wanted (Mayor)"),
        ({"severity": "either", "major": True}, "Wanted (Mayor)"),
        ({"severity": "minor", "major": True}, "Wanted"),
    ],
)
def test_a_hindrances_severity(fields, line):
    assert read(foundry_swade(items=[item("Wanted", "hindrance", **fields)]))["hindrances"] == line


@pytest.mark.parametrize(("status", "parry_bonus"), [(4, 2), (1, 0)])
def test_a_trademark_weapon(status, parry_bonus):
    sheet = sheet_of(foundry_swade(items=[item("Sabre", "weapon", damage="@str+d6", trademark=2, equipStatus=status)]))
    [trademark] = sheet.features
    assert [(bonus.to, bonus.value) for bonus in trademark.bonuses] == [("attacks", 2)]
    assert (trademark.only, sheet.parry_bonus) == (sheet.weapons[1].id, parry_bonus)


@pytest.mark.parametrize(
    ("edges", "flags", "parry"),
    [
        ([], {}, 6),
        ([], {"swade": {"ambidextrous": True}}, 7),
        ([item("Ambidextrous", "edge")], {}, 7),
        ([edge("Either hand", {"flags.swade.ambidextrous": "true"})], {}, 7),
    ],
)
def test_an_off_hand_weapon_parries_only_for_the_ambidextrous(edges, flags, parry):
    dagger = item("Main gauche", "weapon", damage="@str+d4", parry=1, equipStatus=2)
    assert pick(read(foundry_swade(items=[dagger, *edges]) | {"flags": flags}), "parry warnings") == (parry, [])


def test_a_power_with_damage_is_an_action():
    bolt = item("Bolt", "power", damage="2d6", pp=1, ap=2, actions={"trait": "Psionics"})
    nuno = read(foundry_swade(items=[bolt, skill("Psionics", 8)]))
    assert [pick(each, "name trait damage ap cost") for each in nuno["actions"]] == [("Bolt", "psionics", "2d6", 2, 1)]


def test_a_dry_run_names_the_row_that_a_feature_is_for():
    nuno = read(foundry_swade(items=[item("Sabre", "weapon", damage="@str+d6", trademark=1)]))
    assert nuno["features"][0]["only"] == "Sabre"
