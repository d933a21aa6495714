"""Stat blocks as sites and forums write them, with headings and names that no book has."""

import pytest

from tests.porting.samples import BOAR, pick, read, read_all, weapons

TRAITS = "Attributes: Agility d8, Smarts d6, Spirit d6, Strength d6, Vigor d6\nSkills: Fighting d6, Stealth d8"
ROW = "Pace: 6; Parry: 5; Toughness: 5"


def block(rest="", *, head="Mirta", row=ROW):
    return f"{head}\n{TRAITS}\n{row}\n{rest}"


def arms(character):
    return [(weapon[0], weapon[2]) for weapon in weapons(character)]


@pytest.mark.parametrize(
    ("row", "numbers"),
    [
        ("Pace: 6; Running Die: d8; Parry: 5; Toughness: 7; Size: Normal (2)", (6, 5, 7, 2)),
        ("Pace: 5; Parry: 5; Toughness: 4; Size -1", (5, 5, 4, -1)),
        ("Paso: 6; Dado de carrera: d6; Tamaño: +1; Parada: 5; Dureza: 6", (6, 5, 6, 1)),
        ("Derived: Pace 8, Parry 5, Toughness 5", (8, 5, 5, 0)),
        ("Valores derivados: Paso: 8 / Parada: 5 / Dureza: 5", (8, 5, 5, 0)),
    ],
)
def test_the_row_of_numbers(row, numbers):
    assert pick(read(block(row=row)), "pace parry toughness size warnings") == (*numbers, [])


@pytest.mark.parametrize(
    ("written", "armor"),
    [("7(2/1)", 2), ("7 (2, 4 on the head)", 2), ("7 (2 - mail)", 2), ("7 (5 without armor)", 2), ("7 (9 vs fire)", 0)],
)
def test_armor_with_more_in_its_bracket(written, armor):
    mirta = read(block(row=f"Pace: 6; Parry: 5; Toughness: {written}"))
    assert pick(mirta, "toughness armor") == (7, armor)
    assert written in mirta["warnings"][0]


def test_a_height_is_no_size():
    assert pick(read(block("Size: 6' tall")), "size notes") == (0, "Size: 6' tall")


@pytest.mark.parametrize(
    ("section", "field", "kept"),
    [
        ("Edges: Quick\n", "edges", "Quick"),
        ("Edges: Quick. ", "edges", "Quick"),
        ("Gear: Rope\n", "gear", "Rope"),
        ("Hindrances: Loyal\n", "hindrances", "Loyal"),
        ("Special Abilities:\n• Keen nose: She smells rain.\n", "powers", "Keen nose: She smells rain."),
        ("Attacks: Kick: Str+d4\n", "powers", "Kick: Str+d4"),
        ("", "edges", ""),
    ],
)
def test_an_unknown_heading_ends_the_section_before_it(section, field, kept):
    mirta = read(block(f"{section}Usual haunts: Docks, dice den (d8)"))
    assert pick(mirta, f"{field} notes") == (kept, "Usual haunts: Docks, dice den (d8)")
    [warning] = mirta["warnings"]
    assert "Usual haunts" in warning


def test_a_paragraph_below_a_list_is_no_part_of_it():
    mirta = read(block("Edges: Quick\n\nShe owes money, and hides."))
    assert (*pick(mirta, "edges notes"), len(mirta["warnings"])) == ("Quick", "She owes money, and hides.", 1)


@pytest.mark.parametrize(
    "rest",
    [
        "Edges: Quick\nArmor: Oilskin (Armor 1)\nSpells: Mist, Mend\nAttacks: Elbow: Str+d4",
        "Ventajas: Quick\nArmadura: Oilskin (Armor 1)\nHechizos: Mist, Mend\nAtaques: Elbow: Str+d4",
        "Combat Edges: Quick\nBody Armor: Oilskin (Armor 1)\nArcane Powers:\nMist\nMend\nMelee Attacks: Elbow: Str+d4",
    ],
)
def test_other_names_for_the_sections(rest):
    mirta = read(block(rest, row="Pace: 6; Parry: 5; Toughness: 6 (1)"))
    assert pick(mirta, "edges gear powers") == ("Quick", "Oilskin (Armor 1)", "Mist\nMend\nElbow: Str+d4")
    assert (arms(mirta), mirta["warnings"]) == ([("Elbow", "str+d4")], [])


@pytest.mark.parametrize(
    "rest",
    [
        "Attacks: Bite: Str+d4, Tail: Str+d6",
        "Attacks: Bite (Str+d4), Tail (Str+d6)",
        "Attacks:\nBite: Str+d4\nTail: Str+d6",
        "Special Abilities:\n• Bite -- Str+d4\n• Gift - Strength: She is strong.\nTail: Str+d6",
    ],
)
def test_ways_to_list_attacks(rest):
    assert arms(read(block(rest))) == [("Bite", "str+d4"), ("Tail", "str+d6")]


@pytest.mark.parametrize("bullet", ["• ", ""])
def test_an_ability_may_be_called_like_a_heading(bullet):
    lines = ["Armor: +2", "Size: 1", "Natural Weapons: Str+d6", "Swimmer: Pace 9"]
    rest = "Special Abilities:" + "".join(f"\n{bullet}{line}" for line in lines)
    mirta = read(block(rest, row="Pace: 6; Parry: 5; Toughness: 8 (2)"))
    assert pick(mirta, "powers size pace warnings") == ("\n".join(lines), 1, 6, [])
    assert arms(mirta) == [("Natural Weapons", "str+d6")]


def test_labels_within_a_list_are_not_headings():
    text = block("Edges:\nQuick: Redraws, if low.\nBrave: Fears little.").replace("Fighting d6, ", "\nFighting: d6\n")
    mirta = read(text)
    assert pick(mirta, "edges warnings") == ("Quick: Redraws, if low.\nBrave: Fears little.", [])
    assert pick(mirta["traits"], "fighting stealth") == ("d6", "d8")


@pytest.mark.parametrize("line", ["Language: Cant (native, d8)", "Tongues: Cant (native, d8)"])
def test_a_language_is_no_weapon(line):
    assert pick(read(block(f"Gear: Rope\n{line}\nCurrent Wealth: $3")), "gear weapons") == ("Rope", [])


@pytest.mark.parametrize(
    ("line", "name", "warnings"),
    [
        ("Weapons: Sword, Short (Range Melee, Damage Str+d6)", "Sword, Short", 0),
        ("Equipo: cuerda, maza, pesada (FUE+d6)", "maza, pesada", 0),
        ("Equipo: remo, bichero, etc. (FUE+d6)", "remo, bichero, etc.", 0),
        ("Weapons: Sword, Cane (Str+d6)", "Sword, Cane", 1),
        ("Weapons: Net; Sword (Str+d6)", "Sword", 0),
        ("Gear: rope, lamp, sword (Str+d6)", "sword", 0),
    ],
)
def test_a_comma_in_a_weapons_name(line, name, warnings):
    mirta = read(block(line))
    assert (arms(mirta), len(mirta["warnings"])) == ([(name, "str+d6")], warnings)


@pytest.mark.parametrize(
    "head",
    [
        "She steals from the tide\n\nName: Mirta Sol Race: Human",
        "Nombre: Mirta Sol\nOficio: Raquera",
        "Mirta Sol\n\n    Seasoned Female Elf, Wrecker\n",
        "Mirta Sol\n\nHumana, Veterana\n",
    ],
)
def test_the_name_is_not_the_rank_or_the_motto(head):
    mirta = read(block(head=head))
    assert mirta["name"] == "Mirta Sol"
    assert not any("como nombre" in warning for warning in mirta["warnings"])
    assert [each["name"] for each in read_all(f"{BOAR}\n{block(head=head)}")] == ["Marsh Boar", "Mirta Sol"]


def test_a_name_may_start_with_a_rank():
    assert read(block(head="Foes\n\nVeteran Wrecker"))["name"] == "Veteran Wrecker"


@pytest.mark.parametrize("heading", ["Powers (15 PP)", "Spells (Power Points: 15)", "Poderes (15 puntos de poder)"])
def test_power_points_in_the_heading_of_the_powers(heading):
    mirta = read(block(f"Edges: Quick\n{heading}: Mist, Mend"))
    assert pick(mirta, "edges powers power_points warnings") == ("Quick", "Mist\nMend", 15, [])


@pytest.mark.parametrize(
    ("line", "gear", "notes"),
    [("Gear (on the mule): Rope", "Rope", "Gear (on the mule)"), ("Contacts (2): Odo", "", "Contacts (2): Odo")],
)
def test_a_heading_with_a_remark_ends_the_section_before_it(line, gear, notes):
    mirta = read(block(f"Edges: Quick\n{line}"))
    assert (*pick(mirta, "edges gear notes"), len(mirta["warnings"])) == ("Quick", gear, notes, 1)


def test_brackets_before_a_colon_may_belong_to_a_thing_or_an_ability():
    abilities = "Weakness (Fire): It burns.\nClaws (x2): Str+d4"
    mirta = read(block(f"Gear: Rope\nSword (Str+d6): Her father's\nSpecial Abilities:\n{abilities}"))
    assert pick(mirta, "powers warnings") == (abilities, [])
    assert [damage for _name, damage in arms(mirta)] == ["str+d6", "str+d4"]


@pytest.mark.parametrize("written", ["2 AP", "2 PA, Alcance 1", "AP +2", "Armor Piercing 2", "Penetración 2"])
def test_ways_to_write_armor_piercing(written):
    [pick_axe] = read(block(f"Gear: Pick (Str+d6+1, {written})"))["weapons"]
    assert pick(pick_axe, "damage ap") == ("str+d6+1", 2)


def test_dice_alone_in_a_bracket_may_be_no_weapon():
    [warning] = read(block("Gear: Healing potion (2d6), club (Str+d4), sling (4/8/16, 2d4)"))["warnings"]
    assert "Healing potion" in warning
