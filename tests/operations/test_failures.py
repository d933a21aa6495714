import errno
import logging
import re
from io import StringIO

import pytest
from django.db import IntegrityError, OperationalError

from config.logs import RedactingFormatter
from games.models import Post


@pytest.fixture
def log():
    handler = logging.StreamHandler(StringIO())
    handler.setFormatter(RedactingFormatter())
    logging.getLogger().addHandler(handler)
    yield handler.stream
    logging.getLogger().removeHandler(handler)


def raising(error):
    def fail(*arguments, **options):
        raise error

    return fail


@pytest.mark.parametrize(
    ("where", "error", "words"),
    [
        ("games.locking.lock_campaign", OperationalError("database is locked"), "base de datos"),
        ("django.contrib.auth.get_user", OperationalError("connection refused"), "base de datos"),
        ("games.locking.lock_campaign", OSError(errno.ENOSPC, "No space left on device"), "disco"),
    ],
)
def test_failed_storage_keeps_the_post_and_offers_to_send_it_again(forum, monkeypatch, where, error, words):
    client, url = forum.ana.client, f"{forum.scene.get_absolute_url()}post/"
    client.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr(where, raising(error))
        response = client.post(url, {"nonce": "a" * 32, "speaker": forum.irene.pk, "story": "Abro la puerta"})
    assert response.status_code == 503
    assert words in response.text
    assert ">Abro la puerta</textarea>" in response.text

    again = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', response.text))
    assert [client.post(url, again).status_code for _ in range(2)] == [302, 302]
    assert Post.objects.filter(story="Abro la puerta").count() == 1


def test_a_password_is_never_handed_back(db, client, monkeypatch):
    monkeypatch.setattr("django.core.cache.backends.db.DatabaseCache.add", raising(OperationalError("locked")))
    response = client.post("/accounts/login/", {"login": "ana", "password": "hunter2"})
    assert response.status_code == 503
    assert "hunter2" not in response.text


def test_the_log_holds_no_token_and_no_row(forum, monkeypatch, log):
    invitation, row = forum.campaign.invitations.get(), "a whisper\nin two lines"
    monkeypatch.setattr(
        "games.services.seating.lock_campaign", raising(IntegrityError(f"null\nDETAIL:  Row has ({row})."))
    )
    forum.ana.client.raise_request_exception = False

    assert forum.ana.client.post(invitation.get_absolute_url()).status_code == 500

    assert "/join/<slug:token>/" in log.getvalue()
    assert "IntegrityError" in log.getvalue()
    assert not re.search(f"{invitation.token}|whisper|two lines", log.getvalue())


def test_health_follows_the_database_and_the_disk(db, client, monkeypatch):
    assert client.get("/health/").text == "ok\n"
    with monkeypatch.context() as patch:
        patch.setattr("operations.serving.health.LEAST_FREE_BYTES", 2**70)
        assert client.get("/health/").status_code == 503
    monkeypatch.setattr("django.db.models.QuerySet.exists", raising(OperationalError("down")))
    assert client.get("/health/").status_code == 503
