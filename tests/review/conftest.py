import pytest


@pytest.fixture
def roll(dice):
    """`roll(member, 5, 2)` makes a trait roll of a d6 and a wild die that show those faces."""

    def make(member, *faces, **fields):
        dice(*faces)
        return member.do("swade.trait", **{"reason": "Trepar", "die": "d6", "wild": True, **fields})

    return make
