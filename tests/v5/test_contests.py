import pytest

from games.errors import Refusal
from tests.pages import buttons, dialog
from tests.v5.helpers import attack, blows, count, defend, errors, exchange, forecast, hits, last, marks, waiting

BOTH_MAY_SPEND = [("v5.stand", "Irene"), ("v5.stand", "Tomás")]


@pytest.fixture
def challenge(vampire, dice):
    """Irene has two successes against Tomás."""
    dice(*hits(2))
    fields = {"pool": "Fuerza + Atletismo", "their_pool": "Destreza + Sigilo"}
    return vampire.ana.do("v5.contest", reason="Perseguirle", opponent=vampire.tomas, **fields)


@pytest.fixture
def answer(vampire, dice, challenge):
    """Tomás has one."""
    dice(*hits(1))
    return vampire.bruno.answer("v5.resist", "v5.resist")


def let_stand(party):
    for member in (party.ana, party.bruno):
        member.answer("v5.stand", "v5.stand")
    return last(party, "v5.contest").result


@pytest.mark.parametrize(("a", "b", "winner"), [(3, 1, "a"), (2, 2, "a"), (1, 2, "b"), (0, 0, "none")])
def test_who_wins(vampire, dice, a, b, winner):
    dice(*hits(a), *hits(b))
    vampire.ana.do("v5.contest", reason="Pulso", opponent=vampire.tomas, pool=4, stands=True)
    vampire.bruno.answer("v5.resist", "v5.resist", pool=4, stands=True)
    assert (last(vampire, "v5.contest").result["winner"], waiting(vampire)) == (winner, [])


def test_the_opponent_is_told_which_pool_to_roll(vampire, challenge):
    assert "Destreza + Sigilo" in vampire.bruno.page()


def test_willpower_turns_a_contest_and_the_other_side_sees_the_new_score(vampire, dice, answer):
    assert waiting(vampire) == BOTH_MAY_SPEND
    dice(8, 8)
    vampire.bruno.answer("v5.stand", "v5.willpower", failures=1)
    assert "2 contra 3" in vampire.ana.page()
    vampire.gm.do("v5.stand", prompt=vampire.ana.awaited("v5.stand")[0])
    assert last(vampire, "v5.contest").result["winner"] == "b"
    assert marks(vampire, vampire.tomas, "willpower") == (1, 0)


def test_willpower_waits_until_it_is_offered(vampire, challenge):
    with pytest.raises(Refusal):
        vampire.ana.do("v5.willpower", roll=challenge, failures=1)


def test_willpower_is_offered_to_escape_a_messy_critical(vampire, dice):
    dice(10, 7, 7, 10, 7, 7, 7, 10)
    vampire.ana.do("v5.contest", reason="Pulso", opponent=vampire.tomas, pool=4)
    vampire.bruno.answer("v5.resist", "v5.resist", pool=4)
    assert waiting(vampire) == [("v5.stand", "Irene")]


def test_the_gm_is_told_the_odds_of_half_and_passive(vampire):
    vampire.ana.do("v5.contest", reason="Pulso", opponent=vampire.villain, pool=1)
    told = forecast(vampire.gm, "v5.resist", prompt=vampire.gm.awaited("v5.resist")[0], pool=3)
    assert "1; el rival llega el 50\xa0% de las veces" in told
    assert "3; el rival no puede llegar" in told


def test_correcting_a_sealed_roll_keeps_it_sealed_and_asks_once(vampire, dice, challenge):
    dice(9)
    mended = vampire.gm.do("correct", roll=challenge, modifier="+1")
    assert mended not in vampire.bruno.reader.entries()
    assert waiting(vampire) == [("v5.resist", "Tomás")]
    dice(*hits(1))
    vampire.bruno.answer("v5.resist", "v5.resist")
    assert let_stand(vampire)["margin"] == 2


@pytest.mark.parametrize(("side", "margin"), [("challenge", 2), ("answer", 0)])
def test_a_correction_in_the_middle_counts(vampire, dice, request, answer, side, margin):
    dice(9)
    vampire.gm.do("correct", roll=request.getfixturevalue(side), modifier="+1")
    assert waiting(vampire) == BOTH_MAY_SPEND
    assert let_stand(vampire)["margin"] == margin


def test_voiding_the_answer_refunds_its_willpower_and_asks_again(vampire, dice, answer):
    vampire.bruno.answer("v5.stand", "v5.willpower", failures=1)
    vampire.gm.do("void", roll=answer, reason="Otra reserva")
    assert marks(vampire, vampire.tomas, "willpower") == (0, 0)
    dice(*hits(0))
    vampire.bruno.answer("v5.resist", "v5.resist")
    assert waiting(vampire) == BOTH_MAY_SPEND
    assert let_stand(vampire)["margin"] == 2


def test_voiding_the_challenge_in_the_middle_calls_it_off(vampire, challenge, answer):
    vampire.gm.do("void", roll=challenge, reason="No tocaba")
    assert "anulad" in vampire.bruno.page()
    vampire.bruno.answer("v5.stand", "v5.stand")
    assert (count(vampire, "v5.contest"), waiting(vampire)) == (0, [])


def test_voiding_an_attack_gives_the_turn_and_the_guard_back(vampire):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas])
    vampire.gm.do("void", roll=attack(vampire.ana, vampire.villain, stance="all_out_attack"), reason="No tocaba")
    assert vampire.scene.fight.combatants.filter(acted=True).count() == 0
    attack(vampire.bruno, vampire.irene)
    assert defend(vampire.ana).result["dice"] == 4


def test_a_voided_defence_is_not_an_earlier_one(vampire, dice):
    dice(*hits(1))
    attack(vampire.ana, vampire.villain, stands=False)
    vampire.gm.do("void", roll=defend(vampire.gm), reason="Otra postura")
    assert defend(vampire.gm).result["dice"] == 4


def test_a_voided_clash_is_mended_and_worked_out_again_with_one_rouse_check(vampire, dice):
    clash = exchange(vampire, dice, hits(3, of=6), [*hits(1), 2], surge=True)
    vampire.gm.do("void", roll=clash, reason="Tenía ventaja")
    assert blows(vampire) == {}
    dice(9)
    vampire.gm.do("correct", roll=last(vampire, "v5.answer"), modifier="+1")
    vampire.gm.answer("recount", "recount")
    assert blows(vampire) == {"Orduña": (1, "superficial")}
    assert (vampire.state(vampire.irene)["hunger"], count(vampire, "v5.rouse")) == (2, 1)


def test_voiding_a_clash_lets_go_of_its_hold(vampire, dice):
    vampire.gm.do("void", roll=exchange(vampire, dice, hits(3), hits(1), move="grapple"), reason="No llegaba")
    assert "grappled_by" not in vampire.state(vampire.villain)


def test_a_split_attack_is_resolved_without_an_opponent_whom_the_gm_dismisses(vampire, dice):
    dice(*hits(2, of=2), *hits(2, of=2), *hits(1))
    first = attack(vampire.ana, vampire.tomas, vampire.villain)
    defend(vampire.bruno)
    vampire.gm.answer("v5.defend", "dismiss")
    assert blows(vampire) == {"Tomás": (1, "superficial")}
    assert first in vampire.bruno.reader.entries()


def test_a_whole_conflict_in_one_roll_of_combined_pools(vampire):
    ally = vampire.npc("Matón", sheet=None)
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain, ally])
    fields = {"speaker": vampire.villain, "reason": "Todo", "opponent": vampire.irene, "purpose": "conflict"}
    assert errors(vampire.gm.do, "v5.contest", pool=4, allies=[vampire.tomas], **fields)
    entry = vampire.gm.do("v5.contest", pool="Fuerza + Pelea", allies=[vampire.tomas], stands=True, **fields)
    vampire.ana.answer("v5.resist", "v5.resist", pool=4, stands=True)
    assert (entry.result["dice"], entry.data["detail"]["modifiers"]) == (8, {"allies": 4})
    assert not vampire.campaign.prompts.filter(closed_at=None)


def test_a_short_conflict_goes_to_whoever_won_more_of_three_turns(vampire, dice):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain])
    vampire.gm.do("v5.shorten")
    for successes in (3, 1, 3):
        assert count(vampire, "v5.settled") == 0
        exchange(vampire, dice, hits(successes), hits(2))
        vampire.gm.do("next_round", skip=True)
    assert last(vampire, "v5.settled").data["detail"] == {"pcs": 2, "npcs": 1}


def test_an_exchange_between_allies_wins_the_conflict_for_nobody(vampire, dice):
    dice(*hits(3), *hits(1))
    attack(vampire.ana, vampire.tomas)
    defend(vampire.bruno)
    assert vampire.gm.do("v5.settle").data["detail"] == {"pcs": 0, "npcs": 0}


def test_a_concession_ends_the_conflict_at_its_price(vampire):
    attack(vampire.ana, vampire.villain)
    vampire.ana.do("v5.concede", reason="Nos llevan presos")
    confirmation = dialog(vampire.gm, "v5.accept_concession", prompt=vampire.gm.awaited("v5.concession")[0].id)
    assert "no se puede anular" in confirmation.text
    assert vampire.gm.answer("v5.concession", "v5.accept_concession").reason == "Nos llevan presos"
    assert not vampire.campaign.prompts.filter(closed_at=None)


@pytest.mark.parametrize(("successes", "offered"), [(0, False), (1, True), (2, False)])
def test_a_contest_lost_with_a_success_can_be_granted_at_a_cost(vampire, dice, successes, offered):
    dice(*hits(successes), *hits(2))
    vampire.ana.do("v5.contest", reason="Pulso", opponent=vampire.villain, pool=4, stands=True)
    vampire.gm.answer("v5.resist", "v5.resist", pool=4, stands=True)
    assert ("v5.bargain" in buttons(vampire.gm), "v5.bargain" in buttons(vampire.ana)) == (offered, False)
    if offered:
        assert vampire.gm.do("v5.bargain", roll=last(vampire, "v5.contest"), reason="Un dedo").kind == "v5.bargain"
