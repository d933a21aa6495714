import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import CODES, RuleError
from rules.notation import UNSKILLED, Die, parse_damage, parse_die, parse_free, parse_modifier, parse_toughness
from rules.text import fold
from tests.rules.helpers import refused, seeded

PARSERS = (parse_die, parse_modifier, parse_toughness, parse_damage, parse_free)
SPELLINGS = [
    (parse_die, "d8", ["D8", "1d8", "8", " d 8 ", "ｄ８", "d\u00a08", "d8!", "d8+0"]),
    (parse_die, "d12+2", ["d12 + 2", "1D12＋2"]),
    (parse_die, "d6-1", ["d6−1", "d6 – 1", "d6+-1"]),
    (parse_die, "unskilled", ["d4-2", "Unskilled", "sin entrenar"]),
    (parse_modifier, "0", ["", "  ", "+0"]),
    (parse_modifier, "2", ["+2", "+ 2", "２", "\u200b2"]),
    (parse_modifier, "-2", ["−2", "–2", "- 2", "-3+1", "+-2", "+ −2", "1+-3"]),
    (parse_damage, "d8+d6", ["1D8 + 1D6"]),
    (parse_damage, "2d6-1", ["2d6! − 1", "d6+d6-1", "-1+2d6"]),
    (parse_damage, "d6-1", ["1d6 + -1"]),
    (parse_free, "d20-5", ["1d20+-5", "1d20 + –5"]),
    (parse_free, "d20-d4", ["1d20+-1d4"]),
    (parse_damage, "d12+d4+2", ["d12+2+d4"]),
    (parse_damage, "str+d6", ["FUE+d6", "Fuerza + d6", "Str+d6", "@str+d6", "d6+strength"]),
    (parse_damage, "5", ["2+3"]),
    (parse_free, "d100", ["d%", "1D100"]),
    (parse_free, "4d6kh3-2", ["4D6 KH3 − 2"]),
    (parse_free, "2d20kl1", ["2d20kl"]),
    (parse_free, "-d4+7d10!>=6", ["-1d4 + 7d10! ≥ 6"]),
]
MISTAKES = [
    (parse_die, "bad_die", ["", "d7", "d20", "2d8", "1 2", "d1 2", "d1²", "d8+"]),
    (parse_die, "wild_die_in_trait", ["d8+d6", "1D8 + 1D6", "d12+2+d6"]),
    (parse_modifier, "bad_modifier", ["1 2", "1\u00a02", "+", "--2", "+--2", "+-", "2-", "1.5", "1,5", "dos", "1_0"]),
    (parse_modifier, "out_of_range", ["31", "-20-20"]),
    (parse_toughness, "bad_toughness", ["", "8 2", "8(2", "-1", "8+2"]),
    (parse_toughness, "armor_above_toughness", ["2 (8)"]),
    (parse_damage, "bad_damage", ["", "d8-d6", "d8 d6", "2d6 1", "0d6", "str+str", "-str", "2d6kh1"]),
    (parse_damage, "bad_sides", ["d1", "d1001"]),
    (parse_damage, "too_many_dice", ["101d6", "60d6+60d8", "9" * 100 + "d6"]),
    (parse_free, "bad_expression", ["", "5", "d", "0d6", "2d6*2", "d6+", "1 0d6", "d6>5"]),
    (parse_free, "bad_sides", ["d1!", "d0", "d1001"]),
    (parse_free, "out_of_range", ["2d6kh3", "2d6kl0"]),
    (parse_free, "too_many_dice", ["50d6+51d6"]),
    (parse_free, "too_long", ["d6" + "+1" * 100, "+".join(["d%"] * 60)]),
]


@pytest.mark.parametrize(
    ("parse", "clean", "text"), [(parse, clean, text) for parse, clean, texts in SPELLINGS for text in [clean, *texts]]
)
def test_ordinary_spellings_read_as_the_clean_one(parse, clean, text):
    assert str(parse(text)) == clean


@pytest.mark.parametrize(
    ("parse", "code", "text"), [(parse, code, text) for parse, code, texts in MISTAKES for text in texts]
)
def test_a_mistake_is_named(parse, code, text):
    with refused(code):
        parse(text)


@pytest.mark.parametrize(("text", "parts"), [("8", (8, 0)), ("8 (2)", (8, 2)), ("8(2)", (8, 2)), ("８（２）", (8, 2))])
def test_toughness_includes_its_armor(text, parts):
    assert parse_toughness(text) == parts


def test_unskilled_is_a_d4_less_2():
    assert parse_die("d4-2") is UNSKILLED


@pytest.mark.parametrize(
    ("die", "steps", "lowered"),
    [("d12+2", 1, "d12+1"), ("d12+1", 1, "d12"), ("d12+1", 3, "d8"), ("d8+2", 1, "d6+2"), ("d6", 4, "d4")],
)
def test_a_die_steps_down(die, steps, lowered):
    assert str(parse_die(die).lowered(steps)) == lowered


@pytest.mark.parametrize(
    ("weapon", "strength", "damage"),
    [
        ("str+d6", Die(8), "d8+d6"),
        ("str+d10", Die(6), "2d6"),
        ("str+d8+1", Die(12, 2), "d12+d8+3"),
        ("str", Die(4), "d4"),
        ("2d10", Die(4), "2d10"),
    ],
)
def test_wielding_a_weapon(weapon, strength, damage):
    assert str(parse_damage(weapon).wielded(strength)) == damage


def test_folding_drops_case_accents_and_extra_spaces():
    assert fold("  Manipulación\u00a0 +\tESPÍRITU ") == "manipulacion + espiritu"


PIECES = ["d", "1", "6", "8", "12", "+", "-", " ", "!", "kh", ">=", "%", "(", ")", "str", "٣"]


@pytest.mark.parametrize("parse", PARSERS)
@seeded
@given(text=st.text() | st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_is_read_or_refused(parse, text):
    try:
        parsed = parse(text)
    except RuleError as error:
        code, params = error.code, error.params
    else:
        assert parse is parse_toughness or parse(str(parsed)) == parsed
        return
    assert set(params) == set(CODES[code])
