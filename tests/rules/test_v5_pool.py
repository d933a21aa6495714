import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions import run
from rules.v5.tables import split_hunger, surge_dice
from tests.rules.helpers import SeededDice, cases, pick, play, seeded


def roll(regular, hunger, **input):
    return play("v5.pool", {"pool": len(regular + hunger), "hunger": len(hunger), **input}, regular + hunger)


@cases(
    "regular, hunger, difficulty, successes, outcome",
    six_and_up=([5, 6, 2], [], 1, 1, "success"),
    one_ten=([10, 3], [], 1, 1, "success"),
    two_tens=([10, 10], [], 4, 4, "critical"),
    three_tens=([10, 10, 10], [], 2, 5, "critical"),
    four_tens=([10, 10, 10, 10], [], 2, 8, "critical"),
    pair_not_enough=([10], [10], 5, 4, "failure"),
    hungry_pair=([10, 2], [10], 2, 4, "messy_critical"),
    hungry_odd_ten=([10, 10], [10], 2, 5, "messy_critical"),
    hungry_one_in_a_win=([7, 8], [1], 2, 2, "success"),
    hungry_one_in_a_loss=([7, 2], [1], 2, 1, "bestial_failure"),
    regular_one=([1], [4], 1, 0, "total_failure"),
)
def test_outcome(regular, hunger, difficulty, successes, outcome):
    result = roll(regular, hunger, difficulty=difficulty)
    assert (result["regular"], result["hunger_dice"]) == (regular, hunger)
    assert (result["successes"], result["margin"], result["outcome"]) == (successes, successes - difficulty, outcome)
    assert result["can_bargain"] is (0 < successes < difficulty)


@pytest.mark.parametrize(("regular", "outcome"), [([7, 2], "failure"), ([2, 2], "bestial_failure")])
def test_the_house_rule_keeps_the_beast_for_rolls_with_no_success(regular, outcome):
    assert roll(regular, [1], difficulty=2, bestial_only_on_zero=True)["outcome"] == outcome


def test_without_a_difficulty_a_roll_is_open_unless_it_has_no_success():
    result = roll([8], [1])
    assert (result["outcome"], result["could_be"]) == ("open", {"won": "success", "lost": "bestial_failure"})
    assert roll([5], [2])["outcome"] == "total_failure"


def test_a_small_pool_is_all_hunger():
    result = play("v5.pool", {"pool": 2, "hunger": 4}, [6, 3])
    assert (result["regular"], result["hunger_dice"]) == ([], [6, 3])


@cases(
    "input, modifiers",
    exposed_third_defence=({"earlier_defences": 2, "cover": "none"}, {"earlier_defences": -2, "cover": -2}),
    rapid_reflexes=({"cover": "none", "rapid_reflexes": True}, {}),
    both_exposed=({"cover": "none", "both_exposed": True}, {}),
    reflexes_in_a_bush=({"cover": "concealed", "rapid_reflexes": True}, {"cover": -1}),
    helped_bite=({"move": "bite", "helpers": 1}, {"helpers": 1, "move": -2}),
    held_stake=({"move": "stake", "grappling": True}, {}),
    guarded=({"stance": "all_out_defence", "heavy_armor": True}, {"stance": 1, "heavy_armor": -1}),
    busy=({"modifier": 3, "minor_actions": 2}, {"modifier": 3, "minor_actions": -2}),
    rifle_in_a_brawl=({"large_gun_in_melee": True}, {"large_gun_in_melee": -2}),
    shot_out_of_a_brawl=({"shooting_out_of_melee": True}, {"shooting_out_of_melee": -2}),
)
def test_modifiers(input, modifiers):
    result = run("v5.pool", {"pool": 7, **input}, SeededDice())
    assert {item["source"]: item["value"] for item in result["modifiers"]} == modifiers
    assert result["dice"] == len(result["regular"]) == 7 + sum(modifiers.values())


def test_one_die_is_always_left():
    assert play("v5.pool", {"pool": 1, "impaired": True}, [9])["dice"] == 1


@pytest.mark.parametrize(("mode", "pool", "successes"), [("half", 7, 3), ("passive", 3, 3), ("automatic", 6, 3)])
def test_modes_without_a_roll(mode, pool, successes):
    assert play("v5.pool", {"pool": pool, "difficulty": 3, "mode": mode})["successes"] == successes


@cases(
    "regular, hunger, positions, difficulty, faces, after",
    out_of_a_bestial_failure=([2, 7, 3], [1], [2, 0], 3, [6, 9], [6, 7, 9]),
    out_of_a_messy_critical=([10, 7], [10], [0], 2, [4], [4, 7]),
)
def test_willpower_buys_a_plain_success(regular, hunger, positions, difficulty, faces, after):
    input = {"regular": regular, "hunger_dice": hunger, "positions": positions, "difficulty": difficulty}
    assert pick(play("v5.reroll", input, faces), ["regular", "outcome"]) == {"regular": after, "outcome": "success"}


@seeded
@given(hunger=st.integers(0, 5), positions=st.sets(st.integers(0, 4), min_size=1, max_size=3), seed=st.integers())
def test_hunger_dice_are_never_rerolled(hunger, positions, seed):
    dice = SeededDice(seed)
    before = pick(run("v5.pool", {"pool": 5 + hunger, "hunger": hunger}, dice), ["regular", "hunger_dice"])
    after = run("v5.reroll", before | {"positions": list(positions)}, dice)
    assert after["hunger_dice"] == before["hunger_dice"]
    assert all(after["regular"][index] == before["regular"][index] for index in set(range(5)) - positions)


def test_blood_surge():
    assert [surge_dice(potency) for potency in range(11)] == [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]


@pytest.mark.parametrize(
    ("hunger", "parts", "shares"), [(3, [4, 4], [2, 1]), (5, [1, 6], [1, 4]), (5, [1, 2], [1, 2]), (0, [2, 2], [0, 0])]
)
def test_hunger_is_split_as_evenly_as_fits(hunger, parts, shares):
    assert split_hunger(hunger, parts) == shares
