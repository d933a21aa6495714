"""An account is deleted while its owner is still playing."""

import time
from contextlib import suppress
from functools import partial
from threading import Event

import pytest
from django.db import connection

from accounts.models import User
from games.errors import Refusal
from games.ledger.draft import new_nonce
from games.models import EntryText, Seat
from games.services import seating
from operations.deletion import accounts
from rolls.engine import performing
from rolls.review.audit import audit
from tests.factories import UserFactory
from tests.ledger.test_once import at_once
from tests.party import Party

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time.")


def until_someone_waits():
    deadline = time.monotonic() + 10
    with connection.cursor() as cursor:
        while time.monotonic() < deadline:
            cursor.execute("SELECT 1 FROM pg_locks WHERE NOT granted")
            if cursor.fetchone():
                return
            time.sleep(0.02)
    pytest.fail("Nobody came to wait for a lock.")


def overlap(monkeypatch, owner, step, first, second):
    """`first` stops at this step, with its locks held, until `second` waits for one of them."""
    reached, original = Event(), getattr(owner, step)

    def paused(*args):
        reached.set()
        until_someone_waits()
        return original(*args)

    def later():
        assert reached.wait(10)
        return second()

    monkeypatch.setattr(owner, step, paused)
    return at_once(first, later)


def test_a_roll_under_way_ends_and_is_then_erased(transactional_db, monkeypatch):
    party = Party("swade")
    roll = partial(party.ana.do, "free", reason="Mi última tirada", expression="d6")
    entry, _ = overlap(monkeypatch, performing, "finish", roll, partial(accounts.delete_account, user=party.ana.user))
    assert not User.objects.filter(username="ana_swade").exists()
    assert not EntryText.objects.filter(entry=entry).exists()
    assert audit(party.campaign).passed


@pytest.mark.parametrize("late", ["roll", "join", "create", "form", "delete"])
def test_what_arrives_during_the_deletion_leaves_nothing_behind(transactional_db, monkeypatch, late):
    party = Party("swade")
    user, client = party.ana.user, party.ana.client
    invitation = seating.create_campaign(user=UserFactory(), name="Otra", system="v5").campaign.invitations.get()
    delete = partial(accounts.delete_account, user=user)
    acts = {
        "roll": partial(party.ana.do, "free", reason="Tarde", expression="d6"),
        "join": partial(seating.join, user=user, invitation=invitation),
        "create": partial(seating.create_campaign, user=user, name="Tarde", system="v5"),
        "form": partial(client.post, "/campaigns/new/", {"name": "Tarde", "system": "v5", "nonce": new_nonce()}),
        "delete": delete,
    }

    def act():
        with suppress(Refusal):
            acts[late]()

    overlap(monkeypatch, accounts, "_leave", delete, act)
    assert Seat.objects.filter(closed_at=None).count() == 3
    assert not EntryText.objects.filter(text__contains="Tarde").exists()
