from hypothesis import given
from hypothesis import strategies as st

from tests.rules.helpers import cases, pick, play, seeded

ALL_OUT, DODGE = {"stance": "all_out_attack"}, {"stance": "dodge"}


def side(successes, **extras):
    return {"regular": [7] * successes + [2], **extras}


@cases(
    "a, b, winner, margin, outcomes",
    tie=(side(2), {"fixed": 2}, "a", 0, ("success", None)),
    bestial_loss=(side(2, hunger_dice=[1]), side(3), "b", 1, ("bestial_failure", "success")),
    no_successes=(side(0), side(0), "none", 0, ("total_failure", "total_failure")),
)
def test_contest(a, b, winner, margin, outcomes):
    result = play("v5.contest", {"a": a, "b": b})
    assert (result["winner"], result["margin"]) == (winner, margin)
    assert (result["a"].get("outcome"), result["b"].get("outcome")) == outcomes


@cases(
    "a, b, winner, deals",
    margin_and_weapon=(side(4, weapon=2), side(1, weapon=3), "a", (5, 0)),
    tie=(side(2, weapon=2), side(2), "tie", (3, 1)),
    tie_with_a_dodger=(side(2), side(2, **DODGE), "tie", (1, 0)),
    no_successes=(side(0, weapon=2), side(0, **ALL_OUT), "none", (0, 0)),
    dodged=(side(1), side(4, weapon=2, **DODGE), "b", (0, 0)),
    all_out_winner=(side(4, **ALL_OUT), side(2, weapon=1), "a", (3, 3)),
    all_out_loser=(side(1, **ALL_OUT), side(4), "b", (0, 4)),
    both_all_out=(side(1, **ALL_OUT), side(3, **ALL_OUT), "b", (2, 4)),
    aim_too_fine=(side(3, aim=2), side(2, **DODGE), "b", (0, 0)),
    surprise=(side(4, weapon=2), {"fixed": 1, **DODGE}, "a", (5, 0)),
)
def test_clash(a, b, winner, deals):
    result = play("v5.clash", {"a": a, "b": b})
    assert (result["winner"], (result["a"]["deals"], result["b"]["deals"])) == (winner, deals)


@cases(
    "a, b, expected",
    bite=(side(6, move="bite"), side(1), {"deals": 2, "aggravated": True}),
    bite_from_behind=(side(1, move="bite"), side(4, **ALL_OUT), {"deals": 1, "aggravated": False}),
    grapple=(side(3, move="grapple"), side(1), {"deals": 0, "holds": True}),
    stake=(side(6, move="stake"), side(1), {"deals": 0, "stakes": True}),
    weak_stake=(side(5, move="stake"), side(1), {"deals": 4, "stakes": False}),
)
def test_moves(a, b, expected):
    assert pick(play("v5.clash", {"a": a, "b": b})["a"], expected) == expected


fighters = st.fixed_dictionaries(
    {
        "regular": st.lists(st.integers(1, 10), min_size=1, max_size=8),
        "hunger_dice": st.lists(st.integers(1, 10), max_size=3),
        "stance": st.sampled_from(["attack", "dodge", "all_out_attack", "all_out_defence"]),
        "move": st.sampled_from(["strike", "bite", "grapple", "stake"]),
        "weapon": st.integers(0, 4),
        "aim": st.integers(0, 3),
    }
)


@seeded
@given(a=fighters, b=fighters)
def test_swapping_the_sides_swaps_the_result(a, b):
    result = play("v5.clash", {"a": a, "b": b})
    winner = {"a": "b", "b": "a"}.get(result["winner"], result["winner"])
    assert play("v5.clash", {"a": b, "b": a}) == {"winner": winner, "a": result["b"], "b": result["a"]}


@seeded
@given(a=fighters, b=fighters, stance=st.sampled_from(["dodge", "all_out_defence"]))
def test_a_dodger_never_deals_damage(a, b, stance):
    dodger = play("v5.clash", {"a": a | {"stance": stance}, "b": b})["a"]
    assert not any(dodger[key] for key in ("lands", "deals", "aggravated", "holds", "stakes"))


@cases(
    "input, progress, reset, done",
    race_won=({"successes": [3]}, 10, False, True),
    total_failure=({"successes": [0]}, 0, True, False),
    saved_by_a_teammate=({"successes": [0, 1]}, 8, False, False),
    blocked=({"successes": [2], "blocked": 3}, 7, False, False),
    series=({"count": "individual", "difficulty": 3, "successes": [5]}, 8, False, False),
    blocked_series=({"count": "individual", "difficulty": 3, "successes": [4, 3], "blocked": 1}, 8, False, False),
)
def test_extended(input, progress, reset, done):
    result = play("v5.extended", {"count": "cascade", "goal": 10, "progress": 7, **input})
    assert result == {"progress": progress, "reset": reset, "done": done}
