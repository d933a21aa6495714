from tests.rules.helpers import cases, column, play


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
