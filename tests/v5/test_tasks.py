import re

import pytest

from tests.v5.helpers import adjust, count, errors, hits, last, verdict, waiting


def start(party, **fields):
    usual = {"reason": "El portón", "type": "race", "goal_1": 6, "pool_1": "Fuerza + Atletismo"}
    return party.gm.do("v5.task", **{**usual, "team": [party.irene, party.tomas], **fields})


def effort(member, dice, successes):
    dice(*hits(successes))
    return member.answer("v5.effort", "v5.effort")


def stand(*members):
    for member in members:
        for prompt in member.awaited("v5.stand"):
            member.do("v5.stand", prompt=prompt)


def play_round(party, dice, *successes):
    """Irene's, Tomás's and then Orduña's."""
    members = [party.ana, party.bruno, party.gm][: len(successes)]
    for member, each in zip(members, successes, strict=True):
        effort(member, dice, each)
    stand(*members)
    return last(party, "v5.progress").result["progress"]


def test_a_race_adds_up_the_teams_successes(vampire, dice):
    start(vampire)
    assert play_round(vampire, dice, 2, 1) == 3
    assert re.search(r'<progress\s+value="3"\s+max="6"', vampire.ana.page())
    assert (play_round(vampire, dice, 0, 3), waiting(vampire)) == (6, [])


def test_a_series_counts_the_rolls_that_are_won(vampire, dice):
    assert "dificultad" in errors(start, vampire, type="series")
    start(vampire, type="series", goal_1=3, difficulty_1=2)
    assert [play_round(vampire, dice, 4, 1), play_round(vampire, dice, 2, 2)] == [1, 3]


def test_blockers_take_their_successes_off(vampire, dice):
    assert errors(start, vampire, blockers=[vampire.irene])
    start(vampire, blockers=[vampire.villain], blocking_pool="4")
    assert [play_round(vampire, dice, 2, 2, 1), play_round(vampire, dice, 1, 0, 4)] == [3, 3]


def test_a_complex_task_goes_by_stages_and_a_total_failure_starts_it_over(vampire, dice):
    start(vampire, type="complex", count="cascade", goal_1=2, goal_2=5, pool_2="Astucia + Consciencia")
    play_round(vampire, dice, 1, 2)
    assert vampire.ana.awaited("v5.effort")[0].data["traits"] == ["wits", "awareness"]
    assert [play_round(vampire, dice, 1, 1), play_round(vampire, dice, 0, 0)] == [2, 0]
    assert "Fallo total" in verdict(last(vampire, "v5.progress"))
    assert vampire.ana.awaited("v5.effort")[0].data["stage"] == 0


def test_with_no_pool_set_each_picks_from_their_sheet(vampire):
    start(vampire, pool_1="")
    assert vampire.ana.answer("v5.effort", "v5.effort", first="wits", second="occult").result["dice"] == 2


def test_willpower_and_corrections_count_in_the_round(vampire, dice):
    start(vampire)
    effort(vampire.ana, dice, 1)
    dice(8, 8)
    vampire.ana.answer("v5.stand", "v5.willpower", failures=1)
    roll = effort(vampire.bruno, dice, 1)
    dice(9)
    vampire.gm.do("correct", roll=roll, modifier="+1")
    stand(vampire.bruno)
    assert last(vampire, "v5.progress").input["successes"] == [3, 2]


def test_a_voided_roll_is_asked_for_again(vampire, dice):
    start(vampire)
    vampire.gm.do("void", roll=effort(vampire.ana, dice, 3), reason="Antes de tiempo")
    assert play_round(vampire, dice, 1, 1) == 2


def test_a_voided_round_is_mended_and_counted_again(vampire, dice):
    start(vampire)
    play_round(vampire, dice, 1, 1)
    vampire.gm.do("void", roll=last(vampire, "v5.progress"), reason="Llevaba palanca")
    dice(9)
    vampire.gm.do("correct", roll=last(vampire, "v5.effort"), modifier="+1")
    stand(vampire.bruno)
    vampire.gm.answer("recount", "recount")
    assert last(vampire, "v5.progress").result["progress"] == 3
    assert waiting(vampire) == [("v5.effort", "Irene"), ("v5.effort", "Tomás")]


def test_the_round_is_counted_without_someone_absent_or_fallen(vampire, dice):
    start(vampire)
    effort(vampire.ana, dice, 4)
    adjust(vampire, vampire.tomas, torpor=True)
    vampire.gm.answer("v5.effort", "dismiss")
    assert (last(vampire, "v5.progress").result["progress"], waiting(vampire)) == (4, [("v5.effort", "Irene")])


@pytest.mark.parametrize("move", ["v5.abandon", "void"])
def test_the_gm_calls_it_off(vampire, dice, move):
    task = start(vampire)
    effort(vampire.ana, dice, 4)
    fields = {"roll": task, "reason": "Ya no"} if move == "void" else {"prompt": vampire.bruno.awaited("v5.effort")[0]}
    vampire.gm.do(move, **fields)
    assert (count(vampire, "v5.progress"), waiting(vampire)) == (0, [])
