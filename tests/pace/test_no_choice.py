"""What is not a choice happens by itself, and takes no choice from anyone."""

from unittest.mock import patch

import pytest
from django.db import OperationalError
from django.http import QueryDict

from characters.services import edit_sheet
from rolls.engine.play import HANDLERS
from rolls.models import Fight
from rolls.review.history import History
from tests.pace.table import MISS, SHAKE, WOUND, answer, awaited, mark, order, play, since, strike, work
from tests.pages import card, words
from tests.swade.table import attack, extra, hurt, picking, set_state, start_fight, whose_turn


def test_a_blow_that_can_only_be_taken_lands_and_the_turn_ends(fight, dice):
    before = mark(fight)
    dice(*WOUND, 5, 1)
    strike(fight.ana, fight.villain, on_miss="")
    assert since(fight, before) == ["attack tapped", "wound forced", "unshake forced"]
    assert (fight.state(fight.villain), whose_turn(fight)) == ({"wounds": 1}, ["Orduña"])
    assert "no había nada que elegir" in card(fight.campaign.entries.latest("seq"))


def test_a_step_is_made_with_its_players_seat_and_is_news_to_them(fight, dice):
    answer(fight.ana, "turn", "end_turn")
    fight.bruno.page()
    dice(*SHAKE, 5, 1)
    strike(fight.gm, fight.tomas, by=fight.villain)
    roll = fight.campaign.entries.latest("seq")
    assert (roll.kind, roll.seat, roll.by_proxy) == ("swade.unshake", fight.bruno.seat, False)
    assert roll.post.is_news_to(fight.bruno.seat)


def test_a_blow_waits_while_its_attacker_may_reroll(fight, dice):
    set_state(fight, fight.irene, bennies=1)
    dice(*SHAKE)
    strike(fight.ana, fight.villain, on_miss="")
    assert (awaited(fight.ana), awaited(fight.gm)) == ([("stand", "Irene")], [])
    assert "Golpe a punto de llegar" in words(fight.bruno.page())
    dice(5, 1)
    answer(fight.ana, "swade.stand", "swade.stand")
    assert whose_turn(fight) == ["Orduña"]


def test_the_last_benny_closes_the_window(fight, dice):
    set_state(fight, fight.irene, bennies=1)
    dice(*MISS)
    strike(fight.ana, fight.villain, on_miss="")
    dice(*MISS)
    play(fight.ana, "swade.reroll", roll=fight.campaign.entries.latest("seq"))
    assert whose_turn(fight) == ["Orduña"]


@pytest.mark.parametrize(("faces", "bennies"), [(MISS * 2, 2), ((*SHAKE, 5, 1), 3)])
def test_a_miss_is_rerolled_once_if_the_attacker_said_so(fight, dice, faces, bennies):
    set_state(fight, fight.irene, bennies=3)
    dice(*faces)
    strike(fight.ana, fight.villain, on_miss="reroll")
    assert (fight.state(fight.irene), whose_turn(fight)) == ({"bennies": bennies}, ["Orduña"])


def test_a_whispered_blow_is_not_in_the_tracker_of_those_who_did_not_hear(fight, dice):
    set_state(fight, fight.irene, bennies=1)
    dice(*SHAKE)
    strike(fight.ana, fight.villain, on_miss="", audience="gm")
    assert "a punto" in words(fight.gm.page())
    assert "a punto" not in words(fight.bruno.page())


def test_no_benny_is_spent_for_a_player_who_has_given_no_word(fight, dice):
    set_state(fight, fight.tomas, bennies=3)
    dice(*WOUND)
    strike(fight.ana, fight.tomas)
    assert awaited(fight.bruno) == [("blow", "Tomás")]


def test_an_extra_takes_a_blow_and_a_wild_card_soaks_it(savage, dice):
    guard = extra(savage, state={"bennies": 1})
    set_state(savage, savage.villain, bennies=1)
    before = mark(savage)
    dice(*WOUND, *WOUND, 5, 1)
    strike(savage.ana, guard)
    strike(savage.ana, savage.villain)
    assert since(savage, before)[1::2] == ["wound ordered", "soak ordered"]
    assert (savage.state(guard)["incapacitated"], savage.state(savage.villain)) == (True, {})


def end_the_round(fight):
    for member in (fight.ana, fight.gm, fight.bruno):
        answer(member, "turn", "end_turn")


def test_the_next_round_deals_itself(fight, dice):
    dice(*picking("3C", "KS", "4C", dealt=["AS", "2C", "9H"]))
    end_the_round(fight)
    assert (Fight.objects.get().round, fight.campaign.entries.latest("seq").seat) == (2, fight.gm.seat)


def test_the_gm_may_ask_to_see_each_round(savage, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "2C", savage.villain: "9H"}, gm_deals=True)
    end_the_round(savage)
    assert awaited(savage.gm) == [("round", "")]


def test_the_deal_waits_for_a_blow_to_be_answered(fight):
    set_state(fight, fight.irene, bennies=1)
    answer(fight.ana, "turn", "end_turn")
    hurt(fight, fight.irene, 9)
    answer(fight.gm, "turn", "end_turn")
    answer(fight.bruno, "turn", "end_turn")
    assert (Fight.objects.get().round, awaited(fight.gm)) == (1, [])
    assert "Faltan algunas respuestas" in words(fight.bruno.page())


def test_a_fight_that_one_side_has_lost_waits_for_the_gm(fight):
    set_state(fight, fight.villain, incapacitated=True)
    answer(fight.ana, "turn", "end_turn")
    answer(fight.bruno, "turn", "end_turn")
    assert awaited(fight.gm) == [("round", "")]


def test_a_round_in_which_nobody_played_does_not_deal_another(fight, dice):
    for each in (fight.irene, fight.tomas, fight.villain):
        set_state(fight, each, shaken=True)
    dice(*MISS * 3, *picking("3C", "KS", "4C", dealt=["AS", "2C", "9H"]), *MISS * 3)
    work()
    assert (Fight.objects.get().round, awaited(fight.gm)) == (2, [("round", "")])


def test_a_death_waits_for_the_gm(savage, dice):
    hurt(savage, savage.irene, 25)
    dice(3, 2, 3, 3)
    work()
    assert savage.state(savage.irene)["bleeding"]
    dice(2, 1)
    answer(savage.gm, "swade.bleeding", "swade.bleed")
    assert awaited(savage.gm) == [("death", "Irene")]


def test_a_blind_roll_waits_for_the_gm(savage, dice):
    dice(*WOUND)
    strike(savage.ana, savage.villain, visibility="blind")
    assert (awaited(savage.gm), savage.state(savage.villain)) == ([("blind", "Irene")], {})
    answer(savage.gm, "blind", "apply")
    assert savage.state(savage.villain)["wounds"] == 1


def test_a_voiding_does_not_set_a_step_off_again(fight, dice):
    set_state(fight, fight.irene, shaken=True)
    dice(*MISS)
    work()
    assert whose_turn(fight) == ["Orduña"]
    play(fight.gm, "void", roll=fight.campaign.entries.latest("seq"), reason="Tenía un +2")
    assert ("turn", "Irene") in awaited(fight.ana)
    dice(*MISS)
    play(fight.ana, "swade.unshake", wild=True)
    assert whose_turn(fight) == ["Orduña"]


def test_a_blow_whose_landing_is_voided_waits_for_its_tap(savage):
    hurt(savage, savage.irene, 9)
    work()
    play(savage.gm, "void", roll=savage.campaign.entries.latest("seq"), reason="No")
    assert (awaited(savage.ana), savage.state(savage.irene)) == ([("blow", "Irene")], {})


def test_a_step_that_fails_falls_back_to_asking(savage):
    hurt(savage, savage.irene, 9)
    with patch.dict(HANDLERS._by_name, {"swade.accept": lambda play, command: 1 / 0}):
        work()
    work()
    assert awaited(savage.ana) == [("blow", "Irene")]


def test_the_worker_finishes_what_a_failure_left_with_the_same_dice(fight, dice):
    set_state(fight, fight.irene, shaken=True)
    dice(5, 1)
    with patch("rolls.pace.steps.performing.finish", side_effect=OperationalError), pytest.raises(OperationalError):
        work()
    before = mark(fight)
    work()
    assert since(fight, before) == ["unshake forced"]
    assert [face for _sides, face in fight.campaign.entries.latest("seq").steps[0]["dice"]] == [5, 1]


def test_nothing_happens_while_the_campaign_is_paused(savage, dice):
    dice(*WOUND)
    attack(savage.ana, savage.villain)
    savage.campaign.status = "paused"
    savage.campaign.save()
    work()
    assert savage.state(savage.villain) == {}


def test_a_grenade_goes_off_once_everyone_has_chosen(savage, dice):
    dice(5, 1)
    play(savage.ana, "swade.grenade", reason="Granada", damage="1d6")
    before = mark(savage)
    dice(*MISS, 5)
    answer(savage.gm, "swade.area", "swade.area", victims=[savage.villain])
    assert since(savage, before) == ["area tapped", "evade ordered", "blast forced", "wound forced"]


def test_the_history_filters_automatic_steps_and_never_flags_one(fight, dice):
    order(fight.bruno, request="roll")
    fight.bruno.do("free", reason="Su primera tirada", expression="d6")
    set_state(fight, fight.irene, shaken=True)
    edit_sheet(seat=fight.bruno.seat, character=fight.tomas, changes={"traits": {"notice": "d12"}})
    fight.gm.do("swade.request", reason="Un ruido", asked=[fight.tomas], trait="notice")
    dice(*MISS, 5, 1)
    work()

    def found(query):
        return [each.kind for each in History(QueryDict(query), fight.gm.reader).entries()]

    assert found("automatic=any") == ["swade.unshake", "swade.trait"]
    assert found("automatic=ordered") == ["swade.trait"]
    assert "swade.trait" not in found("automatic=none")
    assert found("flag=any") == []
    dice(*MISS)
    fight.bruno.do("swade.trait", reason="Otra", trait="notice", wild=True)
    assert found("flag=raised") == ["swade.trait"]


def test_an_ordered_roll_waits_while_its_character_may_reroll_another(fight, dice):
    set_state(fight, fight.irene, bennies=1)
    order(fight.ana, request="roll")
    dice(*MISS)
    strike(fight.ana, fight.villain, on_miss="")
    play(fight.gm, "swade.request", reason="Un ruido", asked=[fight.irene], trait="notice")
    assert awaited(fight.ana) == [("stand", "Irene")]


def test_a_gm_who_attacks_for_a_player_spends_no_benny_of_theirs_unasked(fight, dice):
    set_state(fight, fight.irene, bennies=1)
    dice(*MISS)
    strike(fight.gm, fight.villain, by=fight.irene, on_miss="reroll")
    assert (fight.state(fight.irene), awaited(fight.ana)) == ({"bennies": 1}, [("stand", "Irene")])


def test_the_last_turn_of_a_short_conflict_calls_the_gm(vampire):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain])
    vampire.gm.do("v5.shorten")
    for _turn in range(3):
        for _fighter in range(2):
            answer(vampire.ana if vampire.ana.awaited("turn") else vampire.gm, "turn", "end_turn")
    assert (Fight.objects.get().round, [kind for kind, _name in awaited(vampire.gm)]) == (3, ["round"])
    assert "Ver quién ha ganado" in vampire.gm.page("/")
    assert "Siguiente turno" not in vampire.gm.page()
    answer(vampire.gm, "round", "next_round")
    assert vampire.campaign.entries.latest("seq").kind == "v5.settled"


def test_the_news_outlasts_a_fight_that_ends_while_it_is_drawn(vampire):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain], gm_deals=True)
    for _fighter in range(2):
        answer(vampire.ana if vampire.ana.awaited("turn") else vampire.gm, "turn", "end_turn")
    assert vampire.gm.awaited("round")
    Fight.objects.all().delete()
    assert "Siguiente turno" not in vampire.gm.page("/")
