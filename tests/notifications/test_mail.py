"""Against a real SMTP server on this machine."""

import os
import re
import subprocess
import sys
import time
from datetime import timedelta
from unittest import mock

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils import timezone

from accounts.models import User
from benchmarks import server
from games.models import Campaign
from games.reading import waiting
from games.services import seating
from notifications import queue
from notifications.mail.channel import Mail
from notifications.models import Delivery
from tests.factories import PASSWORD
from tests.pace.table import prepare, work
from tests.swade.table import set_state, start_fight


@pytest.fixture
def asked(savage):
    """Both players are asked for a roll, and only Ana has confirmed her address."""
    EmailAddress.objects.create(user=savage.ana.user, email="ana@example.org", verified=True, primary=True)
    EmailAddress.objects.create(user=savage.bruno.user, email="bruno@example.org", primary=True)
    return savage.gm.do("swade.request", reason="Un ruido", asked=[savage.irene, savage.tomas], trait="notice")


def test_a_request_is_mailed_once_with_its_receipt_and_again_when_nudged(savage, smtp, asked):
    (mail,) = smtp.collect()
    assert mail["To"] == "ana@example.org"
    assert asked.receipt in mail.get_content()
    savage.gm.write("Sigue lloviendo")
    assert smtp.collect() == []
    waiting.nudge(seat=savage.gm.seat, prompt=savage.ana.awaited()[0])
    assert len(smtp.collect()) == 1


def test_what_a_step_is_about_to_answer_calls_nobody(savage, smtp, dice):
    EmailAddress.objects.create(user=savage.bruno.user, email="bruno@example.org", verified=True, primary=True)
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "9H", savage.villain: "2C"})
    prepare(savage.bruno, savage.villain)
    with mock.patch("rolls.pace.steps.carry_on"):
        savage.ana.answer("turn", "end_turn")
    assert savage.bruno.awaited()
    assert smtp.collect() == []
    set_state(savage, savage.villain, dead=True)
    work()
    assert len(smtp.collect()) == 1


def test_mail_waits_for_a_server_that_is_down(smtp, asked):
    smtp.controller.stop()
    assert queue.run_pass(Mail()) == {"postponed": 1}
    smtp.start()
    assert len(smtp.collect()) == 1


@pytest.mark.parametrize(
    ("command", "reply", "outcome"),
    [
        ("RCPT", "550 5.1.1 No such user", "dropped"),
        ("RCPT", "550 5.2.1 Mailbox disabled", "dropped"),
        ("RCPT", "550 5.7.1 Relaying denied", "postponed"),
        ("RCPT", "550 relay not permitted", "postponed"),
        ("RCPT", "553 5.1.8 Sender's domain does not exist", "postponed"),
        ("RCPT", "450 4.2.0 Greylisted", "postponed"),
        ("DATA", "451 4.7.1 Slow down", "postponed"),
        ("DATA", "554 5.7.1 Looks like spam", "dropped"),
    ],
)
def test_a_refusal_is_logged_and_retried_only_if_it_can_be_mended(smtp, asked, caplog, command, reply, outcome):
    smtp.replies[command] = reply
    assert queue.run_pass(Mail()) == {outcome: 1}
    assert reply[4:] in caplog.text
    smtp.replies.clear()
    assert len(smtp.collect()) == (1 if outcome == "postponed" else 0)


def test_a_letter_is_given_up_after_four_days(smtp, asked):
    smtp.replies["RCPT"] = "550 5.7.1 Relaying denied"
    assert queue.run_pass(Mail()) == {"postponed": 1}
    for days, outcome in ((3, {"postponed": 1}), (5, {"dropped": 1}), (6, {})):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            assert queue.run_pass(Mail()) == outcome


def test_a_letter_is_not_taken_from_a_sender_whose_server_is_slow(asked):
    queue.queue_news(Mail())
    queue.claim(Delivery.objects.get(), Mail.lease)
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert queue.run_pass(Mail()) == {}


@pytest.mark.parametrize(
    ("url", "starttls", "implicit"),
    [("smtps://mail:465", False, True), ("smtps://mail:587", True, False), ("smtp+ssl://mail:465", False, True)],
)
def test_the_address_of_the_server_says_how_it_is_encrypted(tmp_path, url, starttls, implicit):
    code = "from django.conf import settings as s; print(s.EMAIL_USE_TLS, s.EMAIL_USE_SSL, s.EMAIL_TIMEOUT)"
    env = os.environ | {"EMAIL_URL": url, "CUBILETE_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "config.settings"}
    assert subprocess.check_output([sys.executable, "-c", code], env=env, text=True) == f"{starttls} {implicit} 600\n"


def test_mail_names_the_trait_in_the_language_of_the_readers_browser(savage, smtp, asked):
    assert "Notar" in smtp.collect()[0].get_content()
    savage.ana.client.get("/", headers={"Accept-Language": "en-GB,en"})
    waiting.nudge(seat=savage.gm.seat, prompt=savage.ana.awaited()[0])
    assert "Notice" in smtp.collect()[0].get_content()


def test_only_one_sender_gets_a_letter(asked):
    queue.queue_news(Mail())
    assert [queue.claim(each, Mail.lease) for each in (Delivery.objects.get(), Delivery.objects.get())] == [True, False]


def test_a_queued_letter_does_not_outlive_its_readers_seat(savage, smtp, asked):
    queue.queue_news(Mail())
    seating.close_seat(seat=savage.gm.seat, member=savage.ana.seat)
    assert smtp.collect() == []


def test_mail_waits_for_whoever_is_away(smtp, asked):
    User.objects.update(away_until="2999-01-01")
    assert smtp.collect() == []
    User.objects.update(away_until=None)
    assert len(smtp.collect()) == 1


def test_a_digest_holds_only_what_its_reader_may_see(savage, smtp, asked):
    User.objects.update(mail="daily")
    savage.gm.write("En voz alta")
    savage.gm.write("En secreto", audience="gm")
    assert not queue.run_pass(Mail())
    (mail,) = smtp.collect()
    assert "En voz alta" in mail.get_content()
    assert "En secreto" not in mail.get_content()
    assert smtp.collect() == []


def test_a_digest_says_what_an_entry_that_is_no_roll_did(savage, smtp, asked):
    User.objects.update(mail="daily")
    given = savage.gm.do("give_condition", speaker=savage.irene, condition="distracted")
    savage.gm.do("void", roll=given, reason="No era ella")
    queue.run_pass(Mail())
    (mail,) = smtp.collect()
    assert "Anulación · No era ella · Irene · Se quita: Distra" in mail.get_content()


def test_a_mention_is_mailed_once_and_only_if_it_can_be_read(savage, smtp, asked):
    smtp.collect()
    savage.bruno.write("@Irene no debe saberlo", audience="gm")
    assert smtp.collect() == []
    post = savage.bruno.write("**Corre**, @irene. ||Es una trampa.||")
    (mail,) = smtp.collect()
    assert "Tomás te menciona: Corre, @irene. ▒▒▒" in mail.get_content()
    assert post.get_absolute_url() in mail.get_content()
    savage.bruno.write("Sigo")
    assert smtp.collect() == []


def test_a_name_stays_text_in_the_subject(smtp, asked):
    Campaign.objects.update(name="Mar\nBcc: otro@example.org")
    (mail,) = smtp.collect()
    assert mail["Subject"].endswith("Mar Bcc: otro@example.org")
    assert "Bcc" not in mail


def test_one_click_unsubscribes_and_a_visit_does_not(savage, smtp, asked):
    url, client = smtp.collect()[0]["List-Unsubscribe"].strip("<> "), Client(enforce_csrf_checks=True)
    unsubscribed = User.objects.filter(mail="none")
    assert client.get(url).status_code == 200
    assert client.post(f"{url[:-1]}x/").status_code == 404
    assert not unsubscribed.exists()
    client.post(url, {"List-Unsubscribe": "One-Click"})
    assert unsubscribed.get() == savage.ana.user


def test_a_password_is_reset_by_mail_although_the_server_was_down(savage, smtp, client):
    EmailAddress.objects.create(user=savage.ana.user, email="ana@example.org", verified=True, primary=True)
    smtp.controller.stop()
    assert client.post("/accounts/password/reset/", {"email": "ana@example.org"}, follow=True).status_code == 200
    assert smtp.collect() == []
    smtp.start()
    form = client.get(re.search(r"http\S+", smtp.collect()[0].get_content())[0]).url
    client.post(form, {"password1": "otra clave larga", "password2": "otra clave larga"}, follow=True)
    assert User.objects.get(pk=savage.ana.user.pk).check_password("otra clave larga")


def test_serve_sends_the_mail_with_no_further_set_up(smtp, tmp_path):
    env = {
        "CUBILETE_DATA": str(tmp_path),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}",
    }
    with server.Server(env) as site:
        visitor = server.Visitor(site.port)
        fields = {"username": "marta", "email": "marta@example.org", "password1": PASSWORD}
        assert visitor.post("/accounts/signup/", fields).status == 302
        visitor.close()
        for _ in range(600):
            if smtp.inbox:
                break
            time.sleep(0.1)
    (mail,) = smtp.inbox
    assert mail["To"] == "marta@example.org"
    assert "/accounts/confirm-email/" in mail.get_content()
    assert mail["Auto-Submitted"] == "auto-generated"
