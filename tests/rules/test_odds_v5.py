from collections import Counter
from itertools import product
from math import prod

import icepool
import pytest

from rules.odds import at_least, odds, success_chance
from tests.rules.helpers import play

# One face stands for all those that the rules treat alike.
FACES = {1: 0.1, 2: 0.4, 6: 0.4, 10: 0.1}


def successes(size):
    """Tens are counted in the hundreds, so that one sum carries both numbers."""
    die = icepool.d10.map(lambda face: (face >= 6) + 100 * (face == 10))
    return (size @ die).map(lambda both: both % 100 + both // 200 * 2)


@pytest.mark.parametrize("house_rule", [False, True])
@pytest.mark.parametrize(("size", "hunger", "difficulty"), [(1, 3, 1), (4, 0, 2), (5, 2, 3), (4, 4, 5), (4, 2, None)])
def test_the_odds_of_a_pool_are_those_of_rolling_it_every_way(size, hunger, difficulty, house_rule):
    pool = {"pool": size, "hunger": hunger, "difficulty": difficulty, "bestial_only_on_zero": house_rule}
    expected = Counter()
    for faces in product(FACES, repeat=size):
        expected[play("v5.pool", pool, faces)["outcome"]] += prod(FACES[face] for face in faces)
    assert {outcome: chance for outcome, chance in odds("v5.pool", pool).items() if chance} == pytest.approx(expected)


@pytest.mark.parametrize("size", [1, 7, 60])
def test_successes_agree_with_icepool(size):
    die = successes(size)
    expected = [float(die.probability(">=", count)) for count in range(die.max_outcome() + 1)]
    pool = {"pool": size, "hunger": 5, "difficulty": (size + 1) // 2}
    assert at_least(pool) == pytest.approx(expected)
    assert success_chance("v5.pool", pool) == pytest.approx(expected[pool["difficulty"]])
    assert sum(odds("v5.pool", pool).values()) == pytest.approx(1)


def test_what_is_not_rolled_or_not_judged_has_no_odds():
    assert odds("v5.pool", {"pool": 5, "mode": "half"}) is None
    assert at_least({"pool": 5, "mode": "half"}) == [1, 1, 1]
    assert success_chance("v5.pool", {"pool": 5}) is None


@pytest.mark.parametrize(
    ("action", "input", "passed"),
    [
        ("v5.rouse", {}, 0.5),
        ("v5.rouse", {"two_dice": True}, 0.75),
        ("v5.remorse", {"humanity": 6, "stains": 1}, 0.875),
        ("v5.frenzy", {"willpower": 2, "difficulty": 3}, 0),
        ("v5.frenzy", {"willpower": 2, "difficulty": 3, "frenzy_pairs": True}, 0.01),
    ],
)
def test_control_checks(action, input, passed):
    assert odds(action, input) == pytest.approx({"failed": 1 - passed, "passed": passed})
    assert success_chance(action, input) == pytest.approx(passed)
