import re
from io import StringIO
from unicodedata import normalize

import pytest
from allauth.account.models import EmailAddress
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.management.lookups import user_named
from accounts.models import User
from games.management.lookups import reader_named
from tests.accounts.test_accounts import NEW_PASSWORD, sign_up, signs_in
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db
CODE = re.compile(r"[0-9a-f]{4}(?:-[0-9a-f]{4}){5}(?![0-9a-f])")
SPELLINGS = ["álvaro", "ÁLVARO", normalize("NFD", "Álvaro"), "Áｌｖａｒｏ"]


def sign_in(login, password=PASSWORD, **request):
    return Client().post("/accounts/login/", {"login": login, "password": password}, follow=True, **request)


def recover(username, code, password=NEW_PASSWORD):
    """The last page, which is the first if the code is refused."""
    client = Client()
    page = client.post("/accounts/recover/", {"username": username, "code": code}, follow=True)
    if not page.redirect_chain:
        return page
    return client.post(page.redirect_chain[-1][0], {"password1": password, "password2": password}, follow=True)


def test_a_recovery_code_works_once_and_is_replaced(client):
    first = CODE.search(sign_up(client, username="Álvaro").text)[0]
    opened_before = Client().post("/accounts/recover/", {"username": "Álvaro", "code": first})["Location"]
    second = CODE.search(recover("álvaro", first).text)[0]
    assert recover("Álvaro", first, "una tercera clave").context["form"].errors
    assert Client().get(opened_before, follow=True).context["token_fail"]
    assert signs_in("Álvaro", NEW_PASSWORD)
    recover("Álvaro", second, "una cuarta clave")
    assert signs_in("Álvaro", "una cuarta clave")


@pytest.mark.parametrize("email", ["", "marta@example.org"])
def test_signing_up_on_a_site_with_mail_gives_a_code_too(client, settings, email):
    settings.MAIL_ENABLED = True
    recover("marta", CODE.search(sign_up(client, email=email).text)[0])
    assert signs_in("marta", NEW_PASSWORD)


def test_whoever_has_no_way_back_in_gets_a_code_at_the_next_sign_in(settings):
    settings.MAIL_ENABLED = True
    stranded, reachable = UserFactory(), UserFactory()
    EmailAddress.objects.create(user=reachable, email="a@example.org", verified=True, primary=True)
    assert CODE.search(sign_in(stranded.username).text)
    assert not CODE.search(sign_in(stranded.username).text)
    page = sign_in("A@example.org")
    assert page.context["user"] == reachable
    assert not CODE.search(page.text)


def test_only_a_confirmed_address_is_mailed_and_the_page_does_not_tell(client, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    for name, verified in (("yes", True), ("no", False)):
        user = UserFactory(email=f"{name}@example.org")
        EmailAddress.objects.create(user=user, email=user.email, verified=verified, primary=True)
    addresses = ["YES@example.org", "no@example.org", "nobody@example.org"]
    answers = {client.post("/accounts/password/reset/", {"email": each})["Location"] for each in addresses}
    assert len(answers) == 1
    assert [letter.to[0].lower() for letter in mailoutbox] == ["yes@example.org"]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_of_a_name_is_the_same_user(client, forum, spelling, monkeypatch):
    alvaro = forum.invite("Álvaro")
    assert sign_in(spelling).context["user"] == user_named(spelling) == alvaro.user
    assert reader_named(forum.campaign.slug, spelling).seat == alvaro.seat
    assert [each.code for each in sign_up(client, username=spelling).context["form"].errors.as_data()["username"]] == [
        "username_taken"
    ]
    monkeypatch.setattr("getpass.getpass", lambda prompt: NEW_PASSWORD)
    call_command("changepassword", spelling, stdout=StringIO())
    assert signs_in("Álvaro", NEW_PASSWORD)
    with pytest.raises(IntegrityError), transaction.atomic():
        UserFactory(username=spelling)


def test_an_accent_makes_another_name_and_is_stored_with_its_letter(client):
    UserFactory(username="Alvaro")
    assert sign_up(client, username=normalize("NFD", "Álvaro")).context["user"].username == "Álvaro"


def test_a_name_taken_while_signing_up_is_said_to_be_taken(client, transactional_db, monkeypatch):
    new_user = AccountAdapter.new_user

    def overtaken(adapter, request):
        UserFactory(username="álvaro")
        return new_user(adapter, request)

    monkeypatch.setattr(AccountAdapter, "new_user", overtaken)
    assert list(sign_up(client, username="Álvaro").context["form"].errors) == ["username"]
    assert User.objects.count() == 1


def test_a_command_does_not_guess_between_namesakes():
    older, newer = UserFactory(username="Álvaro"), UserFactory(username="álvaro", namesake=1)
    assert (user_named("Álvaro"), user_named("álvaro")) == (older, newer)
    with pytest.raises(CommandError, match="'Álvaro' or 'álvaro'"):
        user_named("ÁLVARO")


def test_the_sign_in_limit_follows_the_name_across_hosts_and_spellings_until_a_reset(client):
    code = CODE.search(sign_up(client, username="Álvaro").text)[0]
    for port, spelling in enumerate(["Álvaro", *SPELLINGS]):
        sign_in(spelling, "wrong", headers={"Host": f"localhost:{8001 + port}"})
    [error] = sign_in("Álvaro", headers={"Host": "127.0.0.1"}).context["form"].errors.as_data()["__all__"]
    assert error.code == "too_many_login_attempts"
    assert signs_in(UserFactory().username, PASSWORD)
    recover("Álvaro", code)
    assert signs_in("Álvaro", NEW_PASSWORD)


def test_good_sign_ins_are_not_counted():
    user = UserFactory()
    assert all(signs_in(user.username, PASSWORD) for _time in range(7))
