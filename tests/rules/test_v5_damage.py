from hypothesis import given
from hypothesis import strategies as st

from rules.v5.tables import ARMOR
from tests.rules.helpers import cases, play, seeded


def hurt(before, amount, type, **extras):
    """Marks on a track of five boxes are written (superficial, aggravated)."""
    track = {"boxes": 5, "superficial": before[0], "aggravated": before[1]}
    result = play("v5.damage", {**track, "amount": amount, "type": type, **extras})
    return (result["superficial"], result["aggravated"]), result["status"]


@cases(
    "before, amount, type, armor, after, status",
    sunshine=((0, 0), 3, "sunlight", None, (0, 0), "fine"),
    shot_in_a_vest=((0, 0), 6, "bullet", "vest", (2, 2), "fine"),
    shot_in_leather=((0, 0), 3, "bullet", "reinforced", (0, 3), "fine"),
    stabbed_in_leather=((0, 0), 3, "lethal", "reinforced", (1, 1), "fine"),
    burnt_in_armor=((0, 0), 3, "fire", "tactical", (0, 3), "fine"),
    last_box=((3, 0), 4, "superficial", "none", (5, 0), "impaired"),
    past_the_last_box=((5, 0), 2, "superficial", None, (4, 1), "unconscious"),
    all_aggravated=((0, 0), 5, "lethal", None, (0, 5), "unconscious"),
    past_all_aggravated=((0, 0), 6, "lethal", None, (0, 5), "dead"),
)
def test_a_mortal(before, amount, type, armor, after, status):
    assert hurt(before, amount, type, armor=armor) == (after, status)


@cases(
    "before, amount, type, extras, after, status",
    shot=((0, 0), 5, "bullet", {"armor": "vest"}, (3, 0), "fine"),
    burnt=((0, 0), 3, "fire", {}, (0, 3), "fine"),
    sunlight=((0, 0), 2, "sunlight", {}, (0, 2), "fine"),
    unhalved=((0, 0), 2, "superficial", {"unhalved": True}, (2, 0), "fine"),
    second_lap=((4, 0), 6, "lethal", {}, (3, 2), "impaired"),
    all_aggravated=((1, 4), 1, "fire", {}, (0, 5), "torpor"),
    past_all_aggravated=((0, 5), 1, "superficial", {}, (0, 5), "dead"),
)
def test_a_vampire(before, amount, type, extras, after, status):
    assert hurt(before, amount, type, vampire=True, **extras) == (after, status)


blows = st.tuples(st.integers(0, 8), st.sampled_from(["superficial", "lethal", "bullet", "fire", "sunlight"]))


@seeded
@given(blows=st.lists(blows, max_size=6), vampire=st.booleans(), armor=st.sampled_from(list(ARMOR)))
def test_a_track_never_overflows_and_never_heals(blows, vampire, armor):
    before = (0, 0)
    for amount, type in blows:
        after, _ = hurt(before, amount, type, vampire=vampire, armor=armor)
        assert sum(before) <= sum(after) <= 5
        assert before[1] <= after[1] <= sum(after)
        before = after
