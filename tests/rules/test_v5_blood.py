import pytest

from rules.v5.blood import hunger_after, rouses_with_two_dice
from rules.v5.experience import cost
from rules.v5.tables import COMPULSION_BY_FACE


@pytest.mark.parametrize(
    ("meal", "hunger", "potency", "left"),
    [
        ("sip", 3, 1, 2),
        ("drink", 4, 1, 2),
        ("harmful_drink", 5, 1, 1),
        ("harmful_drink", 3, 1, 1),
        ("sip", 0, 1, 0),
        ("kill", 5, 1, 0),
        ("bag", 3, 1, 2),
        ("bag", 3, 2, 3),
        ("large_animal", 3, 2, 2),
        ("large_animal", 3, 3, 3),
        ("drink", 4, 3, 2),
        ("drink", 4, 4, 3),
        ("harmful_drink", 4, 5, 2),
        ("harmful_drink", 5, 6, 3),
        ("harmful_drink", 4, 8, 3),
        ("harmful_drink", 2, 8, 2),
        ("kill", 3, 8, 0),
        ("kill", 5, 10, 3),
    ],
)
def test_feeding(meal, hunger, potency, left):
    assert hunger_after(meal, hunger, potency) == left


def test_the_levels_that_rouse_with_two_dice():
    highest = [sum(rouses_with_two_dice(potency, level) for level in range(1, 6)) for potency in range(11)]
    assert highest == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


def test_what_experience_buys():
    purchases = ("attribute", "skill", "clan_discipline", "discipline", "blood_potency", "specialty", "advantage")
    assert [cost(each, 3) for each in purchases] == [15, 9, 15, 21, 30, 3, 3]


def test_the_compulsion_of_each_face():
    kinds = [each.removesuffix("_compulsion") for each in COMPULSION_BY_FACE]
    assert kinds == ["hunger"] * 3 + ["dominance"] * 2 + ["harm"] * 2 + ["paranoia"] * 2 + ["clan"]
