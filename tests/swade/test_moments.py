"""A button acts on the state that it was drawn for, and every passing state has an end."""

import re
from html import unescape

import pytest

from games.errors import Refusal
from games.ledger.draft import new_nonce
from games.services import casting
from rolls.models import Combatant, Fight
from tests.pages import buttons, card, dialog, words
from tests.scene.reading import due
from tests.swade.table import GUN, attack, hurt, notice, picking, set_state, start_fight, weapon, whose_turn, wound


@pytest.fixture
def fight(savage, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.villain: "2C"})
    return savage


def deal_again(party, dice):
    dice(*picking("KS", "3C", dealt=["AS", "2C"]))
    party.gm.do("next_round", skip=True)


def button(html, move):
    return unescape(re.findall(rf'action="([^"]*/do/{re.escape(move)}/[^"]*)"', html)[-1])


def tap(member, address, **fields):
    return member.client.post(address, {"nonce": new_nonce(), **fields}, headers={"HX-Request": "true"})


def is_holding(character):
    return Combatant.objects.get(speaker=character.pk).on_hold


def test_two_taps_on_the_trackers_button_deal_one_round(fight):
    fight.ana.answer("turn", "end_turn")
    fight.gm.answer("turn", "end_turn")
    address = button(fight.gm.page().partition('id="bar"')[0], "next_round")
    assert "prompt" not in address
    tap(fight.gm, address)
    assert "Eso se acaba de hacer" in tap(fight.gm, address).text
    assert Fight.objects.get().round == 2


def test_dealing_over_pending_turns_asks_first(fight):
    assert "Falta por actuar: Irene, Orduña" in fight.gm.send("next_round").text
    assert Fight.objects.get().round == 1


def test_two_gms_who_both_confirm_deal_one_round(fight):
    address = button(dialog(fight.gm, "next_round").text, "next_round")
    tap(fight.gm, address, skip="on")
    tap(fight.gm, address, skip="on")
    assert Fight.objects.get().round == 2


def test_a_round_in_which_all_hold_is_not_skipped_either(fight):
    fight.ana.answer("turn", "swade.hold")
    fight.gm.answer("turn", "swade.hold")
    address = button(fight.gm.page(), "next_round")
    tap(fight.gm, address)
    tap(fight.gm, address)
    assert Fight.objects.get().round == 2
    assert "Nadie roba carta" in fight.ana.page()


def test_an_old_button_does_not_end_the_next_fight(fight, dice):
    address = button(fight.gm.page(), "end_fight")
    fight.gm.do("end_fight")
    start_fight(fight, dice, {fight.irene: "AS"})
    assert tap(fight.gm, address).status_code == 409
    assert Fight.objects.exists()


def test_a_second_tap_spends_no_second_benny(savage, dice):
    set_state(savage, savage.irene, bennies=3)
    dice(2, 1, 3, 1)
    notice(savage.ana)
    address = button(savage.ana.page(), "swade.reroll")
    tap(savage.ana, address)
    assert tap(savage.ana, address).status_code == 409
    assert savage.state(savage.irene) == {"bennies": 2}


def test_a_dialog_from_an_earlier_round_says_so_and_can_then_be_sent(fight, dice):
    typed = {"reason": "Miro", "die": "d6"}
    address = button(dialog(fight.ana, "swade.trait").text, "swade.trait")
    deal_again(fight, dice)
    again = tap(fight.ana, address, **typed).text
    assert "El combate ha avanzado" in again
    assert 'value="Miro"' in again
    tap(fight.ana, button(again, "swade.trait"), **typed)
    assert fight.campaign.entries.filter(kind="swade.trait").count() == 1


def test_a_roll_that_the_gm_made_in_secret_neither_shows_nor_costs_a_reroll(savage, dice):
    set_state(savage, savage.irene, bennies=1)
    dice(2, 1, 2, 1, 3, 1, 3, 1)
    roll = notice(savage.ana)
    address = button(dialog(savage.ana, "swade.trait").text, "swade.trait")
    notice(savage.gm, speaker=savage.irene, visibility="blind")
    savage.ana.do("swade.reroll", roll=roll)
    assert tap(savage.ana, address, reason="Miro", trait="notice", wild="on").status_code == 200


MOVING_ON = {
    "another roll": lambda party, dice: notice(party.ana),
    "the turn ends": lambda party, dice: party.ana.answer("turn", "end_turn"),
    "the round ends": deal_again,
    "the fight ends": lambda party, dice: party.gm.do("end_fight"),
}


@pytest.mark.parametrize("move_on", MOVING_ON.values(), ids=MOVING_ON)
@pytest.mark.parametrize(("faces", "reroll"), [((2, 1), "swade.reroll"), ((7, 1, 1, 1), "swade.reroll_damage")])
def test_no_reroll_once_play_has_moved_on(fight, dice, move_on, faces, reroll):
    set_state(fight, fight.irene, bennies=1)
    dice(*faces)
    roll = attack(fight.ana, fight.villain)
    assert reroll in buttons(fight.ana, roll.get_absolute_url())
    move_on(fight, dice)
    assert reroll not in buttons(fight.ana, roll.get_absolute_url())
    with pytest.raises(Refusal, match="Es tarde"):
        fight.ana.do(reroll, roll=roll)


def test_nor_once_a_fight_has_started(savage, dice):
    set_state(savage, savage.irene, bennies=1)
    dice(2, 1)
    roll = notice(savage.ana)
    start_fight(savage, dice, {savage.irene: "AS"})
    with pytest.raises(Refusal, match="Es tarde"):
        savage.ana.do("swade.reroll", roll=roll)


def test_someone_elses_turn_ending_leaves_the_reroll(fight, dice):
    set_state(fight, fight.villain, bennies=1)
    dice(2, 1, 3, 1)
    roll = notice(fight.gm, speaker=fight.villain)
    fight.ana.answer("turn", "end_turn")
    assert fight.gm.do("swade.reroll", roll=roll).root == roll


def test_rerolling_the_damage_moves_on_from_the_attack(savage, dice):
    set_state(savage, savage.irene, bennies=3)
    dice(7, 1, 1, 1, 5, 5)
    roll = attack(savage.ana, savage.villain)
    savage.ana.do("swade.reroll_damage", roll=roll)
    assert buttons(savage.ana) & {"swade.reroll", "swade.reroll_damage"} == {"swade.reroll_damage"}
    with pytest.raises(Refusal):
        savage.ana.do("swade.reroll", roll=roll)


def test_attacking_ends_a_hold_and_voiding_the_attack_gives_it_back(fight, dice):
    fight.ana.answer("turn", "swade.hold")
    dice(2, 1)
    roll = attack(fight.ana, fight.villain)
    assert (is_holding(fight.irene), whose_turn(fight)) == (False, ["Irene"])
    assert "fuera de turno" not in card(roll)
    assert "Irene vuelve a estar en espera" in dialog(fight.gm, "void", roll=roll.seq).text
    fight.gm.do("void", roll=roll, reason="No lo veía")
    assert (is_holding(fight.irene), whose_turn(fight)) == (True, ["Orduña"])


def test_a_voided_hot_potato_gives_back_the_hold(fight, dice):
    fight.ana.answer("turn", "swade.hold")
    dice(4, 1, 2, 3)
    fight.gm.do("swade.grenade", speaker=fight.villain, reason="Granada", damage="d6")
    fight.gm.answer("swade.area", "swade.area", victims=[fight.irene])
    roll = fight.ana.answer("swade.duck", "swade.hot_potato")
    assert not is_holding(fight.irene)
    fight.gm.do("void", roll=roll, reason="Estaba lejos")
    assert is_holding(fight.irene)


def test_so_does_voiding_the_blow_that_shook_them(fight):
    fight.ana.answer("turn", "swade.hold")
    landing = wound(fight.ana, 5)
    assert not is_holding(fight.irene)
    fight.gm.do("void", roll=landing, reason="Era a otro")
    assert is_holding(fight.irene)


def test_acting_out_of_turn_is_said_and_excuses_no_spirit_roll(fight, dice):
    assert "No es el turno de Orduña" in words(dialog(fight.gm, "swade.attack", speaker=fight.villain).text)
    dice(2, 1)
    assert "fuera de turno" in card(attack(fight.gm, fight.irene, speaker=fight.villain))
    set_state(fight, fight.villain, shaken=True)
    fight.ana.answer("turn", "end_turn")
    assert "swade.unshake" in due(fight.gm)


def test_nor_does_attacking_while_shaken(fight, dice):
    set_state(fight, fight.irene, shaken=True)
    dice(2, 1)
    attack(fight.ana, fight.villain)
    with pytest.raises(Refusal):
        fight.ana.answer("turn", "end_turn")


def test_the_dead_are_offered_no_soak(savage):
    hurt(savage, savage.irene, 12)
    set_state(savage, savage.irene, dead=True, bennies=2)
    assert not savage.ana.awaited()
    assert buttons(savage.gm, "/") == {"dismiss"}
    with pytest.raises(Refusal, match="ha muerto"):
        savage.gm.answer("swade.blow", "swade.soak")
    set_state(savage, savage.irene, dead="false", bennies=2)
    assert "swade.soak" in buttons(savage.ana, "/")


@pytest.mark.parametrize("move", ["swade.attack", "swade.grenade", "swade.stabilize", "swade.power", "swade.shrug"])
def test_the_incapacitated_have_no_actions(savage, move):
    set_state(savage, savage.irene, incapacitated=True, shaken=True, bennies=1)
    assert move not in buttons(savage.ana, savage.irene.get_absolute_url())
    with pytest.raises(Refusal, match="fuera de combate"):
        savage.ana.do(move)


def test_a_range_is_among_the_tags_and_goes_with_its_weapon(savage, dice):
    fields = {"reason": "Ataco", "range": "long", "called_shot": "head", "target": savage.villain.pk}
    url = savage.move_url("swade.attack")
    odds = words(savage.ana.client.post(f"{url}odds/", {**fields, "weapon": weapon(savage.irene, GUN)}).text)
    assert "−4 distancia" in odds
    assert "−4 ataque apuntado" in odds
    dice(3)
    roll = attack(savage.ana, savage.villain, range="long", wild=False)
    assert roll.result["shots"][0]["total"] == 3
    refilled = savage.ana.client.post(url, {**fields, "weapon": weapon(savage.irene, GUN), "refill": "weapon"})
    assert refilled.context["form"].initial["range"] == "short"


def test_players_who_have_acted_are_told_whom_they_wait_for(fight):
    assert "Se espera a: Irene." in fight.bruno.page()
    fight.ana.answer("turn", "end_turn")
    assert "Se espera a: el director." in fight.ana.page()
    fight.gm.answer("turn", "end_turn")
    assert "Le toca al director" in fight.ana.page()


def test_a_request_follows_its_character_out_of_the_cast_and_back(savage):
    savage.gm.do("swade.request", reason="Un ruido", asked=[savage.irene], trait="notice")
    casting.save_scene(seat=savage.gm.seat, scene=savage.scene, cast=[savage.tomas.speaker])
    assert (len(savage.ana.awaited()), len(savage.gm.awaited())) == (0, 1)
    casting.save_scene(seat=savage.gm.seat, scene=savage.scene, cast=[savage.irene.speaker])
    assert (len(savage.ana.awaited()), len(savage.gm.awaited())) == (1, 0)


def test_closing_a_scene_passes_its_requests_to_the_gm(savage):
    savage.gm.do("swade.request", reason="Un ruido", asked=[savage.irene], trait="notice")
    savage.scene.closed = True
    casting.save_scene(seat=savage.gm.seat, scene=savage.scene, cast=[savage.irene.speaker])
    assert (len(savage.ana.awaited()), len(savage.gm.awaited())) == (0, 1)
