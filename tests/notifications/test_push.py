import json
from datetime import UTC, datetime, time, timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.hashes import SHA256
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode

from accounts.models import User
from characters.services import edit_page
from games.models import Campaign
from games.reading import waiting
from games.services import posting, seating
from notifications.models import Device, Following
from notifications.push.quiet import end_of_quiet
from operations.deletion.accounts import delete_account
from operations.deletion.campaigns import delete_campaign
from tests.factories import PASSWORD
from tests.forms import open_form, submit
from tests.notifications.services import Phone, choose, connect, follow
from tests.pace.table import play, with_story
from tests.party import Party
from tests.swade.table import hurt

Level = Following.Level


@pytest.fixture
def phone(savage, services):
    return Phone(services).subscribe(savage.ana)


def ask(party):
    party.gm.do("swade.request", reason="Un ruido", asked=[party.irene], trait="notice")
    return party.ana.awaited()[-1]


def test_a_request_is_one_notice_that_opens_its_prompt(savage, phone):
    prompt = ask(savage)
    (notice,) = phone.notices()
    assert (notice["title"], notice["awaiting"], notice["rings"]) == ("Partida swade", 1, True)
    assert notice["body"].startswith("El director pide una tirada a Irene · Un ruido")
    assert phone.client.get(notice["url"]).url == f"{savage.scene.get_absolute_url()}#awaits-{prompt.id}"
    assert f'id="awaits-{prompt.id}"' in savage.ana.page()
    savage.gm.write("Sigue lloviendo")
    assert phone.notices() == []
    waiting.nudge(seat=savage.gm.seat, prompt=prompt)
    assert len(phone.notices()) == 1
    savage.ana.answer("request", "swade.trait")
    assert phone.client.get(notice["url"], follow=True).status_code == 200
    assert phone.client.get("/notices/awaiting/").json() == {"awaiting": 0}


def test_a_push_is_signed_with_the_key_that_the_page_subscribes_with(savage, services, phone):
    ask(savage)
    (call,) = services.collect(phone.endpoint)
    token, key = call.headers["Authorization"].removeprefix("vapid t=").split(",k=")
    assert key == phone.client.get("/notices/devices/").json()["key"]
    signed, _, signature = token.rpartition(".")
    raw = urlsafe_base64_decode(signature)
    signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
    halves = int.from_bytes(raw[:32]), int.from_bytes(raw[32:])
    signer.verify(encode_dss_signature(*halves), signed.encode(), ec.ECDSA(SHA256()))
    claims = json.loads(urlsafe_base64_decode(signed.split(".")[1]))
    assert (claims["aud"], claims["sub"]) == ("https://fcm.googleapis.com", "https://127.0.0.1")
    assert 0 < claims["exp"] - timezone.now().timestamp() < 24 * 3600
    assert (call.headers["Content-Encoding"], call.headers["TTL"]) == ("aes128gcm", "172800")


@pytest.mark.parametrize(
    ("level", "told"),
    [
        (Level.NOTHING, []),
        (Level.AWAITED, ["ruido"]),
        (Level.ADDRESSED, ["ruido", "Psst", "Corre"]),
        (Level.EVERYTHING, ["ruido", "Psst", "Corre", "Llueve"]),
    ],
)
def test_each_level_adds_to_the_one_before(savage, phone, level, told):
    follow(savage.ana, level)
    events = {
        "ruido": lambda: ask(savage),
        "Psst": lambda: savage.gm.write("Psst", audience="chosen", to=[savage.irene]),
        "Corre": lambda: savage.bruno.write("¡Corre, @Irene!"),
        "Llueve": lambda: savage.gm.write("Llueve"),
    }
    for word, happen in events.items():
        happen()
        assert [word in body for body in phone.reads()] == ([True] if word in told else []), word


def test_a_whisper_opens_at_its_post_in_its_readers_language(savage, phone):
    User.objects.update(language="en")
    post = savage.bruno.write("Tengo **la llave**, ||creo||", audience="chosen", to=[savage.irene])
    (notice,) = phone.notices()
    assert (notice["body"], notice["url"]) == ("Tomás whispers: Tengo la llave, ▒▒▒", post.get_absolute_url())


def test_a_burst_is_one_notice(savage, services, phone):
    follow(savage.ana, Level.EVERYTHING)
    for number in range(5):
        savage.gm.write(f"Parte {number}")
        services.work(seconds=20)
    assert phone.reads() == ["Director: Parte 0\nY 4 mensajes más."]


def test_play_that_never_stops_is_told_all_the_same(savage, services, phone):
    ask(savage)
    for _ in range(16):
        savage.gm.write("Más")
        services.work(seconds=20)
    assert len(services.taken) == 1


def test_mere_posts_ring_once_until_they_are_read(savage, phone):
    follow(savage.ana, Level.EVERYTHING)
    rang = []
    for reads_them in (False, True, False):
        savage.gm.write("Llueve")
        rang += [notice["rings"] for notice in phone.notices()]
        if reads_them:
            savage.ana.page()
    assert rang == [True, False, True]


@pytest.mark.parametrize("meanwhile", ["read", "withdrawn", "removed", "put away"])
def test_words_are_written_from_what_may_be_seen_when_they_are_sent(savage, services, phone, meanwhile):
    post = savage.gm.write("Psst", audience="chosen", to=[savage.irene])
    services.work(seconds=1)
    {
        "read": savage.ana.page,
        "withdrawn": lambda: posting.withdraw_post(seat=savage.gm.seat, post=post),
        "removed": lambda: seating.close_seat(seat=savage.gm.seat, member=savage.ana.seat),
        "put away": lambda: Campaign.objects.update(put_away=True),
    }[meanwhile]()
    assert phone.notices() == []


def test_what_came_before_a_device_is_not_news_to_it(savage, services):
    savage.gm.write("Psst, @Irene", audience="chosen", to=[savage.irene])
    assert Phone(services).subscribe(savage.ana).notices() == []


def test_a_mention_that_an_edit_adds_calls_once(savage, phone):
    post = savage.bruno.write("Hola")
    savage.ana.page()
    for story, expected in (("Hola, @Irene", ["Tomás te menciona: Hola, @Irene"]), ("Adiós, @Irene", [])):
        posting.edit_post(seat=savage.bruno.seat, post=post, story=story, notes="")
        assert phone.reads() == expected


def test_a_mention_that_has_been_read_does_not_ring(savage, phone):
    savage.bruno.write("Hola, @Irene")
    savage.ana.page()
    assert phone.reads() == []


def test_a_mention_goes_with_its_authors_account(savage, phone):
    play(savage.bruno, "free", reason="Suerte", expression="d6", **with_story(savage.tomas, "Mira, @Irene"))
    assert savage.ana.seat.mentions.exists()
    delete_account(user=savage.bruno.user)
    assert phone.reads() == []


def test_a_notice_keeps_what_still_stands_of_the_one_that_it_replaces(savage, phone):
    follow(savage.ana, Level.EVERYTHING)
    ask(savage)
    [request] = phone.reads()
    savage.gm.write("Psst", audience="chosen", to=[savage.irene])
    assert phone.reads() == [f"Director susurra: Psst\n{request}"]
    savage.gm.write("Llueve")
    assert phone.reads() == [f"Director: Llueve\n{request}\nDirector susurra: Psst"]
    savage.ana.page()
    savage.gm.write("Escampa")
    assert phone.reads() == [f"Director: Escampa\n{request}"]


def test_a_post_that_mentions_another_is_a_post_like_any(savage, phone):
    follow(savage.ana, Level.EVERYTHING)
    savage.gm.write("Corre, @Tomás")
    savage.gm.write("Y tú, @Irene")
    assert phone.reads() == ["Director te menciona: Y tú, @Irene\nDirector: Corre, @Tomás"]


def test_a_prompt_of_ones_own_making_rings_only_when_another_opens_it_again(savage, services):
    submit(savage.gm, f"{savage.url}members/", f"{savage.ana.seat.id}/role/", role="gm")
    savage.ana.seat.refresh_from_db()
    phone = Phone(services).subscribe(savage.gm)
    hurt(savage, savage.villain, 9)
    assert (len(savage.gm.awaited("swade.blow")), phone.reads()) == (1, [])
    landing = savage.gm.answer("swade.blow", "swade.accept")
    phone.reads()
    savage.ana.do("void", roll=landing, reason="Un error")
    assert [body.startswith("Orduña ha recibido un golpe") for body in phone.reads()] == [True]


def test_a_prompt_follows_its_character_to_another_player(savage, services, phone):
    ask(savage)
    other = Phone(services).subscribe(savage.bruno)
    assert (len(phone.reads()), other.reads()) == (1, [])
    edit_page(seat=savage.gm.seat, character=savage.irene, player=savage.bruno.seat)
    assert (phone.reads(), len(other.reads())) == ([], 1)


def test_a_paused_campaign_calls_nobody_until_it_goes_on(savage, phone):
    ask(savage)
    for status, count in (("paused", 0), (savage.campaign.status, 1)):
        assert submit(savage.gm, f"{savage.url}settings/", "settings/", status=status).status_code == 302
        assert len(phone.reads()) == count


def test_a_deleted_campaign_takes_what_was_queued_with_it(db, services):
    party = Party("swade")
    Phone(services).subscribe(party.ana)
    connect(party)
    party.gm.write("Corre, @Irene")
    services.work(seconds=1)
    services.taken.clear()
    delete_campaign(campaign=party.campaign)
    services.work()
    assert services.taken == []


def test_the_longest_notice_fits_a_push(savage, services, phone):
    Campaign.objects.update(name="🎲" * 100)
    for _ in range(6):
        savage.gm.write("a" + "\N{COMBINING ACUTE ACCENT}" * 3000 + "🎲" * 500, audience="chosen", to=[savage.irene])
    (call,) = services.collect(phone.endpoint)
    assert len(call.body) <= 4096


def test_each_device_is_told_once_even_if_another_fails(savage, services, phone):
    tablet = Phone(services, "web.push.apple.com").subscribe(savage.ana)
    ask(savage)
    services.will_answer(503)
    assert (len(tablet.notices()), len(phone.notices()), tablet.notices()) == (1, 1, [])


@pytest.mark.parametrize(
    ("hours", "now", "end"),
    [
        ((23, 8), "2026-01-10 22:30", "2026-01-11 07:00"),
        ((23, 8), "2026-01-11 03:00", "2026-01-11 07:00"),
        ((23, 8), "2026-01-11 07:00", "2026-01-11 07:00"),
        ((23, 8), "2026-03-28 22:30", "2026-03-29 06:00"),
        ((15, 17), "2026-01-10 14:00", "2026-01-10 16:00"),
        ((15, 17), "2026-01-10 20:00", "2026-01-10 20:00"),
    ],
)
def test_quiet_hours_follow_the_users_clock(hours, now, end):
    user = User(time_zone="Europe/Madrid", quiet_from=time(hours[0]), quiet_until=time(hours[1]))
    now, end = (datetime.fromisoformat(each).replace(tzinfo=UTC) for each in (now, end))
    assert end_of_quiet(user, now) == end


def test_a_notice_waits_for_the_quiet_hours_and_a_trial_does_not(savage, services, phone):
    start, end = (f"{timezone.localtime() + timedelta(hours=hours):%H:%M}" for hours in (-1, 2))
    assert choose(savage.ana, quiet_from=start, quiet_until=end).status_code == 302
    ask(savage)
    for _ in range(2):
        submit(savage.ana, "/notices/", "try/")
    assert [notice["tag"] for notice in phone.notices()] == ["trial"]
    services.work(seconds=4 * 3600)
    assert len(phone.notices()) == 1


def test_notices_wait_for_whoever_is_away(savage, phone):
    User.objects.update(away_until="2999-01-01")
    savage.gm.write("Psst", audience="chosen", to=[savage.irene])
    assert phone.notices() == []
    User.objects.update(away_until=None)
    assert len(phone.notices()) == 1


def test_half_of_the_quiet_hours_is_refused(savage):
    assert "las dos horas" in submit(savage.ana, "/notices/", quiet_from="23:00").text


def test_an_older_page_keeps_what_another_saved(savage):
    older = open_form(savage.ana, "/notices/")
    follow(savage.ana, Level.NOTHING)
    assert older.send(quiet_from="23:00", quiet_until="08:00").status_code == 302
    assert Following.objects.get().level == Level.NOTHING


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"endpoint": "https://example.org/push"}, "servicio"), ({"p256dh": "B" + "A" * 86}, "clave")],
)
def test_a_bad_subscription_is_refused_and_leaves_the_one_before(phone, changes, cause):
    response = phone.send_subscription(**changes)
    assert (response.status_code, cause in response.text) == (400, True)
    assert Device.objects.get().endpoint == phone.endpoint


def test_a_browser_has_one_subscription_and_a_user_ten(savage, services, phone):
    for endpoint in (phone.endpoint, f"{phone.endpoint}new"):
        phone.send_subscription(endpoint=endpoint)
    assert [(each.name, each.endpoint) for each in Device.objects.all()] == [("Chrome · Android", endpoint)]
    responses = [Phone(services).subscribe(savage.ana).response for _ in range(10)]
    assert [each.status_code for each in responses] == [204] * 9 + [409]


def test_a_device_is_only_its_owners_to_try_or_remove(savage, phone):
    for action in ("try", "remove"):
        savage.bruno.client.post(f"/notices/devices/{Device.objects.get().id}/{action}/")
    assert phone.notices() == []
    submit(savage.ana, "/notices/", "remove/")
    assert not Device.objects.exists()


def test_signing_out_stops_that_device_alone(savage, services, phone):
    tablet = Phone(services).subscribe(savage.ana)
    phone.client.post("/accounts/logout/")
    assert Device.objects.get().endpoint == tablet.endpoint


@pytest.mark.parametrize(("who", "is_kept"), [("ana", True), ("bruno", False)])
def test_another_person_who_signs_in_on_a_device_gets_none_of_its_notices(savage, phone, who, is_kept):
    del phone.client.cookies["sessionid"]
    login = {"login": getattr(savage, who).user.username, "password": PASSWORD}
    assert phone.client.post("/accounts/login/", login).status_code == 302
    assert Device.objects.exists() == is_kept


def test_a_new_password_stops_the_other_devices(savage, services, phone):
    Phone(services).subscribe(savage.ana)
    passwords = {"oldpassword": PASSWORD, "password1": "otra clave larga", "password2": "otra clave larga"}
    assert phone.client.post("/accounts/password/change/", passwords).status_code == 302
    assert Device.objects.get().endpoint == phone.endpoint
