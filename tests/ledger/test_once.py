from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from games.ledger.draft import new_nonce
from games.models import Entry, Post
from rolls.engine import performing
from rolls.review.audit import audit
from tests.factories import FighterSheet
from tests.party import Party

ROLL = {"reason": "Al azar", "expression": "3d6"}


def rolls():
    return Entry.objects.filter(is_roll=True)


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_a_form_sent_twice_rolls_once(forum):
    nonce = new_nonce()
    first, second = (forum.ana.send("free", nonce=nonce, **ROLL) for _ in range(2))
    assert first.url == second.url == rolls().get().post.get_absolute_url()


def test_a_reroll_sent_twice_costs_one_benny(savage, dice):
    savage.gm.do("swade.session")
    dice(2, 3)
    roll, nonce = savage.ana.do("swade.trait", reason="Trepar", trait="athletics"), new_nonce()
    assert savage.ana.do("swade.reroll", roll=roll, nonce=nonce) == savage.ana.do(
        "swade.reroll", roll=roll, nonce=nonce
    )
    assert savage.state(savage.irene)["bennies"] == 2


def test_the_same_nonce_with_other_fields_is_refused(forum):
    nonce = new_nonce()
    forum.ana.send("free", nonce=nonce, **ROLL)
    response = forum.ana.send("free", nonce=nonce, **ROLL | {"expression": "4d6"})
    assert response.status_code == 422
    assert response.context["refusal"]
    assert rolls().get().input == {"expression": "3d6"}


def test_another_seat_may_use_the_same_nonce(forum):
    nonce = new_nonce()
    assert forum.ana.do("free", nonce=nonce, **ROLL) != forum.bruno.do("free", nonce=nonce, **ROLL)


@pytest.mark.parametrize(
    "bad", [{"nonce": ""}, {"nonce": "a" * 15}, {"nonce": "a" * 65}, {"nonce": "A" * 16}, {"reason": "a\0b"}]
)
def test_a_bad_nonce_or_a_nul_rolls_nothing(forum, bad):
    assert forum.ana.send("free", **ROLL | bad).status_code == 422
    assert not rolls().exists()


def test_a_move_that_fails_late_leaves_no_entry_post_or_cost(savage, dice, monkeypatch):
    savage.gm.do("swade.session")
    dice(2, 3)
    roll = savage.ana.do("swade.trait", reason="Trepar", trait="athletics")
    before = (
        Entry.objects.count(),
        Post.objects.count(),
        savage.state(savage.irene),
        savage.ana.reader.seat.pending_seed,
    )
    finish = performing.finish
    monkeypatch.setattr(performing, "finish", lambda play: finish(play) and 1 / 0)
    with pytest.raises(ZeroDivisionError):
        savage.ana.do("swade.reroll", roll=roll)
    after = (
        Entry.objects.count(),
        Post.objects.count(),
        savage.state(savage.irene),
        savage.ana.reader.seat.pending_seed,
    )
    assert after == before


def test_a_form_sent_many_times_at_the_same_moment_rolls_once(transactional_db):
    party = Party("swade")
    entries = at_once(*[partial(party.ana.do, "free", nonce=new_nonce(), **ROLL)] * 6)
    assert set(entries) == {rolls().get()}


def test_simultaneous_rolls_leave_one_unbroken_chain(transactional_db):
    party = Party("swade", FighterSheet)
    entries = at_once(*[partial(member.do, "free", **ROLL) for member in (party.gm, party.ana, party.bruno) * 5])
    seqs = sorted(entry.seq for entry in entries)
    assert seqs == list(range(seqs[0], seqs[0] + 15))
    result = audit(party.campaign)
    assert (result.passed, result.report.verified) == (True, seqs[-1])
