import re
import subprocess
import sys
from contextlib import ExitStack
from html import unescape

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from games.errors import Refusal
from games.long_work import line
from games.models import Campaign, Scene
from games.services import seating
from games.services.images import store_image
from operations.deletion.accounts import delete_account
from tests.factories import UserFactory
from tests.forms import open_form, submit
from tests.party import Party, client_of
from tests.site.test_sending_twice import everything

ROLL = {"reason": "Trepar", "die": "d6", "wild": True}


@pytest.fixture
def public(forum):
    Scene.objects.filter(pk=forum.scene.pk).update(open_to_spectators=True)
    Campaign.objects.update(public=True, front_page="Polvo y plomo")
    return forum


def preview(url):
    page = Client().get(url, follow=True).text
    return {name: unescape(value) for name, value in re.findall(r'property="og:(\w+)" content="([^"]*)"', page)}


def test_it_is_off_until_the_gm_turns_it_on_and_then_members_see_that(forum, client):
    url = f"{forum.url}openness/"
    assert client.get(forum.url).status_code == 302
    assert "Ninguna escena está abierta" in forum.gm.page(url)
    assert forum.ana.client.post(url, {"public": "on", "players_wanted": 4}).status_code == 404
    submit(forum.gm, url, public=True)
    assert "Esta partida es pública" in forum.ana.page(forum.url)
    assert client.get(forum.url)["X-Robots-Tag"] == "noindex, nofollow"
    submit(forum.gm, url, indexed=True)
    assert "X-Robots-Tag" not in client.get(forum.url)


@pytest.mark.parametrize("signed_in", [False, True])
def test_every_link_that_a_visitor_is_shown_works_and_stores_nothing(public, signed_in):
    public.ana.write("Hola")
    public.ana.do("swade.trait", **ROLL)
    public.gm.do("fight", combatants=[public.irene, public.villain])
    client = client_of(UserFactory()) if signed_in else Client()
    before, seen, pending = (everything(), Session.objects.count()), set(), {public.url}
    while pending:
        seen.add(url := pending.pop())
        response = client.get(url, follow=True)
        page = response.getvalue().decode()
        assert (response.status_code, response["X-Robots-Tag"]) == (200, "noindex, nofollow"), url
        assert 'name="nonce"' not in page, url
        assert 'id="poller"' not in page, url
        pending |= set(re.findall(r'href="(/[cp]/[^"#?]*)', page)) - seen
    assert {f"{public.url}{page}" for page in ("ledger.jsonl", "history.csv", "luck/", "lore/")} <= seen
    assert "Todo cuadra" in client.post(f"{public.url}proof/").text
    assert (everything(), Session.objects.count()) == before


def test_a_member_who_is_signed_out_is_asked_in_for_what_is_not_public(public, client):
    whisper = public.ana.write("Psst", audience="gm")
    for url in (whisper.get_absolute_url(), f"{public.url}s/nada/", f"{public.url}archive.zip"):
        assert client.get(url)["Location"] == f"/accounts/login/?next={url}"


def test_a_public_link_opens_for_a_player_who_is_not_in_its_scene(public):
    picture = store_image(seat=public.gm.seat, content=b"1").get_absolute_url()
    post, whisper = public.gm.write(f"Llueve ![]({picture})"), public.ana.write("Psst", audience="gm")
    roll = public.ana.do("swade.trait", **ROLL)
    urls = [picture, *(each.get_absolute_url() for each in (public.scene, post, roll, whisper))]
    newcomer = public.invite("nuria")

    def statuses():
        return [newcomer.client.head(url, follow=True).status_code for url in urls]

    assert statuses() == [200, 200, 200, 200, 404]
    assert "Sólo escribe quien juega en esta escena" in newcomer.page()
    assert "Psst" not in newcomer.page()
    Campaign.objects.update(public=False)
    assert statuses() == [404] * 5


def test_visitors_share_a_seat_but_not_what_two_campaigns_show(public, client):
    other = Party("v5")
    Scene.objects.filter(pk=other.scene.pk).update(open_to_spectators=True)
    Campaign.objects.update(public=True)
    public.ana.write("Llueve polvo"), other.ana.write("Llueve sangre")
    for party, expected in ((public, [True, False]), (other, [False, True])):
        for url in (party.scene.get_absolute_url(), f"{party.url}search/?q=llueve"):
            page = client.get(url).text
            assert ["polvo" in page, "sangre" in page] == expected, url


def test_the_public_is_not_told_who_is_away(public, client):
    public.ana.user.away_until = timezone.localdate().replace(year=2100)
    public.ana.user.save()
    assert "/2100" in public.bruno.page(public.url)
    assert "/2100" not in client.get(public.url).text


def test_links_have_previews(public, dice):
    public.ana.write("Antes")
    post = public.bruno.write("Abro ||el cofre||")
    dice(5, 2)
    roll = public.ana.do("swade.trait", **ROLL)
    assert preview(public.url)["description"] == "Polvo y plomo"
    assert preview(public.scene.get_absolute_url())["title"] == "Primera escena · Partida swade"
    of_post = preview(post.get_absolute_url())
    assert (of_post["title"], of_post["description"]) == ("Tomás · Primera escena", "Abro ▒▒▒")
    of_roll = preview(roll.get_absolute_url())
    assert of_roll["title"].startswith("Irene · Trepar")
    assert of_roll["description"].startswith("Éxito")
    assert of_roll["url"] == f"http://testserver{roll.get_absolute_url()}"
    assert of_roll["image"].startswith("http://testserver/")
    public.gm.do("void", roll=roll, reason="Error")
    assert preview(roll.get_absolute_url())["description"].startswith("Anulada")


def test_a_page_that_starts_at_a_whisper_has_no_preview_of_it(public):
    whisper = public.ana.write("Psst", audience="gm")
    public.ana.write("Hola")
    assert preview(f"{public.scene.get_absolute_url()}?from={whisper.uuid}")["description"] == "Polvo y plomo"


def put_away_and_bring_back(party, settings):
    submit(party.gm, f"{party.url}remove/")
    submit(party.gm, party.url, "bring-back/")


def everyone_leaves(party, settings):
    for member in (party.ana, party.bruno):
        seating.close_seat(seat=member.seat, member=member.seat)
    delete_account(user=party.gm.user)


ENDINGS = {
    "switched off": lambda party, settings: submit(party.gm, f"{party.url}openness/", public=False),
    "put away": put_away_and_bring_back,
    "taken down": lambda party, settings: call_command("take_down", party.campaign.slug),
    "forbidden": lambda party, settings: setattr(settings, "PUBLIC_CAMPAIGNS", False),
    "abandoned": everyone_leaves,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_it_ends_at_once(public, client, settings, ending):
    url = public.ana.do("swade.trait", **ROLL).get_absolute_url()
    assert client.get(url).status_code == 200
    ENDINGS[ending](public, settings)
    assert client.get(url)["Location"].startswith("/accounts/login/")


def test_only_the_operator_undoes_a_take_down(public, client):
    stale = open_form(public.gm, f"{public.url}openness/")
    call_command("take_down", public.campaign.slug, reason="Publicidad")
    assert "Publicidad" in public.gm.page("/")
    assert "Publicidad" not in public.ana.page("/")
    assert stale.send(listed=True).status_code == 409
    call_command("take_down", public.campaign.slug, undo=True)
    submit(public.gm, f"{public.url}openness/", public=True)
    assert client.get(public.url).status_code == 200


def test_visitors_cannot_crowd_members_out_of_long_work(public, client, settings):
    settings.ROWS_OF_SHORT_WORK = 0
    with ExitStack() as stack:
        for _ in range(line.IN_LINE_FOR_VISITORS):
            stack.enter_context(line.place_in_line(line.VISITORS))
        stack.enter_context(line.turn_of(line.VISITORS))
        for visitor in (client, client_of(UserFactory())):
            assert visitor.get(f"{public.url}ledger.jsonl").status_code == 503
        with line.place_in_line(public.ana.user.pk), line.turn_of(public.ana.user.pk), pytest.raises(Refusal):
            stack.enter_context(line.place_in_line(line.VISITORS))


def test_the_verifier_that_the_site_serves_checks_a_visitors_ledger_by_itself(public, client, tmp_path):
    public.ana.do("swade.trait", **ROLL)
    ledger = client.get(f"{public.url}ledger.jsonl").getvalue()
    (tmp_path / "verify.pyz").write_bytes(client.get("/cubilete-verify.pyz").getvalue())
    (tmp_path / "good.jsonl").write_bytes(ledger)
    (tmp_path / "bad.jsonl").write_bytes(ledger.replace(b"Trepar", b"Saltar"))

    def verify(name):
        return subprocess.run([sys.executable, "-I", "verify.pyz", name], cwd=tmp_path, capture_output=True, text=True)

    assert "Last receipt" in verify("good.jsonl").stdout
    assert "have been altered" in verify("bad.jsonl").stderr
