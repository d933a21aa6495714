import gc
import os
from collections import deque
from random import Random
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from games.ledger import draft, format, guards, writer
from rolls.review.audit import audit
from tests.factories import FighterSheet, InvestigatorSheet, VampireSheet
from tests.party import Party

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    """What has been imported by now stays, so the garbage collector need not look through it again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _in_spanish():
    with translation.override("es"):
        yield


@pytest.fixture(autouse=True)
def _same_luck_on_every_run(request, monkeypatch):
    """Seeds and nonces follow from the test's name, so dice that it does not script cannot fail it by chance."""
    chance = Random(request.node.nodeid + os.environ.get("CUBILETE_TEST_LUCK", ""))
    tokens = SimpleNamespace(token_hex=lambda length: chance.randbytes(length).hex())
    monkeypatch.setattr(draft, "secrets", tokens)
    monkeypatch.setattr(writer, "secrets", tokens)


@pytest.fixture(autouse=True)
def _let_the_flush_through(request):
    """A transactional test ends by emptying every table, which the guards would refuse. The flush puts them back."""
    marker = request.node.get_closest_marker("django_db")
    flushes = {"transactional_db", "live_server"} & set(request.fixturenames) or (
        marker and marker.kwargs.get("transaction")
    )
    if flushes:
        request.getfixturevalue("transactional_db")
    yield
    if flushes:
        guards.drop(connection)


@pytest.fixture
def dice(monkeypatch):
    """`dice(6, 2, 3)` queues the next faces. They are remembered, so that the ledger still verifies in the test."""
    queue, drawn, draw = deque(), {}, format.draw

    def scripted(seed, nonce, counter, sides):
        key = (seed, nonce, counter)
        if key not in drawn:
            drawn[key] = (queue.popleft(), counter + 1) if queue else draw(seed, nonce, counter, sides)
            assert drawn[key][0] <= sides, f"a d{sides} has no {drawn[key][0]}"
        return drawn[key]

    monkeypatch.setattr(format, "draw", scripted)
    yield lambda *faces: queue.extend(faces)
    assert not queue, f"faces left over: {list(queue)}"


def _audited(party):
    """Whatever a test played, the ledger must verify and add up to the stored state."""
    yield party
    result = audit(party.campaign)
    assert result.passed, result


@pytest.fixture
def forum(db, dice):
    """A Savage Worlds table with no sheets, as on the forum."""
    yield from _audited(Party("swade"))


@pytest.fixture
def savage(db, dice):
    yield from _audited(Party("swade", FighterSheet))


@pytest.fixture
def any_game(db, dice):
    yield from _audited(Party("other", InvestigatorSheet))


@pytest.fixture
def vampire(db, dice):
    yield from _audited(Party("v5", VampireSheet))
