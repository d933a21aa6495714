from tests.rules.helpers import cases, pick, play

SUCCESS, FAILURE = {"outcome": "success"}, {"outcome": "failure"}


@cases(
    "a, b, winner, raises",
    a_raise_over_the_other=(9, 4, "a", 1),
    not_quite_a_raise=(9, 6, "a", 0),
    a_tie_resists=(6, 6, "b", 0),
    under_four_wins_nothing=(3, 1, "b", 0),
    the_resister_has_no_raises=(4, 20, "b", 0),
)
def test_an_opposed_roll(a, b, winner, raises):
    assert play("swade.opposed", {"a": a, "b": b}) == {"winner": winner, "raises": raises}


@cases(
    "task, tokens, fate",
    raises_are_tokens=({"efforts": [SUCCESS | {"raises": 2}, FAILURE], "rounds_left": 1}, 3, "going"),
    reached=({"tokens": 3, "efforts": [SUCCESS]}, 4, "done"),
    out_of_rounds=({"tokens": 2, "efforts": [SUCCESS]}, 3, "failed"),
    a_critical_failure=({"tokens": 2, "efforts": [{"outcome": "critical_failure"}], "rounds_left": 1}, 1, "going"),
    never_under_zero=({"efforts": [{"outcome": "critical_failure"}], "rounds_left": 1}, 0, "going"),
    failing_on_a_club=({"tokens": 3, "efforts": [SUCCESS, FAILURE | {"club": True}], "rounds_left": 2}, 4, "failed"),
)
def test_a_round_of_a_dramatic_task(task, tokens, fate):
    assert play("swade.task", {"goal": 4} | task) == {"tokens": tokens, "fate": fate}


@cases(
    "blow, wounds, incapacitated",
    hardy_is_not_wounded_by_a_second_shake=({"hardy": True, "shaken": True, "damage": 6}, 0, False),
    hardy_is_wounded_by_a_raise=({"hardy": True, "shaken": True, "damage": 9}, 1, True),
    resilient_stands=({"resilient": 1, "damage": 9}, 1, False),
    resilient_falls_to_the_second=({"resilient": 1, "wounds": 1, "damage": 9}, 2, True),
)
def test_a_creature_takes_a_blow(blow, wounds, incapacitated):
    expected = {"wounds": wounds, "incapacitated": incapacitated}
    assert pick(play("swade.wound", {"toughness": 5} | blow), expected) == expected
