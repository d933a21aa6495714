"""What a dialog starts on, and what it says to someone whose sheet is half filled in."""

import pytest
from bs4 import BeautifulSoup

from characters.swade.sheet import POWERS
from tests.pages import dialog
from tests.swade.table import extra, rewrite, set_state, start_fight


def target_in(response):
    picked = BeautifulSoup(response.text, "html.parser").select_one("[name=target] [selected]")
    return picked["value"] if picked else ""


@pytest.mark.parametrize("move", ["swade.attack", "swade.test", "swade.oppose"])
def test_the_last_foe_in_a_fight_is_the_target(savage, dice, move):
    guard = extra(savage)
    assert target_in(dialog(savage.ana, move)) == ""
    start_fight(savage, dice, {savage.irene: "AS", savage.villain: "9H", guard: "2C"})
    assert target_in(dialog(savage.ana, move)) == ""
    set_state(savage, guard, incapacitated=True)
    assert target_in(dialog(savage.ana, move)) == str(savage.villain.pk)


def test_the_lone_foe_brings_their_parry_and_can_be_unpicked(savage, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.villain: "9H"})
    opened = BeautifulSoup(dialog(savage.ana, "swade.attack").text, "html.parser")
    assert opened.select_one("[name=difficulty]")["value"] == "6"
    assert target_in(dialog(savage.ana, "swade.attack", target="")) == ""
    assert target_in(dialog(savage.ana, "swade.support")) == ""


def test_out_of_a_fight_nobody_is_taken_for_a_foe(savage):
    assert target_in(dialog(savage.ana, "swade.attack")) == ""


def test_a_mage_with_no_power_points_is_told_where_to_give_them(savage):
    power = POWERS["protection"]("notice")
    rewrite(savage, savage.irene, actions=[power.model_dump()])
    assert "Defensas y otros valores" in savage.ana.send("swade.use", action=power.id).text
