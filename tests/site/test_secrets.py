"""Every URL, as every kind of visitor."""

from collections import defaultdict

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver

from games.ledger.draft import new_nonce
from tests.site.reading import documents
from tests.site.world import World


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


@pytest.mark.parametrize("role", ["gm", "owner", "player", "spectator", "removed", "outsider", "anonymous"])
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
