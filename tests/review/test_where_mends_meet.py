"""Where voiding, dismissing, secrets and the end of a fight meet."""

import re
from html import unescape

import pytest

from characters.services import create_character
from games.ledger.draft import new_nonce
from games.services import casting
from rolls.models import Combatant
from tests.factories import VampireSheet
from tests.forms import open_form
from tests.pages import buttons, dialog, words
from tests.swade import table as sw
from tests.v5.helpers import adjust, attack, count, exchange, hits

UUID = r"[0-9a-f]{8}-[0-9a-f]{4}-"


def listed(party, roll):
    return [str(line) for line in dialog(party.gm, "void", roll=roll.seq).context["form"].consequences]


def void(party, roll):
    response = open_form(party.gm, f"{party.move_url('void')}?roll={roll.seq}", "/do/void/").send(
        reason="Error", nonce=new_nonce()
    )
    assert response.status_code == 302


def surprise(party, dice, **fields):
    dice(*hits(3), *hits(1))
    party.ana.do(
        "v5.contest", reason="Acecho", opponent=party.villain, pool=4, stands=True, purpose="surprise", **fields
    )
    party.gm.answer("v5.resist", "v5.resist", pool=4, stands=True)


def grapple(party, dice, **fields):
    exchange(party, dice, hits(3), hits(1), move="grapple", **fields)
    assert "grappled_by" in party.state(party.villain)


def posts(member):
    return words(member.page().split('id="posts"')[1].split('id="composer"')[0])


def test_voiding_brings_no_grapple_back_after_the_fight(vampire, dice):
    grapple(vampire, dice)
    fall = adjust(vampire, vampire.irene, torpor=True)
    vampire.gm.do("end_fight")
    void(vampire, fall)
    assert "grappled_by" not in vampire.state(vampire.villain)


def test_voiding_brings_no_surprise_back_after_the_fight(vampire, dice):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain])
    surprise(vampire, dice)
    roll = vampire.ana.do("v5.pool", reason="Charlar", pool=3)
    for _ in range(3):
        vampire.gm.do("next_round", skip=True)
    vampire.gm.do("end_fight")
    void(vampire, roll)
    assert "surprised_by" not in vampire.state(vampire.villain)


def test_a_grapple_ends_for_someone_taken_out_of_the_fight(vampire, dice):
    grapple(vampire, dice)
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas])
    vampire.gm.do("end_fight")
    assert "grappled_by" not in vampire.state(vampire.villain)


def test_a_secret_roll_by_the_gm_does_not_spend_surprise(vampire, dice):
    surprise(vampire, dice)
    vampire.gm.do("v5.pool", speaker=vampire.irene, reason="¿Lo nota?", pool=3, visibility="blind")
    assert "surprised_by" in vampire.state(vampire.villain)


def test_a_whispered_surprise_shows_no_tag_to_others(vampire, dice):
    surprise(vampire, dice, audience="gm")
    assert "Acecho" not in vampire.bruno.page()
    assert "Por sorpresa" not in vampire.bruno.page()


def test_players_are_told_that_they_wait_for_the_gms_defence(vampire, dice):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas, vampire.villain], free_order=True)
    attack(vampire.ana, vampire.villain)
    attack(vampire.bruno, vampire.villain)
    if vampire.gm.awaited("turn"):
        vampire.gm.answer("turn", "end_turn")
    assert 'id="fight-awaits"' in vampire.ana.page()


def test_torpor_is_not_offered_concede(vampire):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain])
    adjust(vampire, vampire.irene, torpor=True)
    assert "v5.concede" not in buttons(vampire.ana)


def test_second_character_can_concede(vampire):
    zoe = create_character(seat=vampire.ana.seat, name="Zoe", sheet=VampireSheet())
    casting.enter(scene=vampire.scene, speakers=[zoe.speaker])
    vampire.gm.do("fight", combatants=[vampire.irene, zoe, vampire.villain])
    adjust(vampire, vampire.irene, torpor=True)
    url = unescape(re.search(r'href="([^"]*/do/v5.concede/[^"]*)"', vampire.ana.page())[1])
    response = vampire.ana.client.get(url)
    assert response.status_code == 200


def test_a_stalled_test_is_asked_once(vampire, dice):
    vampire.gm.do(
        "v5.task",
        reason="Portón",
        type="race",
        goal_1=6,
        pool_1=4,
        team=[vampire.irene],
        blockers=[vampire.villain],
        blocking_pool=4,
    )
    dice(7, 7, 7, 7)
    block = vampire.gm.answer("v5.effort", "v5.effort")
    vampire.gm.do("dismiss", prompt=vampire.ana.awaited("v5.effort")[0])
    void(vampire, block)
    dice(7, 7, 7, 7)
    vampire.gm.answer("v5.effort", "v5.effort")
    while vampire.gm.awaited("v5.stalled"):
        vampire.gm.answer("v5.stalled", "v5.resume")
    assert len(vampire.ana.awaited("v5.effort")) == 1


def test_void_dialog_mentions_lost_hold(savage, dice):
    sw.start_fight(savage, dice, {savage.irene: "AS", savage.villain: "2C"})
    sw.set_state(savage, savage.irene, shaken=True, bennies=1)
    shrug = savage.ana.do("swade.shrug")
    savage.ana.answer("turn", "swade.hold")
    lines = listed(savage, shrug)
    void(savage, shrug)
    combatant = Combatant.objects.get(speaker=savage.irene.pk)
    assert not combatant.on_hold
    assert any("deja de estar en espera" in line for line in lines)


def test_no_hold_comes_back_while_a_second_attack_stands(savage, dice):
    sw.start_fight(savage, dice, {savage.irene: "AS", savage.villain: "2C"})
    savage.ana.answer("turn", "swade.hold")
    dice(2, 1, 2, 1)
    first = sw.attack(savage.ana, savage.villain)
    sw.attack(savage.ana, savage.villain)
    void(savage, first)
    assert not Combatant.objects.get(speaker=savage.irene.pk).on_hold


def test_void_dialog_lists_released_grapple(vampire, dice):
    adjust(vampire, vampire.irene, torpor=True)
    wake = adjust(vampire, vampire.irene, torpor=False)
    grapple(vampire, dice)
    lines = listed(vampire, wake)
    void(vampire, wake)
    assert "grappled_by" not in vampire.state(vampire.villain)
    assert any("Orduña" in line for line in lines)


def test_no_reroll_after_a_fight_that_ended_while_out_of_the_cast(savage, dice):
    sw.start_fight(savage, dice, {savage.irene: "AS", savage.villain: "2C"})
    sw.set_state(savage, savage.irene, bennies=1)
    dice(2, 1)
    roll = sw.attack(savage.ana, savage.villain)
    casting.save_scene(seat=savage.gm.seat, scene=savage.scene, cast=[savage.tomas.speaker, savage.villain.speaker])
    savage.gm.do("next_round", skip=True)
    savage.gm.do("end_fight")
    casting.enter(scene=savage.scene, speakers=[savage.irene.speaker])
    assert "swade.reroll" not in buttons(savage.ana, roll.get_absolute_url())


def test_voiding_the_potato_and_its_blast_asks_the_others_again(savage, dice):
    dice(4, 1, 2, 3)
    savage.gm.do("swade.grenade", speaker=savage.villain, reason="Granada", damage="d6")
    savage.gm.answer("swade.area", "swade.area", victims=[savage.irene, savage.tomas])
    potato = savage.ana.answer("swade.duck", "swade.hot_potato")
    dice(1, 1, 1)
    blast = savage.gm.answer("swade.detonate", "swade.detonate")
    void(savage, blast)
    void(savage, potato)
    assert savage.bruno.awaited("swade.duck")


def test_the_dead_make_no_rouse_check(vampire, dice):
    dice(*hits(3, of=6))
    attack(vampire.ana, vampire.villain, surge=True)
    adjust(vampire, vampire.irene, dead=True)
    vampire.gm.answer("v5.defend", "dismiss")
    assert count(vampire, "v5.rouse") == 0


def test_an_open_roll_does_not_publish_a_whispered_surprise(vampire, dice):
    surprise(vampire, dice, audience="gm")
    vampire.ana.do("v5.pool", reason="Charlar", pool=3)
    assert "Sorprendido por" not in posts(vampire.bruno)


@pytest.mark.parametrize("end", ["loser rolls", "fight without the winner ends"])
def test_no_card_shows_a_raw_id(vampire, dice, end):
    surprise(vampire, dice)
    if end == "loser rolls":
        vampire.gm.do("v5.pool", speaker=vampire.villain, reason="Mira", pool=3)
    else:
        vampire.gm.do("fight", combatants=[vampire.tomas, vampire.villain])
        vampire.gm.do("end_fight")
    assert not re.search(UUID, posts(vampire.bruno))


def test_voiding_brings_no_manoeuvre_bonus_back_after_the_fight(vampire):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain])
    adjust(vampire, vampire.irene, bonus=2)
    roll = attack(vampire.ana, vampire.villain)
    vampire.gm.do("end_fight")
    void(vampire, roll)
    assert "bonus" not in vampire.state(vampire.irene)


def test_voiding_gives_no_surprise_to_the_dead(vampire, dice):
    surprise(vampire, dice)
    roll = vampire.ana.do("v5.pool", reason="Charlar", pool=3)
    adjust(vampire, vampire.irene, dead=True)
    void(vampire, roll)
    assert "surprised_by" not in vampire.state(vampire.villain)


@pytest.mark.parametrize("which", [0, 1])
def test_either_of_two_equal_spends_is_refunded_alike(savage, which):
    sw.rewrite(savage, savage.irene, power_points=15)
    sw.set_state(savage, savage.irene, bennies=1)
    spends = [savage.ana.do("swade.power", reason=each, points=5) for each in ("Rayo", "Luz")]
    savage.ana.do("swade.recharge")
    void(savage, spends[which])
    assert savage.state(savage.irene).get("power_spent", 0) == 0


def test_an_extra_that_no_session_deals_to_is_refunded(savage, dice):
    guard = sw.extra(savage)
    savage.gm.do("swade.award", reason="Jefe", receivers=[guard])
    dice(2, 3)
    roll = sw.notice(savage.gm, speaker=guard, wild=False)
    savage.gm.do("swade.reroll", roll=roll)
    savage.gm.do("swade.session")
    void(savage, roll)
    assert savage.state(guard) == {"bennies": 1}


def test_void_dialog_tells_of_the_rouse_check_that_it_sets_off(vampire, dice):
    dice(*hits(1, of=3), *hits(1, of=3))
    attack(vampire.ana, vampire.villain, vampire.tomas, surge=True)
    vampire.gm.answer("v5.defend", "dismiss")
    part = vampire.bruno.awaited("v5.defend")[0].opened_by
    lines = " ".join(listed(vampire, part))
    dice(2)
    void(vampire, part)
    assert vampire.state(vampire.irene)["hunger"] == 2
    assert "Enardecimiento" in lines


def test_a_manoeuvre_out_of_turn_is_noticed(vampire):
    slow = vampire.npc("Lento", sheet=None)
    vampire.gm.do("fight", combatants=[vampire.irene, slow])
    assert "No es el turno" in dialog(vampire.gm, "v5.pool", speaker=slow, manoeuvre="on").text


def test_a_half_dismissed_split_attack_promises_one_answer(vampire):
    attack(vampire.ana, vampire.villain, vampire.tomas)
    vampire.gm.answer("v5.defend", "dismiss")
    assert posts(vampire.bruno).count("Se mostrará cuando responda") == 1


@pytest.mark.parametrize("end", ["end_fight", "next_round"])
def test_an_ordinary_grapple_ends_with_no_raw_id(vampire, dice, end):
    grapple(vampire, dice)
    vampire.gm.do(end, skip=True)
    if end == "next_round":
        vampire.gm.do(end, skip=True)
    assert not re.findall(".{50}" + UUID, posts(vampire.bruno))


@pytest.mark.parametrize(("idled", "offered"), [(False, "v5.yield"), (True, "v5.defend")])
def test_a_whispered_surprise_counts_and_ends_like_any_other(vampire, dice, idled, offered):
    dice(*hits(3), *hits(1))
    sneak = {"opponent": vampire.tomas, "purpose": "surprise", "pool": 4, "stands": True}
    vampire.ana.do("v5.contest", reason="Acecho", audience="gm", **sneak)
    vampire.bruno.answer("v5.resist", "v5.resist", pool=4, stands=True)
    if idled:
        vampire.ana.do("v5.pool", reason="Charlar", pool=3)
    attack(vampire.ana, vampire.tomas)
    assert offered in buttons(vampire.bruno, "/")
