import pytest

from rules.notation import UNSKILLED, Die
from rules.swade.derived import pace, parry, toughness
from tests.rules.helpers import cases, pick, play


@cases(
    "die, extras, faces, total, outcome, raises",
    wild_die_aces=("d6", {}, [3, 6, 2], 8, "success", 1),
    just_short_of_two_raises=("d12", {}, [11, 2], 11, "success", 1),
    two_raises=("d10", {}, [10, 2, 1], 12, "success", 2),
    three_aces_running=("d4", {}, [4, 4, 4, 1, 3], 13, "success", 2),
    penalty_on_both_dice=("d8", {"modifier": -2}, [5, 4], 3, "failure", 0),
    bonus_makes_a_raise=("d8", {"modifier": 2}, [6, 1], 8, "success", 1),
    no_bonus_saves_double_ones=("d8", {"modifier": 8}, [1, 1], 9, "critical_failure", 0),
    ones_by_penalty=("d8", {"modifier": -2}, [3, 3], 1, "failure", 0),
    one_following_an_ace=("d6", {}, [1, 6, 1], 7, "success", 0),
    extra_rolls_one=("d6", {"wild": False}, [1], 1, "failure", 0),
    unskilled_wild_die=("unskilled", {}, [2, 5], 3, "failure", 0),
    unskilled_ace=("unskilled", {}, [4, 2, 3], 4, "success", 0),
    flat_part_on_the_wild_die=("d12+2", {}, [1, 2], 4, "success", 0),
    three_wounds=("d8", {"wounds": 3}, [7, 1], 4, "success", 0),
    wounds_past_three=("d8", {"wounds": 5}, [7, 1], 4, "success", 0),
    higher_target=("d8", {"target": 6}, [5, 1], 5, "failure", 0),
    larger_wild_die=("d4", {"wild_die": 10}, [1, 9], 9, "success", 1),
)
def test_trait_roll(die, extras, faces, total, outcome, raises):
    result = play("swade.trait", {"die": die, **extras}, faces)
    assert (result["total"], result["outcome"], result["raises"]) == (total, outcome, raises)


def test_a_result_shows_its_working():
    result = play("swade.hot_potato", {"die": "unskilled", "modifier": 1, "wounds": 2}, [3, 6, 5])
    assert result["dice"] == [
        {"sides": 4, "faces": [3], "total": 3, "wild": False, "kept": False},
        {"sides": 6, "faces": [6, 5], "total": 11, "wild": True, "kept": True},
    ]
    modifiers = {item["source"]: item["value"] for item in result["modifiers"]}
    assert modifiers == {"unskilled": -2, "modifier": 1, "wounds": -2, "hot_potato": -4}
    assert result["totals"] == [4]


@cases(
    "previous, faces, kept",
    worse=(7, [2, 3], "previous"),
    equal=(7, [7, 3], "previous"),
    better=(3, [7, 3], "new"),
    critical_failure=(11, [1, 1], "new"),
)
def test_benny_reroll(previous, faces, kept):
    assert play("swade.trait", {"die": "d8", "previous": [previous]}, faces)["kept"] == kept


def test_a_worse_reroll_has_no_consequences():
    result = play("swade.incapacitation", {"die": "d8", "previous": [7]}, [2, 3])
    assert result["outcome"] == "failure"
    assert "fate" not in result


@cases(
    "action, input, faces, expected",
    soak_with_raise=("soak", {"wounds": 1}, [8, 1, 2], {"soaked": 2}),
    soak_fails=("soak", {}, [3, 2], {"soaked": 0}),
    unshaken=("unshake", {}, [1, 4], {"recovered": True}),
    still_shaken=("unshake", {}, [1, 3], {"recovered": False}),
    bleeds_to_death=("bleed", {"wounds": 3}, [6, 2], {"fate": "dead"}),
    bleeds_on=("bleed", {"wounds": 3}, [7, 2], {"fate": "bleeding"}),
    stops_bleeding=("bleed", {"wounds": 3}, [8, 3, 2], {"fate": "stable"}),
    healed=("stabilize", {}, [2, 4], {"stable": True}),
    fuse_timed=("countdown", {}, [4, 1], {"fuse": "timed"}),
    fuse_normal=("countdown", {}, [2, 1], {"fuse": "normal"}),
    fuse_in_hand=("countdown", {}, [1, 1], {"fuse": "in_hand"}),
    grenade_dropped=("hot_potato", {}, [6, 2], {"returned": False}),
    grenade_awaited=("hot_potato", {"on_hold": True}, [6, 2], {"returned": True}),
)
def test_consequences(action, input, faces, expected):
    assert pick(play(f"swade.{action}", {"die": "d8", **input}, faces), expected) == expected


@cases(
    "vigor, table, fate, injury",
    critical_failure=([1, 1], [], "dead", None),
    failure=([5, 2], [6, 6, 4], "permanent", "head_eye"),
    success=([7, 2], [3, 4, 3], "until_healed", "guts_vigor"),
    raised=([11, 2], [5, 5], "one_day", "leg"),
    lowest_row=([7, 2], [1, 1], "until_healed", "groin"),
    arm=([7, 2], [1, 3], "until_healed", "arm"),
    highest_row=([7, 2], [6, 6, 6], "until_healed", "head_brain"),
)
def test_incapacitation(vigor, table, fate, injury):
    result = play("swade.incapacitation", {"die": "d12", "wounds": 3}, vigor + table)
    assert (result["fate"], result["injury"], result["injury_dice"]) == (fate, injury, table)
    assert result["bleeding"] is (fate == "permanent")


@pytest.mark.parametrize(
    ("fighting", "expected"), [(None, 3), (UNSKILLED, 3), (Die(8), 7), (Die(8, 2), 7), (Die(12, 3), 10)]
)
def test_parry_with_a_shield(fighting, expected):
    assert parry(fighting, 1) == expected


def test_toughness():
    assert toughness(Die(6), -1, 2) == 6
    assert toughness(Die(12, 2), 0, 0) == 9


@pytest.mark.parametrize(("base", "wounds", "expected"), [(6, 2, 4), (6, 5, 3), (2, 3, 1), (0, 1, 0)])
def test_pace(base, wounds, expected):
    assert pace(base, wounds) == expected
