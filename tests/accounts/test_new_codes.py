import pytest

from accounts import recovery
from tests.accounts.test_signing_in import CODE
from tests.factories import UserFactory
from tests.forms import open_form
from tests.party import client_of


@pytest.fixture
def user(db):
    return UserFactory()


def form_of(user):
    return open_form(client_of(user), "/accounts/", "recovery-code/")


def codes_shown(form):
    return CODE.findall(form.client.get(form.send()["Location"]).text)


def test_sent_again_the_form_shows_the_same_code(user):
    form = form_of(user)
    (code,) = codes_shown(form)
    assert codes_shown(form) == [code]
    assert recovery.owner_of(user.username, code) == user


def test_an_older_page_leaves_the_newer_code_alone(user):
    unsent, sent = form_of(user), form_of(user)
    (first,) = codes_shown(sent)
    (second,) = codes_shown(form_of(user))
    assert codes_shown(unsent) == codes_shown(sent) == []
    assert [recovery.owner_of(user.username, code) for code in (first, second)] == [None, user]
