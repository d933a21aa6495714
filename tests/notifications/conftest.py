import pytest

from tests.notifications.mail_server import MailServer
from tests.notifications.services import standing_in


@pytest.fixture
def services(monkeypatch):
    with standing_in(monkeypatch) as stand_in:
        yield stand_in


@pytest.fixture
def smtp(settings):
    server = MailServer()
    settings.MAIL_ENABLED, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", server.port
    settings.EMAIL_BACKEND = "notifications.mail.backend.QueueBackend"
    settings.MAIL_TRANSPORT = "django.core.mail.backends.smtp.EmailBackend"
    server.start()
    yield server
    server.controller.stop()
