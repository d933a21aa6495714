"""A push service and Discord, refusing, hanging and throttling. `test_mail` has the mail server's refusals."""

import threading
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.utils import timezone
from django.utils.http import http_date

from notifications import web
from notifications.models import Delivery, Device, Webhook
from operations.serving import worker
from tests.forms import submit
from tests.notifications.services import HANG, WEBHOOK, Phone, connect


@pytest.fixture(params=["push", "discord"])
def address(request, savage, services):
    """One of the two has something to be told, and has not been called yet."""
    if request.param == "push":
        address = Phone(services).subscribe(savage.gm).endpoint
    else:
        connect(savage)
        address = WEBHOOK
    services.collect(address)
    services.calls.clear()
    savage.ana.write("¿Qué veo, @director?")
    return address


@pytest.mark.parametrize("status", [400, 403, 413, 307])
def test_a_refusal_drops_that_message_alone_and_no_redirect_is_followed(savage, services, address, status, caplog):
    services.will_answer(status, Location="https://fcm.googleapis.com/elsewhere")
    services.work()
    services.work(seconds=3600)
    assert (len(services.calls), services.taken) == (1, [])
    assert f"dropped: {status}" in caplog.text
    savage.ana.write("¿Y ahora, @director?")
    assert len(services.collect(address)) == 1


def test_one_that_hangs_is_tried_again_and_its_address_stays_out_of_the_log(services, address, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(web, "TIMEOUT_SECONDS", 0.2)
        services.will_answer(HANG)
        assert services.collect(address) == []
    assert "Timeout" in caplog.text
    assert address.rpartition("/")[2] not in caplog.text
    assert len(services.collect(address)) == 1


@pytest.mark.parametrize("as_a_date", [False, True])
def test_retry_after_is_honoured(services, address, as_a_date):
    services.will_answer(429, Retry_After=http_date(timezone.now().timestamp() + 1831) if as_a_date else "1800")
    services.work()
    services.work(seconds=1700)
    assert len(services.calls) == 1
    services.work(seconds=110)
    assert len(services.taken) == 1


def test_retries_back_off_and_end(services, address):
    waits = []
    services.work(seconds=0)
    while Delivery.objects.exists():
        services.will_answer(503, Retry_After="soon")
        services.work(seconds=1000 if len(waits) < 9 else 24 * 3600)
        waits += [round((each.due_at - timezone.now()) / timedelta(seconds=10)) for each in Delivery.objects.all()]
    assert waits == [1, 2, 4, 8, 16, 32, 64, 90, 90]
    services.work()
    assert len(services.calls) <= 10


def test_one_that_is_gone_is_dropped_and_its_owner_told(savage, services, address, smtp):
    EmailAddress.objects.create(user=savage.gm.user, email="gm@example.org", verified=True, primary=True)
    services.will_answer(404)
    services.work()
    assert not Device.objects.exists()
    assert not Webhook.objects.exists()
    told = (
        "ya no se copia en Discord"
        if address == WEBHOOK
        else "ya no llegan a uno de tus dispositivos (Chrome · Android)"
    )
    assert [told in mail.get_content() for mail in smtp.collect()].count(True) == 1
    assert told in savage.gm.page("/")
    submit(savage.gm, "/", "dismiss/")
    assert told not in savage.gm.page("/")


def test_a_stored_address_that_is_not_allowed_is_never_called(services, address):
    Device.objects.update(endpoint="https://example.org/push")
    Webhook.objects.update(address="https://example.org/hook")
    services.work()
    assert (services.calls, Device.objects.exists(), Webhook.objects.exists()) == ([], False, False)


@pytest.mark.django_db(transaction=True)
def test_while_mail_and_one_service_hang_play_and_the_other_channels_go_on(savage, services, smtp, monkeypatch):
    monkeypatch.setattr(worker, "PAUSE_SECONDS", 0.05)
    monkeypatch.setattr(web, "TIMEOUT_SECONDS", 600)
    EmailAddress.objects.create(user=savage.ana.user, email="ana@example.org", verified=True, primary=True)
    Phone(services).subscribe(savage.ana)
    iphone = Phone(services, "web.push.apple.com")
    smtp.may_answer.clear()
    services.will_answer(HANG)
    savage.gm.write("@Irene")
    done, others = threading.Event(), set(threading.enumerate())
    threading.Thread(target=worker.work, kwargs={"going_on": lambda: not done.is_set()}).start()

    def wait_for(condition):
        for _ in range(600):
            if condition():
                return
            services.clock.shift(timedelta(seconds=1))
            done.wait(0.05)
        pytest.fail("It never came.")

    try:
        wait_for(lambda: services.calls and smtp.is_held)
        iphone.subscribe(savage.bruno)
        connect(savage)
        savage.ana.do("swade.trait", reason="Sigo", trait="notice")
        savage.ana.write("@Tomás")
        wait_for(lambda: {WEBHOOK, iphone.endpoint} <= {call.address.partition("?")[0] for call in services.taken})
        assert smtp.inbox == []
    finally:
        for event in (done, services.closing, smtp.may_answer):
            event.set()
        for thread in set(threading.enumerate()) - others:
            if "_repeat" in thread.name:
                thread.join()
