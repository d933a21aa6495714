"""Where holding, acting early and several actions meet the conditions that last a turn."""

import pytest

from games.errors import Refusal
from tests.pace.table import MISS, answer, play, strike
from tests.scene.reading import soup, text
from tests.swade.table import conditions, picking, start_fight, whose_turn
from tests.swade.test_features import profile

FIRST_CARDS = ["AS", "2C", "9H"]


@pytest.fixture
def fight(savage, dice):
    """Irene, then Orduña, then Tomás."""
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "2C", savage.villain: "9H"}, gm_deals=True)
    return savage


def next_round(fight, dice, *cards):
    dice(*picking(*cards, dealt=FIRST_CARDS))
    play(fight.gm, "next_round", skip=True)


def test_defending_from_a_hold_lasts_until_the_next_turn(fight, dice):
    answer(fight.ana, "turn", "swade.hold")
    play(fight.ana, "swade.defend")
    assert (whose_turn(fight), profile(fight.irene).parry) == (["Orduña"], 10)
    next_round(fight, dice, "KS", "8H", "3C")
    assert profile(fight.irene).parry == 6


def test_defending_ahead_of_ones_card_outlasts_that_card(fight):
    play(fight.bruno, "swade.defend")
    answer(fight.ana, "turn", "end_turn")
    answer(fight.gm, "turn", "end_turn")
    assert (whose_turn(fight), profile(fight.tomas).parry) == ([], 10)


def test_aiming_from_a_hold_is_kept_for_the_next_turn(fight, dice):
    answer(fight.ana, "turn", "swade.hold")
    play(fight.ana, "swade.aim")
    next_round(fight, dice, "KS", "8H", "3C")
    assert conditions(fight, fight.irene) == ["aiming"]


def test_a_wild_attack_from_a_hold_leaves_its_attacker_vulnerable(fight, dice):
    answer(fight.ana, "turn", "swade.hold")
    dice(*MISS)
    strike(fight.ana, fight.villain, ticked=["wild_attack"])
    assert (whose_turn(fight), conditions(fight, fight.irene)) == (["Orduña"], ["vulnerable"])


@pytest.mark.parametrize("says_so_first", [True, False])
def test_a_condition_lasts_into_a_turn_that_is_held_over_to_the_next_round(fight, dice, says_so_first):
    answer(fight.ana, "turn", "swade.hold")
    play(fight.gm, "give_condition", speaker=fight.irene, condition="distracted")
    next_round(fight, dice, "8H", "3C")
    if says_so_first:
        play(fight.ana, "swade.interrupt")
    dice(*MISS)
    strike(fight.ana, fight.villain)
    assert fight.campaign.entries.get(kind="swade.attack").input["modifier"] == -2
    assert conditions(fight, fight.irene) == []


def test_a_wild_attack_does_not_shorten_a_condition(fight, dice):
    play(fight.gm, "give_condition", speaker=fight.irene, condition="vulnerable", until="gm")
    dice(*MISS)
    strike(fight.ana, fight.villain, ticked=["wild_attack"])
    play(fight.gm, "end_fight")
    assert conditions(fight, fight.irene) == ["vulnerable"]


def test_a_test_does_not_shorten_a_condition(fight, dice):
    play(fight.gm, "give_condition", speaker=fight.villain, condition="distracted", until="fight")
    dice(3, 5, 5, 1)
    play(fight.ana, "swade.test", trait="fighting", target=fight.villain, leaves="distracted")
    answer(fight.gm, "turn", "end_turn")
    assert fight.campaign.entries.get(kind="swade.opposed").result["winner"] == "a"
    assert conditions(fight, fight.villain) == ["distracted"]


def test_after_the_first_of_two_actions_nothing_is_offered_that_takes_a_whole_turn(fight, dice):
    dice(*MISS)
    strike(fight.ana, fight.villain, ticked=["actions_2"])
    offered = text(soup(fight.ana).select_one("#turn-box"))
    assert "Hacer un truco" in offered
    assert [each for each in ("Quedar en espera", "Defenderse", "Apuntar") if each in offered] == []
    with pytest.raises(Refusal):
        fight.ana.answer("turn", "swade.hold")
