"""Every URL, as every kind of visitor."""

import re
from collections import defaultdict
from uuid import uuid4

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from games.ledger.draft import new_nonce
from tests.party import client_of
from tests.site.reading import documents
from tests.site.world import World

UUID = re.compile(r"[0-9a-f-]{36}")


def url_names(resolver):
    for each in resolver.url_patterns:
        yield from url_names(each) if isinstance(each, URLResolver) else [each.name or str(each.pattern)]


def responses(client, url):
    yield client.get(url)
    if "/r/" in url or "/sheet/" in url:
        yield client.get(url, headers={"HX-Request": "true"})
    # Signing out, or a move that succeeds, must not change what the next address finds.
    cookies = client.cookies.output(attrs=[], header="", sep=";")
    with transaction.atomic():
        yield client.post(url, {"nonce": new_nonce()})
        transaction.set_rollback(True)
    client.cookies.load(cookies)


@pytest.fixture
def world(db):
    return World()


def test_the_walk_covers_every_url(world):
    assert set(url_names(get_resolver())) == set(world.addresses())


def test_a_campaign_that_is_not_open_answers_like_one_that_does_not_exist(world):
    slug = world.campaign.slug
    urls = [urls[0] for urls in world.addresses().values() if f"/{slug}/" in urls[0] or urls[0][:3] in ("/p/", "/i/")]
    for client in (Client(), client_of(world.applicant)):
        for url in urls:
            missing = UUID.sub(str(uuid4()), url.replace(slug, "nada"))
            real, made_up = client.get(url), client.get(missing)
            assert real.status_code == made_up.status_code != 200, url
            assert (real.content, list(real.headers)) == (made_up.content, list(made_up.headers)), url
            assert real.get("Location", "").partition("?")[0] in ("", "/accounts/login/"), url


ROLES = ["gm", "owner", "player", "spectator", "removed", "outsider", "anonymous", "visitor", "applicant"]


@pytest.mark.parametrize("role", ROLES)
def test_each_secret_reaches_its_audience_and_nobody_else_and_stays_text(world, role):
    client, found = world.visitors()[role](), defaultdict(set)
    for url in (url for urls in world.addresses().values() for url in urls):
        for response in responses(client, url):
            assert response.status_code < 500, url
            for text, is_html in [(str(response.headers), False), *documents(response)]:
                assert not (is_html and ("<x-evil" in text or '" hx-evil="' in outside_text(text))), url
                for marker in world.audiences:
                    # A sign-in page repeats the address that was asked for.
                    if marker in text and marker not in url:
                        found[marker].add(url)
    allowed = {marker for marker, audience in world.audiences.items() if role in audience}
    assert {marker: urls for marker, urls in found.items() if marker not in allowed} == {}
    assert allowed - found.keys() == set()


def outside_text(html):
    """Only the tags: between them, a quotation mark is harmless."""
    return "".join(part.partition(">")[0] for part in html.split("<"))
