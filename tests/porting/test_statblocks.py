import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.porting.errors import Unreadable
from tests.porting.samples import BANDIT, BOAR, pick, read, read_all, weapons

NUMBERS = "traits pace parry toughness armor size wild_card"


def test_a_spanish_block():
    bandit = read(BANDIT)
    assert bandit["traits"] == {
        "agility": "d10",
        "smarts": "d6",
        "spirit": "d8",
        "strength": "d6",
        "vigor": "d8",
        "athletics": "d6",
        "riding": "d8",
        "common_knowledge": "d4",
        "shooting": "d10",
        "idioma_frances": "d4",
        "notice": "d6",
        "fighting": "d8",
        "persuasion": "d6",
        "stealth": "d8",
        "battle": "d6-1",
    }
    assert pick(bandit, "name wild_card pace parry toughness armor") == ("Inés “la Zurda”", True, 6, 6, 7, 1)
    assert weapons(bandit) == [
        ("Trabuco", "shooting", "2d8", "10/20/40", 1, 2),
        ("navaja", "fighting", "str+d4", "", 1, 0),
        ("Coz", "fighting", "str+d6", "", 1, 0),
    ]
    assert pick(bandit, "hindrances action_cards warnings") == ("Buscada (mayor, en Jaén)\nLeal", 2, [])
    assert "bota de vino" in bandit["gear"]
    assert "Despeñaperros" in bandit["notes"]


def test_an_animal():
    boar = read(BOAR)
    assert (boar["traits"]["smarts"], boar["traits"]["strength"]) == ("d4", "d12+2")
    assert pick(boar, "wild_card size toughness edges warnings") == (False, 2, 11, "", [])
    assert boar["armor_by_place"] == {"torso": 2, "head": 2, "arms": 2, "legs": 2}
    assert weapons(boar) == [("Tusks", "fighting", "str+d6", "", 1, 1)]


def wrapped(width):
    def wrap(text):
        name, rest = text.split("\n", 1)
        return f"{name}\n{textwrap.fill(rest, width, break_long_words=False)}"

    return wrap


@pytest.mark.parametrize("block", [BANDIT, BOAR], ids=["es", "en"])
@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        str.lower,
        *map(wrapped, (12, 23, 37, 2000)),
        lambda text: "\n\nBestiario de la campaña\n\n" + text,
        lambda text: "Chapter 3: Foes\n" + text,
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("•", "\uf0b7"),
        lambda text: text.replace("•", "-"),
        lambda text: text.replace("•", ""),
        lambda text: text.replace("Toughness", "Tough-\nness").replace("Disparar", "Dispa-\nrar"),
        lambda text: text.replace("Skills:", "**Skills:**").replace("Atributos:", "[b]Atributos[/b]:"),
        lambda text: text.replace("Skills:", "Skills").replace(
            "Pace: 7; Parry: 6; Toughness:", "Pace 7, Parry 6, Toughness"
        ),
    ],
)
def test_the_layout_changes_nothing(block, retype):
    clean, retyped = read(block), read(retype(block))
    assert pick(retyped, NUMBERS) == pick(clean, NUMBERS)
    assert retyped["name"].lower() == clean["name"].lower()
    assert [weapon[1:] for weapon in weapons(retyped)] == [weapon[1:] for weapon in weapons(clean)]


def test_sections_come_in_any_order():
    name, _description, attributes, skills, defences, *rest = BOAR.splitlines()
    shuffled = "\n".join([name, defences, *rest, skills, attributes])
    assert [pick(each, NUMBERS) for each in read_all(f"{BANDIT}\n{shuffled}\n\n{BOAR}")][1:] == [
        pick(read(BOAR), NUMBERS)
    ] * 2


def test_several_blocks_are_what_each_is_alone():
    assert read_all(f"{BOAR}\n{BANDIT}\n\n{BOAR}") == [read(BOAR), read(BANDIT), read(BOAR)]


def test_with_no_blank_line_between_blocks_the_name_is_a_guess():
    boar, bandit = read_all(BOAR + BANDIT)
    assert boar == read(BOAR)
    assert bandit == read(BANDIT) | {"warnings": ["Se ha tomado «Inés “la Zurda”» como nombre. Comprueba que lo es."]}


def test_a_printed_number_wins_with_a_warning():
    boar = read(BOAR.replace("Parry: 6", "Parry: 8 or 9 (charging)"))
    assert boar["parry"] == 8
    assert "Parada: 8 or 9 (charging)" in boar["notes"]
    assert "Parada figura como 8, y así se queda. Por sus dados sería 6." in boar["warnings"]


@pytest.mark.parametrize(
    ("gear", "expected"),
    [
        ("Colt (.45) (12/24/48, 2d6+1, AP 1)", [("Colt (.45)", "shooting", "2d6+1", "12/24/48", 1, 1)]),
        ("Shotgun (Range 12/24/48, Damage 1–3d6, RoF 1-2)", [("Shotgun", "shooting", "3d6", "12/24/48", 2, 0)]),
        ("2 grenades (Range 5/10/20, Damage 3d6, MBT)", [("2 grenades", "athletics", "3d6", "5/10/20", 1, 0)]),
        ("maul (Min Str d10, Str + d10, Parry: -1)", [("maul", "fighting", "str+d10", "", 1, 0)]),
        (
            "axe (Str+d6) and whip (Str)",
            [("axe", "fighting", "str+d6", "", 1, 0), ("whip", "fighting", "str", "", 1, 0)],
        ),
        (
            "spear (Str+d6, Range 3/6/12)",
            [("spear", "fighting", "str+d6", "", 1, 0), ("spear (al lanzar)", "athletics", "str+d6", "3/6/12", 1, 0)],
        ),
        ("potion (heals 2d6 days of hunger)", []),
    ],
)
def test_weapons_in_the_gear(gear, expected):
    boar = read(BOAR.replace("Edges: —", f"Gear: {gear}"))
    assert weapons(boar)[:-1] == expected
    assert boar["gear"] == gear


def test_what_is_not_understood_is_kept_and_pointed_out():
    boar = read(BOAR.replace("Notice d6", "Notice d7, Rooting"))
    assert "notice" not in boar["traits"]
    assert boar["notes"].endswith("Notice: d7\nRooting")
    assert len(boar["warnings"]) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOAR[: BOAR.index("Vigor")], "Marsh Boar: La ficha está incompleta: falta «Vigor»"),
        (BOAR[: BOAR.index("Notice")], "cortado"),
        (BANDIT[: BANDIT.index("CdF")], "cortado"),
        (BOAR.replace("Spirit d8", "Spirit d9"), "«Espíritu» no puede ser «d9»"),
        (BOAR.replace("Pace: 7", "Pace: 700"), "«Paso» no puede ser «700»"),
        (BOAR.replace("11 (2)", "2 (4)"), "armadura"),
        ("pace " * 400_000, "200000 caracteres"),
        (BOAR * 51, "50 personajes"),
        (BOAR + "grunt " * 10_000, "50000 caracteres"),
        ("Goblin\nArmor Class 15\nHit Points 7 (2d6)", "Atributos: Agilidad d6"),
    ],
    ids=lambda value: value[-20:],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_all(text)


WORDS = st.sampled_from([*BANDIT.split(), *BOAR.split(), "\n", "\n\n", "(", ")", "d0", "d99999", "-", "9" * 30])
NOISE = st.lists(WORDS | st.text(max_size=5), max_size=12).map(" ".join)


@given(
    st.sampled_from([BANDIT, BOAR + BANDIT, ""]), st.lists(st.tuples(st.integers(0, 900), st.integers(0, 40), NOISE))
)
def test_any_text_gives_characters_or_a_refusal(text, edits):
    for at, length, noise in edits:
        text = text[:at] + noise + text[at + length :]
    try:
        outcome = [each["name"] for each in read_all(text)]
    except Unreadable as refusal:
        outcome = [str(refusal)]
    assert outcome
    assert all(outcome)
