"""Nothing is left waiting, and no state outlives its moment."""

import pytest

from games.errors import Refusal
from tests.pages import buttons, card, dialog, words
from tests.v5.helpers import adjust, attack, count, defend, exchange, hits, last, verdict, waiting

SEALED = "Se mostrará cuando responda"


def dismiss(party, member, kind):
    party.gm.do("dismiss", prompt=member.awaited(kind)[0])


def start_task(party, **fields):
    usual = {"reason": "El portón", "type": "race", "goal_1": 6, "pool_1": 4, "team": [party.irene]}
    return party.gm.do("v5.task", **usual | fields)


def win_contest(party, dice, **fields):
    dice(*hits(3), *hits(1))
    party.ana.do("v5.contest", reason="Pulso", opponent=party.villain, pool=4, stands=True, **fields)
    party.gm.answer("v5.resist", "v5.resist", pool=4, stands=True)


def test_a_test_that_nobody_rolled_in_goes_to_the_gm(vampire):
    start_task(vampire)
    dismiss(vampire, vampire.ana, "v5.effort")
    assert buttons(vampire.gm, "/") == {"v5.resume", "v5.abandon"}
    vampire.gm.answer("v5.stalled", "v5.resume")
    assert waiting(vampire) == [("v5.effort", "Irene")]
    dismiss(vampire, vampire.ana, "v5.effort")
    vampire.gm.answer("v5.stalled", "v5.abandon")
    assert (waiting(vampire), count(vampire, "v5.abandoned")) == ([], 1)


def test_a_dismissed_attack_says_so_and_still_costs_its_rouse_check(vampire, dice):
    dice(*hits(2, of=6))
    attack(vampire.ana, vampire.tomas, surge=True)
    assert SEALED in vampire.bruno.page()
    dice(2)
    dismiss(vampire, vampire.bruno, "v5.defend")
    assert SEALED not in vampire.bruno.page()
    assert "El director lo descarta" in vampire.bruno.page()
    assert vampire.state(vampire.irene)["hunger"] == 2


def test_so_does_one_cut_short_by_a_concession(vampire, dice):
    dice(*hits(2, of=6), 2)
    attack(vampire.ana, vampire.villain, surge=True)
    vampire.ana.do("v5.concede", reason="Me rindo")
    vampire.gm.answer("v5.concession", "v5.accept_concession")
    assert vampire.state(vampire.irene)["hunger"] == 2


def test_a_voided_attack_promises_nothing_either(vampire):
    vampire.gm.do("void", roll=attack(vampire.ana, vampire.villain), reason="No llega")
    assert "se canceló" in vampire.bruno.page()


@pytest.mark.parametrize("how", ["dismiss", "void"])
def test_the_other_defender_of_a_split_attack_keeps_their_willpower(vampire, dice, how):
    dice(*hits(1, of=2), *hits(1, of=2), *hits(0))
    attack(vampire.gm, vampire.irene, vampire.tomas, speaker=vampire.villain)
    answered = vampire.ana.awaited("v5.defend")[0].opened_by
    defend(vampire.ana, stands=False)
    unanswered = vampire.bruno.awaited("v5.defend")[0]
    if how == "dismiss":
        vampire.gm.do("dismiss", prompt=unanswered)
    else:
        vampire.gm.do("void", roll=unanswered.opened_by, reason="No llega")
    assert waiting(vampire) == [("v5.stand", "Irene")]
    assert answered in vampire.ana.reader.entries()
    vampire.ana.answer("v5.stand", "v5.stand")
    assert count(vampire, "v5.clash") == 1


def test_a_grapple_ends_with_its_holder_and_comes_back_if_that_is_voided(vampire, dice):
    exchange(vampire, dice, hits(3), hits(1), move="grapple")
    fall = adjust(vampire, vampire.irene, torpor=True)
    assert "grappled_by" not in vampire.state(vampire.villain)
    vampire.gm.do("void", roll=fall, reason="Error")
    assert "grappled_by" in vampire.state(vampire.villain)


@pytest.mark.parametrize("ending", ["end_fight", "v5.settle"])
def test_a_grapple_ends_with_the_fight(vampire, dice, ending):
    exchange(vampire, dice, hits(3), hits(1), move="grapple")
    vampire.gm.do(ending)
    assert "grappled_by" not in vampire.state(vampire.villain)


def test_nor_does_one_begin_after_it(vampire, dice):
    dice(*hits(3), *hits(1))
    attack(vampire.ana, vampire.villain, move="grapple")
    vampire.gm.do("end_fight")
    defend(vampire.gm)
    assert "grappled_by" not in vampire.state(vampire.villain)


def two_turns(party):
    for _turn in range(2):
        assert "surprised_by" in party.state(party.villain)
        party.gm.do("next_round", skip=True)


SURPRISE_ENDS = {
    "a whole turn passes": two_turns,
    "the fight ends": lambda party: party.gm.do("end_fight"),
    "the winner falls": lambda party: adjust(party, party.irene, torpor=True),
    "the winner does something else": lambda party: party.ana.do("v5.pool", reason="Charlar", pool=3),
    "the winner attacks another": lambda party: attack(party.ana, party.tomas),
    "the loser acts": lambda party: attack(party.gm, party.tomas, speaker=party.villain),
}


@pytest.mark.parametrize("end", SURPRISE_ENDS.values(), ids=SURPRISE_ENDS)
def test_surprise_has_a_tag_and_an_end(vampire, dice, end):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain])
    win_contest(vampire, dice, purpose="surprise")
    assert "Por sorpresa" in vampire.bruno.page(vampire.villain.get_absolute_url())
    end(vampire)
    assert "surprised_by" not in vampire.state(vampire.villain)


def test_voiding_the_roll_that_gave_surprise_away_gives_it_back(vampire, dice):
    win_contest(vampire, dice, purpose="surprise")
    vampire.gm.do("void", roll=vampire.ana.do("v5.pool", reason="Charlar", pool=3), reason="Era de otro")
    assert "surprised_by" in vampire.state(vampire.villain)


@pytest.mark.parametrize("move", ["v5.rouse", "v5.attack", "v5.contest", "v5.pool", "v5.frenzy"])
def test_someone_in_torpor_does_nothing(vampire, move):
    adjust(vampire, vampire.irene, torpor=True)
    assert move not in buttons(vampire.ana, vampire.irene.get_absolute_url())
    with pytest.raises(Refusal, match="fuera de combate"):
        vampire.ana.do(move, reason="Sigo", pool=3)


def test_nor_do_they_finish_an_extended_test(vampire):
    start_task(vampire)
    adjust(vampire, vampire.irene, torpor=True)
    assert not vampire.ana.awaited()
    with pytest.raises(Refusal, match="fuera de combate"):
        vampire.gm.answer("v5.effort", "v5.effort")


def test_they_lose_a_contest_unrolled(vampire, dice):
    dice(*hits(1))
    vampire.ana.do("v5.contest", reason="Pulso", opponent=vampire.tomas, pool=4, stands=True)
    adjust(vampire, vampire.tomas, torpor=True)
    assert buttons(vampire.bruno, "/") == {"v5.yield"}
    vampire.bruno.answer("v5.resist", "v5.yield", mode="helpless")
    assert last(vampire, "v5.contest").result["winner"] == "a"


def test_a_rolls_own_rouse_check_leaves_willpower_open_and_another_roll_does_not(vampire, dice):
    dice(*hits(1, of=3), 7)
    roll = vampire.ana.do("v5.pool", reason="Saltar", pool=1, surge=True)
    assert "v5.willpower" in buttons(vampire.ana, roll.get_absolute_url())
    vampire.ana.do("v5.rouse")
    with pytest.raises(Refusal, match="Es tarde"):
        vampire.ana.do("v5.willpower", roll=roll, failures=1)


def test_opposed_rolls_take_a_turn_and_win_a_short_conflict(vampire, dice):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain])
    vampire.gm.do("v5.shorten")
    for _turn in range(3):
        win_contest(vampire, dice)
        assert not vampire.ana.awaited("turn")
        vampire.gm.do("next_round", skip=True)
    assert last(vampire, "v5.settled").data["detail"] == {"pcs": 3, "npcs": 0}


@pytest.mark.parametrize(
    ("attacked_with", "traits", "cover"),
    [("sword", ["strength", "firearms"], None), ("pistol", ["composure", "firearms"], "none")],
)
def test_a_gun_answers_a_sword_at_arms_length(vampire, attacked_with, traits, cover):
    attack(vampire.gm, vampire.irene, speaker=vampire.villain, weapon=attacked_with)
    answer = defend(vampire.ana, stance="attack", weapon="pistol")
    assert (answer.data["detail"]["pool"]["traits"], answer.input.get("cover")) == (traits, cover)


def test_successes_that_add_up_are_no_failure(vampire, dice):
    task = start_task(vampire, type="complex", count="cascade", difficulty_1=4)
    dice(*hits(2))
    assert verdict(vampire.ana.answer("v5.effort", "v5.effort")) == "2 éxitos"
    assert "dificultad" not in card(task)


def test_a_whispered_attack_says_that_its_target_reads_it(vampire):
    assert "y para quien tenga que tirar" in words(dialog(vampire.ana, "v5.attack", audience="gm").text)


def test_attacking_out_of_turn_is_noticed(vampire):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas], free_order=False)
    assert "No es el turno" not in dialog(vampire.ana, "v5.attack").text
    slow = vampire.npc("Lento", sheet=None)
    vampire.gm.do("fight", combatants=[vampire.irene, slow])
    assert "No es el turno de Lento" in dialog(vampire.gm, "v5.attack", speaker=slow).text
