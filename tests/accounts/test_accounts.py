import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import User
from config.secret import secret_key
from tests.factories import PASSWORD, UserFactory
from tests.forms import submit
from tests.party import client_of

pytestmark = pytest.mark.django_db
NEW_PASSWORD = "otra clave bien larga"


def sign_up(client, **fields):
    return client.post("/accounts/signup/", {"username": "marta", "password1": PASSWORD, **fields}, follow=True)


def signs_in(username, password):
    return Client().post("/accounts/login/", {"login": username, "password": password}).status_code == 302


def choose_new_password(client, link):
    form_url = client.get(link)["Location"]
    client.post(form_url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})


def test_signing_up_needs_no_email_and_takes_the_browsers_time_zone(client):
    response = sign_up(client, time_zone="America/Bogota")
    assert response.context["user"].time_zone == "America/Bogota"


def test_an_unknown_time_zone_is_ignored(client):
    assert sign_up(client, time_zone="../../etc").context["user"].time_zone == "Europe/Madrid"


def test_with_no_mail_server_the_recovery_code_resets_the_password(client):
    code = re.search(r"[0-9a-f]{4}(-[0-9a-f]{4}){5}", sign_up(client).text)[0]
    visitor = Client()
    assert visitor.get("/accounts/password/reset/")["Location"] == "/accounts/recover/"
    link = visitor.post("/accounts/recover/", {"username": "Marta", "code": f" {code.upper()} "})["Location"]
    choose_new_password(visitor, link)
    assert signs_in("marta", NEW_PASSWORD)
    assert not signs_in("marta", PASSWORD)


@pytest.mark.parametrize("code", ["0000-0000-0000-0000-0000-0000", "-"])
def test_a_wrong_recovery_code_opens_nothing(client, code):
    response = client.post("/accounts/recover/", {"username": UserFactory().username, "code": code})
    assert response.context["form"].errors


def test_the_operator_can_print_a_reset_link(client):
    user, out = UserFactory(), StringIO()
    call_command("reset_link", user.username, stdout=out)
    choose_new_password(client, out.getvalue().strip().removeprefix("http://127.0.0.1:8000"))
    assert signs_in(user.username, NEW_PASSWORD)
    with pytest.raises(CommandError, match="nadie"):
        call_command("reset_link", "nadie")


def test_the_operator_can_close_sign_ups(client, settings):
    settings.SIGNUPS_OPEN = False
    sign_up(client)
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("browser", "chosen", "heading"),
    [
        ("", "", "Novedades"),
        ("de", "", "Novedades"),
        ("en-GB", "", "News"),
        ("en", "es", "Novedades"),
        ("es", "en", "News"),
    ],
)
def test_the_language_is_the_users_choice_then_the_browsers_then_spanish(browser, chosen, heading):
    page = client_of(UserFactory(language=chosen)).get("/", headers={"Accept-Language": browser})
    assert f"<h1>{heading}</h1>" in page.text


def test_times_are_in_the_readers_zone(forum):
    post = forum.ana.write("Hola")
    forum.campaign.posts.filter(pk=post.pk).update(created_at="2026-03-01T12:00Z")
    submit(forum.bruno, "/accounts/", time_zone="America/Mexico_City")
    assert "1 mar 2026, 13:00" in forum.ana.page()
    assert "1 mar 2026, 06:00" in forum.bruno.page()


def test_the_secret_key_is_made_once_and_kept_private(tmp_path):
    path = tmp_path / "data" / "secret_key"
    assert secret_key(path) == secret_key(path) != secret_key(tmp_path / "other")
    assert path.stat().st_mode & 0o077 == 0


def test_pages_carry_a_strict_policy_and_stay_out_of_shared_caches(client):
    headers = client.get("/").headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert "private" in headers["Cache-Control"]
    assert "HX-Request" in headers["Vary"]


def test_htmx_returns_to_the_page_after_signing_in_again(client, forum):
    page = forum.scene.get_absolute_url()
    response = client.post(f"{page}post/", headers={"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}"})
    assert response["HX-Redirect"] == f"/accounts/login/?next={page}"
