"""The forum's two dialogs, with no sheet behind them."""

import pytest

from rolls.dialogs.sending import InvalidForm
from tests.pages import card, dialog, words

TRAIT = {"reason": "Trepo", "die": "d8", "wild": True}
ATTACK = {"reason": "Tajo", "die": "d8", "wild": True, "difficulty": 5, "damage": "d8+d6", "toughness": 6}


def labels(fields):
    return [field.label for field in fields]


def test_the_trait_dialog_has_the_forums_fields_in_order(forum):
    form = dialog(forum.ana, "swade.trait").context["form"]
    assert labels(form.main_fields()) == ["Motivo", "Dado de rasgo", "Dado salvaje", "Modificador", "Dificultad"]
    assert (form["target"].value(), form["wild"].value()) == (4, True)


def test_the_attack_dialog_has_the_forums_fields_in_order(forum):
    form = dialog(forum.ana, "swade.attack").context["form"]
    assert labels(form.main_fields()) == [
        *("Motivo", "Objetivo", "A distancia", "Dado de ataque", "Dado salvaje", "Cadencia de fuego"),
        *("Modificadores", "Dificultad", "Dados de daño", "Dureza"),
    ]
    assert {"called_shot", "range", "recoil", "armor", "ap"} <= {field.name for field in form.folded_fields()}


def test_a_trait_card_shows_every_die_the_modifier_and_the_verdict(forum, dice):
    dice(3, 6, 4)
    text = card(forum.ana.do("swade.trait", **TRAIT, modifier="-2"))
    for part in ("Trepo", "3 d8 no cuenta", "6 salvaje", "4 salvaje", "−2 modificador", "= 8 contra 4", "1 aumento"):
        assert part in text


def test_double_ones_fail_whatever_the_bonus(forum, dice):
    dice(1, 1)
    assert "Pifia" in card(forum.ana.do("swade.trait", **TRAIT, modifier=10))


def test_one_submission_settles_hit_and_damage(forum, dice):
    dice(5, 2, 7, 3)
    assert "= 10 contra Dureza 6 Aturde y causa 1 herida" in card(forum.ana.do("swade.attack", **ATTACK))


@pytest.mark.parametrize(
    ("field", "spellings", "read"),
    [
        ("die", ["d8", "D8", "1d8", "8", " d 8 "], {"die": "d8"}),
        ("die", ["d12+2", "d12 + 2"], {"die": "d12+2"}),
        ("die", ["d4-2"], {"die": "unskilled"}),
        ("modifier", [""], {"modifier": 0}),
        ("modifier", ["2", "+2", "+ 2"], {"modifier": 2}),
        ("modifier", ["-2", "−2", "–2", "-3+1"], {"modifier": -2}),
        ("damage", ["d8+d6", "1D8 + 1D6"], {"damage": "d8+d6"}),
        ("damage", ["2d6!"], {"damage": "2d6"}),
        ("damage", ["d12+2+d4"], {"damage": "d12+d4+2"}),
        ("toughness", ["8 (2)", "8(2)"], {"toughness": 8, "armor": 2}),
    ],
)
def test_ordinary_spellings_read_alike(forum, field, spellings, read):
    for spelling in spellings:
        assert read.items() <= forum.ana.do("swade.attack", **ATTACK | {field: spelling}).input.items()


@pytest.mark.parametrize("damage", ["FUE+d6", "Fuerza + d6", "Str+d6", "@str+d6", "FUE+d10"])
def test_with_a_sheet_strength_is_read_and_caps_the_weapons_die(savage, damage):
    assert savage.ana.do("swade.attack", **ATTACK | {"damage": damage}).input["damage"] == "2d6"


def test_wrong_input_is_refused_on_its_own_field(forum):
    wrong = {
        "reason": ["", "x" * 301],
        "die": ["", "d7", "espada"],
        "modifier": ["31", "dos"],
        "rate_of_fire": ["0", "7"],
        "difficulty": ["0"],
        "damage": ["101d6", "d1", "d1001", "FUE+d6", "d6+" * 70 + "1"],
        "toughness": ["2 (4)", "dura"],
        "armor": ["7"],
        "called_penalty": ["-2"],
    }
    for field, values in wrong.items():
        for value in values:
            with pytest.raises(InvalidForm) as refused:
                forum.ana.do("swade.attack", **ATTACK | {field: value})
            assert list(refused.value.form.errors) == [field], value
    assert not forum.campaign.entries.filter(is_roll=True)


def test_two_dice_in_the_trait_field_point_to_the_wild_die_and_nothing_typed_is_lost(forum):
    response = forum.ana.send("swade.trait", **TRAIT | {"die": "d8+d6"})
    assert response.status_code == 422
    assert "salvaje" in response.context["form"].errors["die"][0].lower()
    assert 'value="d8+d6"' in response.text
    assert 'value="Trepo"' in response.text


@pytest.mark.parametrize(("visibility", "readers"), [("open", "gm ana bruno"), ("private", "gm ana"), ("blind", "gm")])
@pytest.mark.parametrize(("move", "fields"), [("swade.trait", TRAIT), ("swade.attack", ATTACK)])
def test_a_roll_reaches_only_its_audience(forum, move, fields, visibility, readers):
    forum.ana.do(move, **fields, visibility=visibility)
    assert [who for who in ("gm", "ana", "bruno") if fields["reason"] in getattr(forum, who).page()] == readers.split()


def test_the_dialog_names_those_who_will_see_a_whispered_roll(forum):
    assert "Irene, Tomás y el director" in words(
        dialog(forum.ana, "swade.trait", audience="chosen", to=forum.tomas).text
    )
