"""The general dialog, which every campaign has."""

import pytest

from games.models import Entry
from rolls.review.luck import luck_of
from tests.forms import open_form, submit
from tests.pace.table import work
from tests.pages import card, dialog, press, words


@pytest.fixture(params=["savage", "vampire", "any_game"])
def party(request):
    return request.getfixturevalue(request.param)


def last_roll():
    return Entry.objects.filter(is_roll=True).latest("seq")


def test_the_card_says_which_comparison_it_made(party, dice):
    dice(38, 9)
    under = party.ana.do("free", reason="Escuchar", expression="1d100<=45")
    over = party.ana.do("free", reason="Trepar", expression="d20+3", modifier="+-1", target="15")
    assert "d100 · hace falta 45 o menos" in card(under)
    assert "= 38 por 7 Éxito" in card(under)
    assert "d20+3 · hace falta 15 o más" in card(over)
    assert "+3 −1 = 11 por 4 Fracaso" in card(over)
    assert (under.outcome, over.outcome) == ("success", "failure")
    assert "Trepar" not in party.gm.page(f"{party.url}history/?outcome=success")


def test_the_dialog_gives_the_odds(party):
    odds = party.ana.client.post(
        f"{party.move_url('free')}odds/", {"expression": "d100", "target": "45", "under": "on"}
    )
    assert words(odds.text).endswith("Éxito el 45 % de las veces")


def test_it_can_be_requested_corrected_and_voided(party, dice):
    party.gm.do("request_dice", reason="Un crujido", asked=[party.irene], expression="d100<=45", modifier="10")
    dice(40)
    press(party.ana, "free")
    roll = last_roll()
    assert (roll.reason, roll.input) == ("Un crujido", {"expression": "d100+10", "target": 45, "under": True})
    assert not party.ana.awaited()

    submit(party.gm, f"{party.move_url('correct')}?roll={roll.seq}", modifier="0")
    assert "40 d100 = 40 por 5 Éxito" in card(last_roll())
    table, _by_seat = luck_of(party.gm.reader.entries())
    assert (table.successes.won, table.successes.chances) == (1, [pytest.approx(0.45)])
    assert table.faces[100] == {40: 1}

    party.gm.do("void", roll=roll, reason="No tocaba")
    assert [prompt.kind for prompt in party.ana.awaited()] == ["dice_request"]


def test_a_requests_terms_are_not_the_rollers_to_change(savage, dice):
    savage.gm.do("request_dice", reason="Suerte", asked=[savage.irene], expression="d6", visibility="blind")
    roll = savage.ana.answer("dice_request", "free", expression="d6+9", modifier="9", target="1", visibility="open")
    assert (roll.input, roll.visibility) == ({"expression": "d6"}, "blind")


def test_the_gm_rolls_for_the_rest_and_an_npc_answers_by_itself(savage):
    asked = [savage.irene, savage.tomas, savage.villain]
    request = savage.gm.do("request_dice", reason="Suerte", asked=asked, expression="d6")
    work()
    assert last_roll().speaker == savage.villain.speaker
    savage.gm.do("roll_for_the_rest", roll=request)
    assert Entry.objects.filter(kind="free").count() == 3


def test_erasing_a_request_erases_the_reasons_that_copy_it(savage):
    request = savage.gm.do("request_dice", reason="Una maldad", asked=[savage.irene], expression="d6")
    savage.ana.answer("dice_request", "free")
    submit(savage.gm, f"{request.post.get_absolute_url()}erase/")
    assert last_roll().reason == ""


def test_a_difficulty_of_zero_can_be_added_by_a_correction(forum, dice):
    dice(1, 2, 2, 2)
    roll = forum.ana.do("free", reason="Farol", expression="4dF")
    assert "− dF 0 dF 0 dF 0 dF = -1" in card(roll)
    assert forum.gm.do("correct", roll=roll, difficulty="0").outcome == "failure"


def test_two_difficulties_are_refused_beside_the_dice(forum):
    refused = forum.ana.send("free", reason="x", expression="d100<=45", target="50")
    assert "Pon la dificultad una sola vez" in refused.context["form"].errors["expression"][0]


def test_a_table_that_rolls_under_finds_the_dialog_set_that_way(forum):
    assert open_form(forum.bruno, forum.move_url("free")).fields["under"] == ""
    forum.ana.do("free", reason="x", expression="d100<=45")
    assert open_form(forum.bruno, forum.move_url("free")).fields["under"] == "on"
    assert "Tirada guardada" not in dialog(forum.bruno, "free").text


@pytest.mark.parametrize("beside", [{"modifier": "5"}, {"target": "15"}])
def test_one_die_that_counts_successes_is_not_taken_for_a_total(forum, beside):
    refused = forum.ana.send("free", reason="x", expression="1d20>=15", **beside)
    assert "cuenta éxitos" in refused.context["form"].errors["expression"][0]
    assert forum.ana.do("free", reason="x", expression="1d20>=15").input == {"expression": "d20>=15"}
    assert forum.ana.do("free", reason="x", expression="5d10>=6", **beside)


def test_a_penalty_leaves_no_fewer_successes_than_none(forum, dice):
    dice(2, 7)
    assert "-2 éxitos" not in card(forum.ana.do("free", reason="x", expression="2d10>=6-3"))
    assert card(last_roll()).count("Ningún éxito") == 1


def test_a_difficulty_may_be_typed_as_a_percentage(forum):
    assert forum.ana.do("free", reason="x", expression="d%", target="45 %", under=True).input["target"] == 45
    assert "target" in forum.ana.send("free", reason="x", expression="d%", target="%").context["form"].errors
