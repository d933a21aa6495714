"""The grenades here do one d6, so that each victim's damage is one face."""

import pytest

from games.errors import Refusal
from tests.pages import buttons, card, dialog
from tests.swade.table import blows, extra, rewrite, set_state, start_fight

CHOICES = {"swade.evade", "swade.hot_potato", "swade.cover", "swade.brace"}


def throw(party, **fields):
    return party.gm.do("swade.grenade", speaker=party.villain, reason="Granada", damage="d6+3", **fields)


def land(party, *victims, **fields):
    return party.gm.answer("swade.area", "swade.area", victims=list(victims), **fields)


def set_off(party):
    return party.gm.answer("swade.detonate", "swade.detonate")


@pytest.fixture
def landed(savage, dice):
    dice(4, 1)
    throw(savage)
    land(savage, savage.irene, savage.tomas)
    return savage


def test_each_victim_chooses_and_then_gets_a_blow_of_their_own(landed, dice):
    assert buttons(landed.ana) >= CHOICES
    landed.ana.answer("swade.duck", "swade.brace")
    assert not landed.gm.awaited("swade.detonate")
    landed.bruno.answer("swade.duck", "swade.brace")
    dice(2, 5)
    set_off(landed)
    assert blows(landed.ana) + blows(landed.bruno) == [("Irene", 5), ("Tomás", 8)]


def test_whoever_a_whispered_grenade_catches_sees_it_go_off(savage, dice):
    dice(4, 1, 2)
    throw(savage, audience="gm")
    land(savage, savage.irene)
    savage.ana.answer("swade.duck", "swade.brace")
    blast = set_off(savage).get_absolute_url()
    assert [member.client.get(blast).status_code for member in (savage.ana, savage.bruno)] == [200, 404]


def test_evading_is_agility_at_minus_two(landed, dice):
    dice(6, 1, 1, 5, 1, 3)
    landed.ana.answer("swade.duck", "swade.evade")
    assert "−2 evasión" in card(landed.bruno.answer("swade.duck", "swade.evade"))
    assert set_off(landed).data["detail"]["targets"] == [str(landed.tomas.pk)]


def test_a_rerolled_evasion_counts(landed, dice):
    set_state(landed, landed.tomas, bennies=1)
    dice(6, 1, 1, 2, 1, 6, 1, 1)
    landed.ana.answer("swade.duck", "swade.evade")
    landed.bruno.do("swade.reroll", roll=landed.bruno.answer("swade.duck", "swade.evade"))
    assert set_off(landed).kind == "swade.escaped"


def test_whoever_covers_it_takes_double_dice_and_shields_the_rest(landed, dice):
    landed.ana.answer("swade.duck", "swade.cover")
    with pytest.raises(Refusal):
        landed.bruno.answer("swade.duck", "swade.cover")
    landed.bruno.answer("swade.duck", "swade.brace")
    dice(4, 4, 5)
    assert [(each["damage"], each["toughness"]) for each in set_off(landed).result["victims"]] == [(11, 5), (8, 10)]


def test_a_failed_hot_potato_adds_the_raise_die_and_nobody_else_may_try(landed, dice):
    dice(5, 1, 1, 1, 1)
    landed.ana.answer("swade.duck", "swade.hot_potato")
    with pytest.raises(Refusal):
        landed.bruno.answer("swade.duck", "swade.hot_potato")
    landed.bruno.answer("swade.duck", "swade.brace")
    assert [victim["raise"] for victim in set_off(landed).input["victims"]] == [True, False]


def test_thrown_back_it_is_the_returners_grenade_and_does_not_come_back_again(landed, dice):
    dice(6, 2, 1, 2, 1, 4)
    landed.ana.answer("swade.duck", "swade.hot_potato")
    set_off(landed)
    assert not landed.bruno.awaited()
    land(landed, landed.villain)
    assert buttons(landed.gm) & CHOICES == CHOICES - {"swade.hot_potato"}
    landed.gm.answer("swade.duck", "swade.evade")
    blast = set_off(landed)
    assert (blast.speaker, blast.reason, blows(landed.gm)) == (landed.irene.speaker, "Granada", [("Orduña", 7)])


def test_on_hold_the_hot_potato_is_easier_and_uses_up_the_action(landed, dice):
    start_fight(landed, dice, {landed.irene: "AS"})
    landed.ana.answer("turn", "swade.hold")
    assert "−2 patata caliente" in card(landed.ana.answer("swade.duck", "swade.hot_potato"))
    assert "swade.interrupt" not in buttons(landed.ana)


def test_a_voided_choice_is_made_again_before_the_blast(landed):
    landed.ana.answer("swade.duck", "swade.brace")
    landed.gm.do("void", roll=landed.bruno.answer("swade.duck", "swade.cover"), reason="Sin querer")
    with pytest.raises(Refusal):
        set_off(landed)
    landed.bruno.answer("swade.duck", "swade.brace")
    assert not any(victim["covers"] for victim in set_off(landed).input["victims"])


@pytest.mark.parametrize(("faces", "choices"), [((4, 1), {"swade.cover", "swade.brace"}), ((3, 1), CHOICES)])
def test_a_good_countdown_leaves_no_time(savage, dice, faces, choices):
    dice(*faces)
    throw(savage, countdown=True)
    savage.gm.answer("swade.throw", "swade.throw")
    land(savage, savage.irene)
    assert buttons(savage.ana) & CHOICES == choices
    for move in CHOICES - choices:
        with pytest.raises(Refusal):
            savage.ana.answer("swade.duck", move)


def test_a_botched_countdown_goes_off_in_the_hand_with_the_raise_die_for_all(savage, dice):
    dice(1, 1, 2, 3, 4, 5)
    throw(savage, countdown=True)
    land(savage, savage.irene)
    set_off(savage)
    assert blows(savage.gm) + blows(savage.ana) == [("Orduña", 8), ("Irene", 12)]


def test_a_throw_rerolled_to_a_raise_adds_the_die_and_its_damage_can_be_rerolled(savage, dice):
    set_state(savage, savage.villain, bennies=2)
    set_state(savage, savage.irene, incapacitated=True)
    dice(2, 1, 6, 2, 1, 1, 1, 5, 5)
    savage.gm.do("swade.reroll", roll=throw(savage))
    land(savage, savage.irene)
    savage.gm.do("swade.reroll_damage", roll=set_off(savage))
    assert blows(savage.ana) == [("Irene", 13)]


def test_it_may_land_on_nobody(savage):
    throw(savage)
    assert "No hay nadie" in card(land(savage))
    assert not savage.gm.awaited()


def test_a_blast_on_secret_defences_is_blind(savage, dice):
    ghost = extra(savage, secret_defences=True)
    dice(4, 1, 4)
    throw(savage)
    land(savage, ghost)
    savage.gm.answer("swade.duck", "swade.brace")
    assert set_off(savage) not in savage.ana.reader.entries()
    savage.gm.answer("blind", "apply")
    assert blows(savage.gm) == [("Guardia", 7)]


def test_it_all_works_with_no_sheets(forum, dice):
    dice(4, 1, 3, 4)
    throw(forum, die="d8", wild=True)
    land(forum, forum.irene, toughness="7 (1)")
    forum.ana.answer("swade.duck", "swade.evade", die="d6")
    set_off(forum)
    forum.ana.answer("swade.blow", "swade.accept")
    assert forum.state(forum.irene) == {"shaken": True}


def test_what_only_one_can_do_is_offered_until_someone_has(landed, dice):
    cover = landed.ana.answer("swade.duck", "swade.cover")
    assert buttons(landed.bruno) & CHOICES == {"swade.evade", "swade.brace"}
    landed.gm.do("void", roll=cover, reason="Mejor no")
    dice(2, 3)
    landed.ana.answer("swade.duck", "swade.hot_potato")
    assert buttons(landed.bruno) & CHOICES == {"swade.brace"}
    for move in CHOICES - {"swade.brace"}:
        with pytest.raises(Refusal):
            landed.bruno.answer("swade.duck", move)
    assert "swade.detonate" in buttons(landed.gm)


def test_evading_takes_a_modifier(landed, dice):
    assert "modifier" in dialog(landed.ana, "swade.evade", prompt=landed.ana.awaited()[0]).context["form"].fields
    dice(4, 1)
    assert landed.ana.answer("swade.duck", "swade.evade", modifier=2).result["total"] == 4


def test_the_dialog_opens_with_the_sheets_grenade(savage):
    thrown = [{"name": "Cuchillo", "damage": "str+d4"}, {"name": "Dinamita", "damage": "2d8", "ap": 1}]
    rewrite(savage, savage.irene, weapons=[each | {"skill": "athletics"} for each in thrown])
    initial = dialog(savage.ana, "swade.grenade").context["form"].initial
    assert (initial["reason"], initial["damage"], initial["ap"]) == ("Dinamita", "2d8", 1)


def test_a_blast_is_corrected_over_the_same_dice(landed, dice):
    for member in (landed.ana, landed.bruno):
        member.answer("swade.duck", "swade.brace")
    dice(2, 5)
    blast = set_off(landed)
    assert "Daña a 2 de 2" in card(blast)
    landed.gm.do("correct", roll=blast, damage="d6+4", toughness_0="9 (4)", toughness_1=5)
    assert blows(landed.ana) + blows(landed.bruno) == [("Tomás", 9)]


def test_a_blast_keeps_the_damage_that_a_benny_bought_through_a_correction(landed, dice):
    set_state(landed, landed.villain, bennies=1)
    for member in (landed.ana, landed.bruno):
        member.answer("swade.duck", "swade.brace")
    dice(2, 2, 5)
    blast = set_off(landed)
    landed.gm.do("swade.reroll_damage", roll=blast, hit=0)
    landed.gm.do("correct", roll=blast, toughness_0=4, toughness_1=6)
    assert blows(landed.ana) + blows(landed.bruno) == [("Irene", 8)]


def test_it_cannot_be_set_off_while_a_voided_choice_is_made_again(landed):
    first = landed.ana.answer("swade.duck", "swade.brace")
    landed.bruno.answer("swade.duck", "swade.brace")
    assert "swade.detonate" in buttons(landed.gm)
    landed.gm.do("void", roll=first, reason="Quería evadir")
    assert "swade.detonate" not in buttons(landed.gm)
