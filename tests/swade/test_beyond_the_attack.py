"""Opposed rolls, Tests, Support, powers and dramatic tasks, played as the pages play them."""

import pytest
from bs4 import BeautifulSoup

from characters.swade.sheet import POWERS, Action
from rolls.dialogs.sending import InvalidForm
from rolls.review.flags import flags_of
from rules.swade import actions
from tests.pace.table import MISS, answer, awaited, mark, play, since, strike
from tests.pages import card, dialog
from tests.swade.table import (
    GUN,
    conditions,
    notice,
    picking,
    rewrite,
    set_state,
    start_fight,
    teach,
    weapon,
    whose_turn,
)
from tests.swade.test_features import profile


def last(party, kind):
    return party.campaign.entries.filter(kind=f"swade.{kind}").latest("seq")


@pytest.fixture
def fight(savage, dice):
    """Irene, then Orduña, then Tomás."""
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "2C", savage.villain: "9H"}, gm_deals=True)
    return savage


def next_round(fight, dice):
    dice(*picking("KS", "8H", "3C", dealt=["AS", "2C", "9H"]))
    play(fight.gm, "next_round", skip=True)


@pytest.mark.parametrize(
    ("a", "b", "winner", "raises"), [(9, 4, "a", 1), (7, 4, "a", 0), (4, 4, "b", 0), (3, -2, "b", 0), (4, -4, "a", 2)]
)
def test_the_rule_of_an_opposed_roll(a, b, winner, raises):
    assert actions.OPPOSED.work_out({"a": a, "b": b}) == {"winner": winner, "raises": raises}


def test_an_opposed_roll_has_one_winner(savage, dice):
    dice(6, 3, 1, 4, 1)
    play(savage.ana, "swade.oppose", trait="notice", target=savage.villain, against="spirit")
    assert "Éxito" not in card(last(savage, "attempt")) + card(last(savage, "resist"))
    assert "9 contra 4" in card(last(savage, "opposed"))
    assert "Gana Irene, con aumento" in card(last(savage, "opposed"))


def test_one_who_fails_needs_no_answer(savage, dice):
    dice(*MISS)
    play(savage.ana, "swade.test", trait="notice", target=savage.villain, leaves="distracted")
    assert not savage.campaign.prompts.exists()


@pytest.mark.parametrize(
    ("trait", "attribute", "faces", "state"),
    [
        ("athletics", "agility", (5, 1, 5, 1), []),
        ("notice", "smarts", (5, 1, 4, 1), ["conditions"]),
        ("persuasion", "spirit", (4, 4, 2, 1, 4, 1), ["conditions", "shaken"]),
    ],
)
def test_a_test_is_opposed_by_its_skills_attribute(savage, dice, trait, attribute, faces, state):
    dice(*faces)
    play(savage.ana, "swade.test", trait=trait, target=savage.villain, leaves="vulnerable")
    assert (last(savage, "resist").trait, sorted(savage.state(savage.villain))) == (attribute, state)


def test_the_actor_spends_bennies_first_and_the_resisters_benny_undoes_the_result(fight, dice):
    set_state(fight, fight.irene, bennies=1)
    set_state(fight, fight.tomas, bennies=1)
    dice(5, 1)
    play(fight.ana, "swade.test", trait="notice", target=fight.tomas, leaves="distracted")
    assert awaited(fight.bruno) == []
    dice(*MISS)
    answer(fight.ana, "swade.stand", "swade.stand")
    assert (conditions(fight, fight.tomas), awaited(fight.bruno)) == (["distracted"], [("stand", "Tomás")])
    dice(5, 1)
    play(fight.bruno, "swade.reroll", roll=last(fight, "resist"))
    assert conditions(fight, fight.tomas) == []


@pytest.mark.parametrize(("supports", "bonus"), [([(4, 1)], 1), ([(6, 2, 1)], 2), ([(1, 1)], -2), ([(6, 2, 1)] * 3, 4)])
def test_support_adds_to_one_roll_of_its_trait(savage, dice, supports, bonus):
    for faces in supports:
        dice(*faces)
        play(savage.ana, "swade.support", trait="notice", target=savage.tomas, helps="notice")
    dice(*MISS * 3)
    assert notice(savage.bruno, trait="vigor").input["modifier"] == 0
    assert [notice(savage.bruno).input["modifier"] for _ in range(2)] == [bonus, 0]


def test_support_lapses_when_the_allys_turn_ends(fight, dice):
    dice(4, 1)
    play(fight.ana, "swade.support", trait="notice", target=fight.tomas, helps="fighting")
    answer(fight.gm, "turn", "end_turn")
    assert conditions(fight, fight.tomas) == ["supported"]
    answer(fight.bruno, "turn", "end_turn")
    assert conditions(fight, fight.tomas) == []


def test_defending_takes_the_turn_and_lasts_until_the_next(fight, dice):
    play(fight.ana, "swade.defend")
    assert (whose_turn(fight), profile(fight.irene).parry) == (["Orduña"], 10)
    next_round(fight, dice)
    assert (whose_turn(fight), profile(fight.irene).parry) == (["Irene"], 6)


def test_aiming_adds_to_the_next_turns_shot(fight, dice):
    play(fight.ana, "swade.aim")
    next_round(fight, dice)
    dice(1, 1)
    strike(fight.ana, fight.villain, weapon=weapon(fight.irene, GUN), rate_of_fire=1)
    assert "+2 Apuntando" in card(last(fight, "attack"))
    assert conditions(fight, fight.irene) == []


def test_two_declared_actions_keep_the_turn_open_for_the_second(fight, dice):
    dice(*MISS)
    strike(fight.ana, fight.villain, ticked=["actions_2"])
    assert whose_turn(fight) == ["Irene"]
    second = dialog(fight.ana, "swade.attack", weapon=weapon(fight.irene, 0))
    assert BeautifulSoup(second.text, "html.parser").select_one(".chips [selected]")["value"] == "actions_2"
    dice(*MISS)
    strike(fight.ana, fight.villain, ticked=["actions_2"])
    assert (whose_turn(fight), last(fight, "attack").input["modifier"]) == (["Orduña"], -2)


@pytest.mark.parametrize(("faces", "turn"), [(MISS, "Orduña"), ((6, 1, 1), "Irene")])
def test_someone_stunned_rolls_vigor_as_their_turn_starts(fight, dice, faces, turn):
    dice(*faces)
    play(fight.gm, "give_condition", speaker=fight.irene, condition="stunned")
    assert (whose_turn(fight), last(fight, "rally").input["modifier"]) == ([turn], -2)


# Powers


@pytest.mark.parametrize(
    ("faces", "state"),
    [((5, 1, 1, 1), {"power_spent": 3}), (MISS, {"power_spent": 1}), ((1, 1), {"power_spent": 1, "fatigue": 1})],
)
def test_a_bolt_pays_in_its_own_entry_and_raises_no_flag(savage, dice, faces, state):
    bolt = teach(savage, savage.irene, POWERS["bolt"]("notice").model_copy(update={"cost": 3}))
    dice(*faces)
    before = mark(savage)
    strike(savage.ana, savage.villain, weapon=bolt)
    roll = last(savage, "attack")
    assert (since(savage, before), savage.state(savage.irene), flags_of([roll])) == (
        ["attack tapped"],
        state,
        {roll.id: []},
    )
    play(savage.gm, "void", roll=roll, reason="No")
    assert savage.state(savage.irene) == {}


def test_a_rerolled_power_is_paid_for_once(savage, dice):
    bolt = teach(savage, savage.irene, POWERS["bolt"]("notice").model_copy(update={"cost": 3}))
    set_state(savage, savage.irene, bennies=1)
    dice(*MISS, 5, 1, 1, 1)
    strike(savage.ana, savage.villain, weapon=bolt, on_miss="reroll")
    assert savage.state(savage.irene) == {"power_spent": 3}


def test_a_power_that_cannot_be_paid_for_is_refused(savage):
    protection = teach(savage, savage.irene, POWERS["protection"]("notice"))
    set_state(savage, savage.irene, power_spent=10)
    with pytest.raises(InvalidForm, match="quedan 0"):
        savage.ana.do("swade.use", action=protection)


@pytest.mark.parametrize(("faces", "toughness"), [((4, 1), 7), ((6, 2, 1), 9), (MISS, 5)])
def test_protection_is_a_condition_of_its_own_name_in_a_prepared_turn(fight, dice, faces, toughness):
    protection = teach(fight, fight.tomas, POWERS["protection"]("notice"))
    play(fight.bruno, "swade.use", action=protection, target=fight.irene, on_miss="stand", prepare=True)
    answer(fight.ana, "turn", "end_turn")
    dice(*faces)
    answer(fight.gm, "turn", "end_turn")
    assert (profile(fight.irene).toughness(), whose_turn(fight)) == (toughness, [])
    assert ("Protección" in fight.ana.page().partition('id="tracker"')[2]) == (toughness > 5)


def test_a_resisted_action_leaves_its_condition_only_if_it_wins(savage, dice):
    snare = teach(
        savage, savage.irene, Action(name="Enredar", trait="notice", resisted_by="agility", leaves="entangled")
    )
    dice(5, 1, *MISS)
    play(savage.ana, "swade.use", action=snare, target=savage.villain)
    assert conditions(savage, savage.villain) == ["entangled"]


# Requests


def test_a_request_names_a_skill_of_their_own_or_lets_them_choose(savage, dice):
    for character, die in ((savage.irene, "d10"), (savage.tomas, "d8")):
        rewrite(savage, character, custom_skills=[{"name": "Minería", "die": die}])
    mining = profile(savage.tomas).sheet.custom_skills[0].id
    dice(*MISS)
    play(savage.gm, "swade.request", reason="La veta", asked=[savage.irene, savage.villain], trait=mining)
    assert last(savage, "trait").input["die"] == "unskilled"
    assert "Tirar Minería" in savage.ana.page("/")
    dice(*MISS * 2)
    answer(savage.ana, "request", "swade.trait")
    assert (last(savage, "trait").input["die"], "Minería" in card(last(savage, "trait"))) == ("d10", True)
    play(savage.gm, "swade.request", reason="Como puedas", asked=[savage.irene], trait="any", modifier=-1)
    answer(savage.ana, "request", "swade.trait", trait="fighting", wild=True)
    assert (last(savage, "trait").input["die"], last(savage, "trait").input["modifier"]) == ("d8", -1)


# Dramatic tasks


def start_task(party, dice, *cards, **fields):
    dice(*picking(*cards))
    team = [party.irene, party.tomas][: len(cards)]
    play(party.gm, "swade.task", reason="La bomba", team=team, trait="notice", **fields)


def effort(member, dice, *faces):
    dice(*faces)
    answer(member, "swade.effort", "swade.effort")


def test_a_task_adds_up_its_rounds(savage, dice):
    start_task(savage, dice, "AS", "KH", goal=3, rounds=2)
    effort(savage.ana, dice, 6, 2, 1)
    effort(savage.bruno, dice, 1, 1, *picking("2H", "3H"))
    assert last(savage, "progress").result == {"tokens": 1, "fate": "going"}
    effort(savage.ana, dice, 4, 1)
    effort(savage.bruno, dice, 4, 1)
    assert (last(savage, "progress").result["fate"], awaited(savage.ana)) == ("done", [])


@pytest.mark.parametrize(("card_dealt", "rounds"), [("9C", 3), ("9H", 1)])
def test_a_task_fails_on_a_club_or_when_its_rounds_run_out(savage, dice, card_dealt, rounds):
    start_task(savage, dice, card_dealt, rounds=rounds)
    effort(savage.ana, dice, 5, 1)
    assert "La tarea fracasa" in card(last(savage, "progress"))


def test_a_round_is_not_counted_while_a_benny_may_change_it(savage, dice):
    set_state(savage, savage.irene, bennies=1)
    start_task(savage, dice, "9C", goal=1)
    effort(savage.ana, dice, *MISS)
    assert (awaited(savage.ana), awaited(savage.gm)) == ([("stand", "Irene")], [])
    dice(6, 1, 1)
    play(savage.ana, "swade.reroll", roll=last(savage, "effort"))
    assert last(savage, "progress").result["fate"] == "done"


@pytest.mark.parametrize("way_out", ["swade.abandon", "void"])
def test_a_task_that_is_called_off_leaves_nothing_waiting(savage, dice, way_out):
    start_task(savage, dice, "AS", "KH")
    fields = (
        {"roll": last(savage, "task"), "reason": "No"} if way_out == "void" else {"prompt": savage.ana.awaited()[0]}
    )
    play(savage.gm, way_out, **fields)
    assert not savage.campaign.prompts.filter(closed_at=None).exists()
