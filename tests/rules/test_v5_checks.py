from tests.rules.helpers import cases, play


@cases(
    "input, faces, hunger, frenzy_test",
    passed=({"hunger": 2}, [6], 2, False),
    failed=({"hunger": 4}, [5], 5, False),
    failed_when_starving=({"hunger": 5}, [1], 5, True),
    both_dice_failed=({"hunger": 1, "two_dice": True}, [3, 4], 2, False),
    second_die_passed=({"hunger": 1, "two_dice": True}, [3, 9], 1, False),
)
def test_rouse(input, faces, hunger, frenzy_test):
    result = play("v5.rouse", input, faces)
    assert (result["faces"], result["hunger"], result["frenzy_test"]) == (faces, hunger, frenzy_test)


@cases("pairs, successes, passed", by_default=(False, 2, False), with_the_house_rule=(True, 4, True))
def test_tens_against_frenzy(pairs, successes, passed):
    result = play("v5.frenzy", {"willpower": 1, "humanity": 8, "difficulty": 3, "frenzy_pairs": pairs}, [10, 10, 2])
    assert (result["dice"], result["successes"], result["passed"]) == (3, successes, passed)


@cases(
    "humanity, stains, faces, after",
    passed=(7, 1, [2, 6], 7),
    failed_on_the_last_die=(7, 3, [5], 6),
    nothing_left_to_lose=(0, 9, [5], 0),
)
def test_remorse(humanity, stains, faces, after):
    result = play("v5.remorse", {"humanity": humanity, "stains": stains}, faces)
    assert (result["humanity"], result["stains"]) == (after, 0)
