import pytest

from games.errors import Refusal
from tests.v5.helpers import adjust, errors, hits, marks, waiting


@pytest.fixture
def failed(vampire, dice):
    dice(2, 7, 3, 1)
    return vampire.ana.do("v5.pool", reason="Saltar", pool=4, difficulty=3)


def spent(party):
    return marks(party, party.irene, "willpower")


def test_the_failures_are_rerolled_but_never_a_hunger_die(vampire, dice, failed):
    dice(8, 9)
    again = vampire.ana.do("v5.willpower", roll=failed, failures=1)
    assert (again.result["regular"], again.result["hunger_dice"], again.outcome) == ([8, 7, 9], [1], "success")
    assert spent(vampire) == (1, 0)


def test_picked_dice_replace_the_first_ones_even_for_the_worse(vampire, dice, failed):
    dice(4)
    assert vampire.ana.do("v5.willpower", roll=failed, positions=[1]).result["successes"] == 0


@pytest.mark.parametrize("positions", [[], [0, 1, 2, 3], [5]])
def test_one_to_three_regular_dice(vampire, positions):
    entry = vampire.ana.do("v5.pool", reason="Saltar", pool=6)
    assert errors(vampire.ana.do, "v5.willpower", roll=entry, positions=positions)
    assert spent(vampire) == (0, 0)


def test_once_a_roll_even_after_a_correction(vampire, failed):
    vampire.ana.do("v5.willpower", roll=failed, failures=1)
    vampire.gm.do("correct", roll=failed, difficulty=2)
    with pytest.raises(Refusal):
        vampire.ana.do("v5.willpower", roll=failed, failures=1)


def test_never_on_a_control_check(vampire):
    with pytest.raises(Refusal):
        vampire.ana.do("v5.willpower", roll=vampire.ana.do("v5.frenzy"), failures=1)


def test_a_full_track_pays_in_aggravated_and_a_void_refunds_it(vampire, failed):
    adjust(vampire, vampire.irene, willpower_superficial=4)
    vampire.ana.do("v5.willpower", roll=failed, failures=1)
    assert spent(vampire) == (3, 1)
    vampire.gm.do("void", roll=failed, reason="No tocaba")
    assert spent(vampire) == (4, 0)


def test_a_refund_never_overflows_a_track_that_was_marked_since(vampire, failed):
    adjust(vampire, vampire.irene, willpower_superficial=4)
    vampire.ana.do("v5.willpower", roll=failed, failures=1)
    adjust(vampire, vampire.irene, willpower_superficial=4, willpower_aggravated=0)
    vampire.gm.do("void", roll=failed, reason="No tocaba")
    assert spent(vampire) == (4, 0)


def test_a_track_that_is_all_aggravated_has_none_to_spend(vampire, failed):
    adjust(vampire, vampire.irene, willpower_aggravated=4)
    with pytest.raises(Refusal):
        vampire.ana.do("v5.willpower", roll=failed, failures=1)


def test_someone_with_no_sheet_keeps_their_own_count(vampire):
    stranger = vampire.npc("Forastero")
    entry = vampire.gm.do("v5.pool", speaker=stranger, reason="Saltar", pool=4)
    assert vampire.gm.do("v5.willpower", roll=entry, positions=[0]).data["effects"] == []


def test_a_correction_keeps_the_rerolled_faces_and_the_point_spent(vampire, dice, failed):
    dice(8, 9)
    vampire.ana.do("v5.willpower", roll=failed, failures=1)
    dice(6)
    mended = vampire.gm.do("correct", roll=failed, modifier="+1", difficulty=4)
    assert (mended.result["regular"], mended.outcome, spent(vampire)) == ([8, 7, 9, 6], "success", (1, 0))


def test_voiding_a_surged_roll_takes_back_its_hunger(vampire, dice):
    dice(*hits(2, of=6), 1)
    vampire.gm.do("void", roll=vampire.ana.do("v5.pool", reason="Saltar", pool=4, surge=True), reason="No tocaba")
    assert vampire.state(vampire.irene)["hunger"] == 1


def test_a_blind_roll_is_rerolled_unseen_when_the_gm_offers(vampire, dice):
    dice(*hits(1))
    entry = vampire.ana.do("v5.pool", reason="Escuchar", pool=4, difficulty=3, visibility="blind")
    vampire.gm.answer("blind", "offer_reroll")
    dice(8, 8)
    again = vampire.ana.answer("second_chance", "v5.willpower")
    assert (again.outcome, spent(vampire), waiting(vampire)) == ("success", (1, 0), [("blind", "Irene")])
    assert not {entry, again} & set(vampire.ana.reader.entries())
