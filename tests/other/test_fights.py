"""A fight in another system: its order is rolled, or the GM sets it."""

import pytest

from games.models import Entry
from rolls.models import Combatant
from tests.forms import submit
from tests.other.test_sheets import profile
from tests.pace.table import work
from tests.pages import buttons, card


def arrange(party, initiatives=None, **fields):
    typed = {f"initiative_{character.pk}": text for character, text in (initiatives or {}).items()}
    response = submit(party.gm, party.move_url("other.fight"), **typed, **fields)
    assert response.status_code == 302, response.context["form"].errors
    return Entry.objects.latest("seq")


def order():
    return [(str(each.speaker), each.rank) for each in Combatant.objects.all()]


def end_turns(*members):
    for member in members:
        member.answer("turn", "end_turn")
    work()


def test_the_order_comes_from_sheets_the_gms_numbers_and_the_usual_dice(any_game, dice):
    submit(any_game.ana, f"{any_game.irene.get_absolute_url()}sheet/initiative/", initiative="1d20 + 3")
    dice(9, 4)
    entry = arrange(any_game, {any_game.villain: "15"})
    assert order() == [("Orduña", 15), ("Irene", 12), ("Tomás", 4)]
    assert "Asalto 1" in card(entry)
    assert "Irene 9 d20 +3 = 12" in card(entry)
    assert (len(any_game.gm.awaited("turn")), any_game.ana.awaited()) == (1, [])


def test_the_order_lasts_unless_it_is_rolled_each_round(any_game, dice):
    dice(9, 4, 1)
    arrange(any_game)
    before = order()
    end_turns(any_game.ana, any_game.bruno, any_game.gm)
    assert (order(), "Asalto 2" in card(Entry.objects.latest("seq"))) == (before, True)
    arrange(any_game, each_round=True)
    assert order() == before
    dice(2, 3, 20)
    end_turns(any_game.ana, any_game.bruno, any_game.gm)
    assert order() == [("Orduña", 20), ("Tomás", 3), ("Irene", 2)]


def test_the_gm_moves_one_combatant_in_mid_round(any_game):
    arrange(any_game, {any_game.irene: "20", any_game.villain: "10", any_game.tomas: "-1"})
    assert "Cambia el orden" in card(arrange(any_game, {any_game.villain: "25"}))
    assert order() == [("Orduña", 25), ("Irene", 20), ("Tomás", -1)]
    assert not any_game.ana.awaited()


def test_a_band_has_one_roll_and_a_latecomer_takes_its_place(any_game, dice):
    guards = [any_game.npc(f"Guardia {number}") for number in (1, 2, 3)]
    dice(17)
    arrange(any_game, {any_game.irene: "5"}, combatants=[any_game.irene, *guards[:2]])
    arrange(any_game, combatants=[any_game.irene, *guards])
    assert order() == [("Guardia 1", 17), ("Guardia 2", 17), ("Guardia 3", 17), ("Irene", 5)]
    assert "end_squad_turn" in buttons(any_game.gm)
    assert "band_attack" not in buttons(any_game.gm)


def test_a_prepared_roll_is_played_in_its_turn_and_the_fallen_have_none(any_game, dice):
    arrange(any_game, {any_game.villain: "20", any_game.tomas: "15", any_game.irene: "10"})
    any_game.gm.do("other.adjust", speaker=any_game.tomas, out_of_action=True)
    saved = profile(any_game.irene).saved_dice[0]
    submit(any_game.ana, f"{any_game.move_url('free')}?saved={saved.id}", prepare="on")
    submit(any_game.ana, f"{any_game.irene.get_absolute_url()}sheet/actions/", **{"actions-0-target": "50"})
    dice(48)
    end_turns(any_game.gm)
    assert Entry.objects.get(kind="free").outcome == "success"
    assert "Asalto 2" in card(Entry.objects.latest("seq"))


@pytest.mark.parametrize(("typed", "told"), [("+3", "también el dado"), ("d100<=60", "no lleva dificultad")])
def test_an_initiative_that_would_be_misread_is_refused(any_game, typed, told):
    assert told in submit(any_game.ana, f"{any_game.irene.get_absolute_url()}sheet/initiative/", initiative=typed).text
    assert profile(any_game.irene).sheet.initiative == ""
