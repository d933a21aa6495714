"""Who is asked about Willpower, when steps happen by themselves."""

import pytest

from tests.pace.table import answer, awaited, order, play
from tests.v5.helpers import count, hits, last, marks, waiting


def exchange(party, dice, irene, tomas, answering="dodge", **fields):
    dice(*hits(irene), *hits(tomas))
    play(party.ana, "v5.attack", reason="Ataque", targets=[party.tomas], **fields)
    answer(party.bruno, "v5.defend", "v5.defend", stance=answering)


def asked(party):
    return [member.character.speaker.name for member in (party.ana, party.bruno) if is_asked(member)]


def is_asked(member):
    return any(kind == "stand" for kind, _name in awaited(member))


def test_an_all_out_attacks_extra_success_decides_who_is_losing(vampire, dice):
    exchange(vampire, dice, 1, 2, stance="all_out_attack")
    assert asked(vampire) == ["Tomás"]
    assert "Éxitos: 2 contra 1 · cuentan como 2 contra 2" in vampire.bruno.page()


def test_no_willpower_is_spent_by_order_on_an_all_out_attack_that_hits(vampire, dice):
    order(vampire.ana, willpower="reroll", willpower_keeping=0)
    order(vampire.bruno, willpower="never")
    exchange(vampire, dice, 1, 2, stance="all_out_attack")
    assert (marks(vampire, vampire.irene, "willpower"), marks(vampire, vampire.tomas)) == ((0, 0), (1, 0))


@pytest.mark.parametrize(("answering", "losing"), [("dodge", ["Irene"]), ("attack", ["Irene", "Tomás"])])
def test_with_no_successes_on_either_side_whoever_attacks_is_losing(vampire, dice, answering, losing):
    exchange(vampire, dice, 0, 0, answering)
    assert asked(vampire) == losing


def test_a_called_shot_that_counts_for_nothing_is_losing(vampire, dice):
    exchange(vampire, dice, 1, 0, aim=1)
    assert asked(vampire) == ["Irene"]


def start_task(party, **fields):
    usual = {"reason": "El portón", "type": "race", "goal_1": 3, "pool_1": "Fuerza + Atletismo"}
    play(party.gm, "v5.task", **{**usual, "team": [party.irene, party.tomas], **fields})


def effort(member, dice, *faces):
    dice(*faces)
    answer(member, "v5.effort", "v5.effort")


def test_nobody_is_asked_once_the_team_has_met_its_goal(vampire, dice):
    start_task(vampire)
    effort(vampire.ana, dice, *hits(2))
    assert asked(vampire) == ["Irene"]
    effort(vampire.bruno, dice, *hits(1))
    assert (waiting(vampire), last(vampire, "v5.progress").result["done"]) == ([], True)


def test_a_goal_is_not_met_while_someone_may_still_block_it(vampire, dice):
    start_task(vampire, team=[vampire.irene], blockers=[vampire.tomas], blocking_pool="Fuerza + Atletismo", goal_1=1)
    effort(vampire.ana, dice, *hits(2))
    effort(vampire.bruno, dice, *hits(1))
    assert asked(vampire) == ["Irene", "Tomás"]
    answer(vampire.bruno, "v5.stand", "v5.stand")
    assert (waiting(vampire), count(vampire, "v5.progress")) == ([], 1)


@pytest.mark.parametrize(("hunger_die", "losing"), [(3, []), (1, ["Tomás"])])
def test_a_failure_after_the_goal_is_worth_a_reroll_only_if_it_is_bestial(vampire, dice, hunger_die, losing):
    start_task(vampire, type="series", goal_1=1, difficulty_1=2)
    effort(vampire.ana, dice, *hits(2))
    effort(vampire.bruno, dice, 3, 3, 3, hunger_die)
    assert asked(vampire) == losing
