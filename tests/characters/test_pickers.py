"""Dice and dots are tapped, and whatever has no button of its own is typed."""

import re

import pytest

from characters.models import Character
from characters.services import edit_sheet
from tests.forms import open_form, submit
from tests.pages import words


def sheet(party):
    return Character.objects.get(pk=party.irene.pk).sheet


def section(party, key="traits"):
    return f"{party.irene.get_absolute_url()}sheet/{key}/"


def typed(name, text):
    return {name: "other", f"{name}-other": text}


@pytest.mark.parametrize(
    ("fields", "trait", "die"),
    [
        ({"fighting": "d10", "fighting-other": "d12+2"}, "fighting", "d10"),
        ({"fighting": ""}, "fighting", None),
        (typed("fighting", "D12 + 2"), "fighting", "d12+2"),
        (typed("fighting", "d4-2"), "fighting", None),
        (typed("smarts", "d4-2"), "smarts", "unskilled"),
        ({"fighting": "d6-1"}, "fighting", "d6-1"),
    ],
)
def test_a_die_is_tapped_or_typed(savage, fields, trait, die):
    submit(savage.ana, section(savage), **fields)
    assert sheet(savage)["traits"].get(trait) == die


@pytest.mark.parametrize(
    ("fields", "trait", "dots"),
    [({"occult": "4"}, "occult", 4), ({"wits": ""}, "wits", 0), (typed("wits", "8"), "wits", 8)],
)
def test_dots_are_tapped_or_typed(vampire, fields, trait, dots):
    submit(vampire.ana, section(vampire), **fields)
    assert sheet(vampire)["traits"][trait] == dots


@pytest.mark.parametrize(
    ("game", "odd", "tapped"),
    [
        ("savage", {"strength": "d12+2", "smarts": "unskilled", "riding": "unskilled", "notice": "d6-1"}, "d8"),
        ("vampire", {"strength": 9, "wits": 0, "brawl": 0, "occult": 10}, 3),
    ],
)
def test_odd_and_missing_traits_outlast_an_edit_of_another(request, game, odd, tapped):
    party = request.getfixturevalue(game)
    edit_sheet(seat=party.gm.seat, character=party.irene, changes={"traits": odd})
    submit(party.ana, section(party), stealth=tapped)
    assert sheet(party)["traits"] == odd | {"stealth": tapped}


def test_a_typed_die_that_was_left_alone_gives_way_to_a_newer_one(savage):
    submit(savage.gm, section(savage), strength="d12+2")
    older = open_form(savage.ana, section(savage))
    submit(savage.gm, section(savage), strength="d12+3")
    assert older.send(notice="d10").status_code == 302
    assert sheet(savage)["traits"]["strength"] == "d12+3"


def test_a_discipline_keeps_no_dots(vampire):
    submit(vampire.ana, section(vampire, "disciplines"), **{"disciplines-1-name": "Auspex", "disciplines-1-dots": "0"})
    submit(vampire.ana, section(vampire, "disciplines"))
    assert sheet(vampire)["disciplines"][-1].items() >= {"name": "Auspex", "dots": 0}.items()


def test_a_die_tapped_in_a_blank_row_can_be_taken_back(savage):
    form = open_form(savage.ana, section(savage, "custom_skills"))
    assert 'name="custom_skills-0-DELETE"' in form.send(**{"custom_skills-0-die": "d8"}).text
    assert form.redrawn().send(**{"custom_skills-0-DELETE": True}).status_code == 302


def test_a_bad_die_comes_back_as_typed_with_the_focus(savage):
    page = submit(savage.ana, section(savage), **typed("taunt", "d7")).text
    [focused] = re.findall(r"<[^<]*autofocus[^>]*>", page)
    assert re.search(r'name="taunt-other"\s+value="d7"', focused)
    assert "Sin guardar" in words(page)
