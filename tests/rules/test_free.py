from itertools import product

import pytest
from icepool import d

from rules.notation import parse_free
from rules.odds import odds, success_chance
from tests.rules.helpers import cases, column, play, refused


def roll(expression, faces):
    return play("dice.free", {"expression": expression}, faces)


@cases(
    "expression, faces, total, counts_successes",
    sum=("2d6+3", [6, 2], 11, False),
    difference=("d4-d6-1", [2, 5], -4, False),
    percentile=("d%", [100], 100, False),
    aces=("2d6!", [6, 6, 1, 2], 15, False),
    highest=("4d6kh3", [1, 4, 2, 6], 12, False),
    lowest=("2d20kl1", [17, 3], 3, False),
    highest_in_short=("4d6k3", [1, 4, 2, 6], 12, False),
    middle=("3d20km1", [17, 3, 9], 9, False),
    middle_three=("5d6km3", [6, 1, 2, 6, 4], 12, False),
    fudge=("4dF+2", [1, 1, 2, 3], 1, False),
    a_d20_still_counts_successes=("1d20>=15", [17], 1, True),
    successes=("4d10>=6", [5, 6, 10, 1], 2, True),
    successes_of_kept_dice=("3d10kh2>=6+1", [7, 8, 9], 3, True),
    successes_mixed_with_a_sum=("2d10>=6+d4", [7, 2, 3], 4, False),
)
def test_total(expression, faces, total, counts_successes):
    result = roll(expression, faces)
    assert (result["total"], result["counts_successes"]) == (total, counts_successes)


def test_terms_show_which_dice_counted():
    dice, number = roll("3d6kh2>=5-1", [3, 5, 3])["terms"]
    assert (dice["sign"], dice["notation"], dice["value"]) == (1, "3d6kh2>=5", 1)
    assert column(dice["dice"], "kept") == [True, True, False]
    assert column(dice["dice"], "success") == [False, True, False]
    assert number == {"sign": -1, "number": 1}


@cases(
    "input, faces, outcome, margin",
    under=({"expression": "d100", "target": 45, "under": True}, [12], "success", 33),
    just_under=({"expression": "1d100 <= 45"}, [45], "success", 0),
    over=({"expression": "d%≤45"}, [46], "failure", -1),
    reached=({"expression": "1d20+5>=15"}, [10], "success", 0),
    missed=({"expression": "1d20+5", "target": 15}, [3], "failure", -7),
    negative=({"expression": "4dF+-1>=-2"}, [1, 2, 2, 2], "success", 0),
    zero=({"expression": "4dF", "target": 0}, [1, 2, 2, 2], "failure", -1),
    enough_successes=({"expression": "3d10>=6", "target": 2}, [6, 9, 1], "success", 0),
    said_twice_alike=({"expression": "d100<=45", "target": 45, "under": True}, [1], "success", 44),
)
def test_a_target_gives_an_outcome_and_a_margin(input, faces, outcome, margin):
    result = play("dice.free", input, faces)
    assert (result["outcome"], result["margin"]) == (outcome, margin)


def test_with_no_target_the_result_is_as_the_first_release_stored_it():
    assert roll("d6", [3]).keys() == {"terms", "total", "counts_successes"}


@cases(
    "input, code",
    two_targets=({"expression": "d100<=45", "target": 50}, "two_comparisons"),
    two_directions=({"expression": "d20+1>=5", "under": True}, "two_comparisons"),
    no_middle=({"expression": "4d6km1"}, "no_middle"),
    a_total_after_dice=({"expression": "2d6>=7"}, "threshold_above_die"),
    a_total_after_fudge=({"expression": "4dF>=2"}, "threshold_above_die"),
    strictly_less=({"expression": "d100<45"}, "bad_expression"),
    no_dice=({"expression": "3+5>=2"}, "bad_expression"),
    acing_fudge=({"expression": "4dF!"}, "bad_expression"),
)
def test_what_is_ambiguous_is_refused(input, code):
    with refused(code):
        play("dice.free", input)


@pytest.mark.parametrize("text", ["4d6k3", "3D20KM", "4df - 1 >= -2", "d% <= 45", "3d10>=6<=1", "3d10>=6+0>=2"])
def test_an_expression_reads_back_as_it_is_stored(text):
    assert parse_free(str(parse_free(text))) == parse_free(text)


@pytest.mark.parametrize(
    "text", ["2d6+1>=8", "4d4k3<=7", "3d6km1+0>=4", "3d4kl2-d4<=2", "4dF+1>=2", "3dFk1-dF<=0", "4d4kh3>=3+0>=2"]
)
def test_the_odds_are_the_share_of_all_throws_that_succeed(text):
    dice = [range(1, term.sides + 1) for term in parse_free(text).dice_terms for _ in range(term.count)]
    outcomes = [roll(text, faces)["outcome"] for faces in product(*dice)]
    assert success_chance("dice.free", {"expression": text}) == pytest.approx(outcomes.count("success") / len(outcomes))


ACING = d(6).explode(depth=12)


@pytest.mark.parametrize(
    ("text", "succeeds"),
    [
        ("2d6!-d8-3>=9", 2 @ ACING - d(8) - 3 >= 9),
        ("3d6!kh2<=15", ACING.highest(3, 2) <= 15),
        ("3d6!km1+0>=7", ACING.middle(3) >= 7),
        ("4d6!>=8+0>=2", 4 @ (ACING >= 8) >= 2),
        ("2d100kl1<=45", d(100).lowest(2) <= 45),
        ("30d6+0>=100", 30 @ d(6) >= 100),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_odds_agree_with_icepool(text, succeeds):
    assert success_chance("dice.free", {"expression": text}) == pytest.approx(float(succeeds.probability(True)))


@pytest.mark.parametrize("text", ["3d6", "100d1000<=50000", "100d100kh50<=3000", "d6!<=1000000", "d20-d6!+0>=3"])
def test_some_have_no_odds(text):
    assert odds("dice.free", {"expression": text}) is None
