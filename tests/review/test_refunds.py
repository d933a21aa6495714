"""A voiding gives back what was paid, and not what has come back since."""

import re

import pytest

from tests.pages import dialog, words
from tests.swade.table import notice, rewrite, set_state
from tests.v5.helpers import adjust, hits, marks


def void(party, roll):
    party.gm.do("void", roll=roll, reason="No tocaba")


@pytest.fixture
def rerolled(savage, dice):
    savage.gm.do("swade.session")
    dice(2, 1, 3, 1)
    roll = notice(savage.ana)
    savage.ana.do("swade.reroll", roll=roll)
    return roll


def award(party):
    return party.gm.do("swade.award", reason="Bien jugado", receivers=[party.irene])


def session(party):
    party.gm.do("swade.session")


@pytest.mark.parametrize(("since", "bennies"), [([], 3), ([session], 3), ([award], 4), ([award, session], 3)])
def test_a_benny_is_refunded_unless_a_session_has_dealt_it_again(savage, rerolled, since, bennies):
    for event in since:
        event(savage)
    void(savage, rerolled)
    assert savage.state(savage.irene) == {"bennies": bennies}


def test_an_award_from_before_a_session_takes_nothing_back(savage, rerolled):
    gift = award(savage)
    session(savage)
    void(savage, gift)
    assert savage.state(savage.irene) == {"bennies": 3}


def test_power_points_that_were_regained_are_not_refunded(savage):
    rewrite(savage, savage.irene, power_points=15)
    set_state(savage, savage.irene, bennies=1)
    first = savage.ana.do("swade.power", reason="Rayo", points=7)
    savage.ana.do("swade.recharge")
    savage.ana.do("swade.power", reason="Luz", points=3)
    void(savage, first)
    assert savage.state(savage.irene) == {"power_spent": 3}


def spend_willpower(party, dice):
    dice(*hits(3, of=3), 3, 8)
    roll = party.ana.do("v5.pool", reason="Saltar", pool=4, hunger=0)
    party.ana.do("v5.willpower", roll=roll, failures=1)
    return roll


def test_willpower_that_was_healed_is_not_refunded(vampire, dice):
    first = spend_willpower(vampire, dice)
    vampire.gm.do("v5.heal", speaker=vampire.irene, willpower_superficial=1)
    spend_willpower(vampire, dice)
    void(vampire, first)
    assert marks(vampire, vampire.irene, "willpower") == (1, 0)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_voidings_refund_two_points_in_either_order(vampire, dice, order):
    rolls = [spend_willpower(vampire, dice), spend_willpower(vampire, dice)]
    for index in order:
        void(vampire, rolls[index])
    assert marks(vampire, vampire.irene, "willpower") == (0, 0)


def test_a_healing_that_was_voided_restored_nothing(vampire, dice):
    roll = spend_willpower(vampire, dice)
    void(vampire, vampire.gm.do("v5.heal", speaker=vampire.irene, willpower_superficial=1))
    void(vampire, roll)
    assert marks(vampire, vampire.irene, "willpower") == (0, 0)


@pytest.mark.parametrize(("fed", "hunger"), [(False, 1), (True, 1)])
def test_hunger_that_was_slaked_is_not_refunded(vampire, dice, fed, hunger):
    dice(*hits(1, of=3), 2)
    roll = vampire.ana.do("v5.pool", reason="Saltar", pool=1, surge=True)
    if fed:
        adjust(vampire, vampire.irene, hunger=1)
    void(vampire, roll)
    assert vampire.state(vampire.irene)["hunger"] == hunger


def test_the_dialog_lists_what_will_change(savage, rerolled):
    assert "Irene · Benis: 2 → 3" in words(dialog(savage.gm, "void", roll=rerolled.seq).text)
    assert savage.state(savage.irene) == {"bennies": 2}
    session(savage)
    assert "No cambia el estado" in dialog(savage.gm, "void", roll=rerolled.seq).text


def test_it_asks_again_if_that_is_no_longer_what_would_change(savage, rerolled):
    foreseen = re.search(r'name="foreseen" value="(\w+)"', dialog(savage.gm, "void", roll=rerolled.seq).text)[1]
    award(savage)
    again = savage.gm.send("void", roll=rerolled, reason="No tocaba", foreseen=foreseen).text
    assert "Benis: 3 → 4" in words(again)
    assert savage.state(savage.irene) == {"bennies": 3}
    savage.gm.send("void", roll=rerolled, reason="No", foreseen=re.search(r'"foreseen" value="(\w+)"', again)[1])
    assert savage.state(savage.irene) == {"bennies": 4}
