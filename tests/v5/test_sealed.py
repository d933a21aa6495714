"""Two attacks that differ in everything sealed must look exactly alike to the opponent, wherever they look."""

import re
from difflib import unified_diff

import pytest
from django.db import transaction
from django.urls import get_resolver

from rolls.catalogue.base import MOVES, belongs
from tests.party import as_fields
from tests.site.reading import documents
from tests.v5.helpers import attack, defend, hits

# Random in any two runs: ids, hashes, tokens and the time.
NOISE = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-zA-Z]{64}|[0-9a-f]{32}"
    r"|\d{4}-\d\d-\d\d[T ][\d:.+Z-]+|\d\d?:\d\d\b|(?<=prompt=)\d+|(?<=waiting/)\d+|(?<=after=)\d+|(?<=stamp=)[\w-]+"
    # A part's version is a digest of its own HTML, with all of the above in it.
    r'|(?<=data-version=")\w+'
)


def addresses(patterns=None, prefix="/"):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        yield from addresses(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def everything_seen(party, sealed):
    """Every address of a campaign, and every move with its odds, aimed at the sealed roll."""
    member, seen = party.bruno, {}
    prompt = party.campaign.prompts.filter(speaker=party.tomas.speaker).exclude(kind="turn").latest("id")
    urls = []
    for route in addresses():
        ids = [sealed.post.uuid] if route.startswith("/p/") else [party.irene.pk, party.tomas.pk]
        known = {"slug:slug": party.campaign.slug, "slug:scene_slug": party.scene.slug, "int:seq": sealed.seq}
        for id in ids:
            url = re.sub("<(.+?)>", lambda part: str({**known, "uuid:uuid": id}.get(part[1], "?")), route)  # noqa: B023
            if "?" not in url and (url == "/" or url.startswith(("/c/", "/p/"))):
                urls.append(url)
    requests = [(url, "get", {"q": "secreto"}) for url in dict.fromkeys(urls)] + [(f"{party.url}proof/", "post", {})]
    for name in (
        name for name, move in MOVES.items() if belongs(name, "v5") and (move.spec.answers or move.spec.on_roll)
    ):
        requests += [(party.move_url(name), "get", aim) for aim in ({"prompt": prompt}, {"roll": sealed})]
    for fields in ({}, {"stance": "attack"}, {"pool": 60, "helpers": 3}, {"pool": 60, "helpers": 1, "hunger": 9}):
        for tail in ("odds/", ""):
            if tail or fields.get("pool"):
                asked = {"prompt": prompt, "nonce": "0" * 32, "cover": "none", **fields}
                requests.append((party.move_url(prompt.kind) + tail, "post", asked))
    for index, (url, method, fields) in enumerate(requests):
        response = getattr(member.client, method)(url, as_fields(fields), follow=True)
        text = "\n".join(text for text, _is_html in documents(response))
        seen[index, NOISE.sub("", url)] = response.status_code, NOISE.sub("", text)
    return seen


def assert_alike(party, *plays):
    assert party.bruno.page()
    looks = []
    for play in plays:
        with transaction.atomic():
            looks.append(everything_seen(party, play()))
            transaction.set_rollback(True)
    first, second = looks
    assert sum(status == 200 for status, _text in first.values()) > 15
    for request, (status, text) in first.items():
        assert status == second[request][0], request
        assert list(unified_diff(text.splitlines(), second[request][1].splitlines(), n=0)) == [], request


def test_an_attack_reaches_its_target_through_no_url(vampire, dice):
    vampire.gm.do("v5.house_rules", shared_exposure=True)

    def plain():
        dice(*hits(0))
        return attack(vampire.ana, vampire.tomas, weapon="light_pistol", cover="hard")

    def everything():
        dice(10, 10, 10, 9, 9, 10)
        fields = {"stance": "all_out_attack", "aim": 2, "surge": True, "helpers": 2, "stands": False}
        return attack(vampire.ana, vampire.tomas, reason="Un secreto", weapon="shotgun", cover="none", **fields)

    assert_alike(vampire, plain, everything)


def test_a_contest_reaches_its_opponent_through_no_url(vampire):
    def contest(**fields):
        return lambda: vampire.ana.do("v5.contest", opponent=vampire.tomas, **fields)

    assert_alike(vampire, contest(reason="Nada", pool=1), contest(reason="Un secreto", pool="Fue + Pelea", surge=True))


def test_a_grapple_looks_like_a_blow_with_a_sword(vampire):
    def told(**fields):
        attack(vampire.ana, vampire.tomas, **fields)
        return vampire.campaign.prompts.filter(kind="v5.defend").latest("id").data

    assert told(move="grapple") == told(move="bite") == told(weapon="sword", stance="all_out_attack")


def test_answering_breaks_the_seal(vampire):
    sealed = attack(vampire.ana, vampire.tomas, reason="Un secreto")
    assert vampire.bruno.client.get(sealed.get_absolute_url()).status_code == 404
    defend(vampire.bruno)
    assert "Un secreto" in vampire.bruno.page(sealed.get_absolute_url())


def test_a_split_attack_stays_sealed_until_every_opponent_has_answered(vampire):
    parts = set(attack(vampire.ana, vampire.villain, vampire.tomas, stands=False).post.entries.all())
    defend(vampire.gm)
    assert not parts & set(vampire.bruno.reader.entries())
    assert not vampire.ana.awaited("v5.stand")
    defend(vampire.bruno)
    assert parts <= set(vampire.bruno.reader.entries())


@pytest.mark.parametrize("move", ["v5.defend", "v5.yield"])
def test_a_whispered_attack_is_answered_in_a_whisper(vampire, move):
    before = set(vampire.bruno.reader.entries())
    attack(vampire.ana, vampire.villain, audience="gm")
    vampire.gm.answer("v5.defend", move, stands=True, mode="surprised" if move == "v5.yield" else None)
    assert vampire.ana.reader.entries().filter(kind="v5.clash").exists()
    assert set(vampire.bruno.reader.entries()) == before
