"""What a turn offers, and when."""

import pytest

from games.errors import Refusal
from games.models import Scene
from games.services import casting
from tests.pages import buttons, card, dialog, press, words
from tests.scene.reading import desk, due, soup, text
from tests.swade.table import attack, extra, hurt, rewrite, set_state, start_fight, wound

A_WHOLE_TURN = {"swade.attack", "swade.test", "swade.support", "swade.defend", "swade.aim", "swade.hold", "end_turn"}


@pytest.fixture
def fight(savage, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.villain: "2C"})
    return savage


def test_after_an_attack_the_turn_can_only_end_and_another_is_warned_of(fight, dice):
    assert due(fight.ana) == A_WHOLE_TURN
    dice(2, 1)
    attack(fight.ana, fight.villain)
    assert due(fight.ana) == {"end_turn"}
    assert "ya ha actuado" in dialog(fight.ana, "swade.attack").text


def test_a_blow_comes_before_the_turn_and_a_roll_made_ahead_of_it_says_so(fight, dice):
    hurt(fight, fight.irene, 9)
    assert due(fight.ana) == {"swade.accept"}
    assert "golpe sin resolver" in dialog(fight.ana, "swade.attack").text
    dice(2, 1)
    assert "con un golpe sin resolver" in card(attack(fight.ana, fight.villain))


def test_someone_shaken_rolls_spirit_before_ending_the_turn(fight, dice):
    set_state(fight, fight.irene, shaken=True)
    assert due(fight.ana) == {"swade.unshake"}
    with pytest.raises(Refusal):
        fight.ana.answer("turn", "end_turn")
    dice(2, 1)
    fight.ana.do("swade.unshake")
    assert due(fight.ana) == {"end_turn"}


def test_the_card_of_a_hold_ends_it(fight):
    hold = fight.ana.answer("turn", "swade.hold")
    assert "swade.interrupt" in buttons(fight.ana, hold.get_absolute_url())
    fight.ana.do("swade.interrupt")
    assert "swade.interrupt" not in buttons(fight.ana, hold.get_absolute_url())


@pytest.mark.parametrize(("top", "offered"), [("AS", True), ("joker_red", False)])
def test_another_card_is_not_offered_from_a_deck_that_needs_shuffling(savage, dice, top, offered):
    start_fight(savage, dice, {savage.irene: top, savage.villain: "2C"})
    assert ("swade.draw" in buttons(savage.gm)) == offered


def test_bleeding_out_awaits_the_gm_once_the_fight_is_over(fight, dice):
    set_state(fight, fight.irene, incapacitated=True, bleeding=True)
    assert not fight.gm.awaited("swade.bleeding")
    fight.gm.do("end_fight")
    assert due(fight.gm) == {"swade.bleed", "swade.heal"}
    dice(6, 3, 1)
    fight.gm.do("swade.bleed", speaker=fight.irene)
    assert not fight.gm.awaited()


def test_only_the_first_turn_of_a_squad_is_unfolded(savage, dice):
    start_fight(savage, dice, {extra(savage, "Guardia 1"): "AS", extra(savage, "Guardia 2"): None}, squads=True)
    shown = words(desk(savage.gm))
    assert "Guardia 1 Atacar" in shown
    assert "Ahora actúa Guardia 2" in shown
    assert "Terminar el turno de Guardia 2" not in shown


def test_those_who_are_down_are_not_ticked_for_the_next_fight(savage):
    set_state(savage, savage.villain, incapacitated=True)
    assert dialog(savage.gm, "fight").context["form"].initial["combatants"] == [savage.irene.pk, savage.tomas.pk]


def test_weapons_beyond_the_first_few_are_behind_one_button(fight):
    rewrite(fight, fight.irene, weapons=[{"name": f"Arma {number}", "damage": "d6"} for number in range(6)])
    assert "Arma 3 Atacar con otra arma" in words(desk(fight.ana))


def test_a_voided_attack_gives_the_turn_back(fight, dice):
    dice(2, 1)
    fight.gm.do("void", roll=attack(fight.ana, fight.villain), reason="Otro objetivo")
    assert due(fight.ana) == A_WHOLE_TURN


def test_someone_shaken_after_acting_can_end_the_turn(fight, dice):
    dice(2, 1)
    attack(fight.ana, fight.villain)
    wound(fight.ana, 6)
    assert due(fight.ana) == {"end_turn"}


def recast(party, scene, *characters):
    return casting.save_scene(seat=party.gm.seat, scene=scene, cast=[each.speaker for each in characters])


def test_someone_who_left_the_scene_bleeding_is_still_rolled_for_and_healed(fight, dice):
    set_state(fight, fight.irene, incapacitated=True, bleeding=True)
    recast(fight, fight.scene, fight.tomas, fight.villain)
    fight.gm.do("end_fight")
    (bleeding,) = fight.gm.awaited("swade.bleeding")
    dice(4, 1)
    fight.gm.answer("swade.bleeding", "swade.bleed")
    assert fight.gm.awaited() == [bleeding]
    fight.gm.answer("swade.bleeding", "swade.heal", healed=1)
    assert not fight.gm.awaited()


def test_a_move_in_another_scene_leaves_a_fights_bleeding_to_its_turns(fight):
    set_state(fight, fight.irene, incapacitated=True, bleeding=True)
    fight.scene = recast(fight, Scene(title="Taberna"), fight.tomas)
    fight.gm.do("swade.session")
    assert not fight.gm.awaited("swade.bleeding")


def test_the_roll_against_bleeding_is_made_from_the_turns_own_button(fight, dice):
    set_state(fight, fight.irene, incapacitated=True, bleeding=True)
    dice(4, 1)
    assert press(fight.ana, "swade.bleed").status_code == 302
    assert not fight.ana.awaited()


def test_first_aid_is_put_forward_for_a_companion_and_only_offered_for_a_foe(fight):
    for fallen in (fight.tomas, fight.villain):
        set_state(fight, fallen, incapacitated=True, bleeding=True)
    assert [text(each) for each in soup(fight.ana).select("#turn-box .go")] == ["Dar primeros auxilios a Tomás"]
    assert "Dar primeros auxilios a Orduña" in desk(fight.ana)
