"""Scenes and campaigns made by mistake."""

import pytest
from django.apps import apps

from characters.services import create_character
from games.errors import Refusal
from games.ledger import guards
from games.models import Campaign, Scene, SentForm, Version
from games.services import posting, seating
from notifications.mail.news import news_for
from operations.deletion.campaigns import delete_campaign
from rolls.models import Watermark
from rolls.review.audit import audit
from tests.factories import FighterSheet, UserFactory
from tests.forms import open_form, submit
from tests.operations.test_backups import run
from tests.party import Party, client_of
from tests.swade.test_damage import wound


def rows():
    models = [model for app in ("games", "characters", "rolls") for model in apps.get_app_config(app).get_models()]
    return {model: list(model.objects.order_by("pk").values()) for model in models if model.objects.exists()}


def test_an_empty_scene_goes_for_good(forum):
    url = forum.scene.get_absolute_url()
    assert f"{url}remove/" in forum.gm.page(f"{url}edit/")
    assert forum.ana.client.get(f"{url}remove/").status_code == 404
    submit(forum.gm, f"{url}remove/")
    assert Scene.objects.get().off_topic
    with pytest.raises(Refusal, match="se ha eliminado"):
        posting.create_post(seat=forum.gm.seat, scene=forum.scene, speaker=None, recipients=posting.Recipients())
    assert forum.gm.client.get(f"{Scene.objects.get().get_absolute_url()}remove/").status_code == 404
    assert "Irene" in forum.ana.page(forum.irene.get_absolute_url())


def test_a_scene_written_in_meanwhile_is_asked_about_again(forum):
    form = open_form(forum.gm, f"{forum.scene.get_absolute_url()}remove/")
    forum.ana.write("Hola")
    assert "Archivar la escena" in form.send().text
    assert not Scene.objects.get(pk=forum.scene.pk).put_away


@pytest.mark.parametrize("whole", [False, True])
def test_what_has_posts_is_put_away_and_can_be_brought_back(savage, whole):
    post = savage.gm.write("Hola")
    savage.gm.do("swade.request", reason="Un ruido", trait="notice", asked=[savage.irene])
    url, listing = (savage.url, "/") if whole else (savage.scene.get_absolute_url(), savage.url)

    def in_sight():
        mail = news_for(savage.ana.reader.seat, digest=True)
        return [
            url in savage.ana.page(listing).partition("Partidas archivadas")[0],
            savage.scene.title in savage.ana.page("/"),
            "Un ruido" in savage.gm.page(f"{savage.url}waiting/"),
            bool(savage.ana.awaited()),
            bool(mail.awaited),
            bool(mail.unread),
        ]

    assert all(in_sight())
    submit(savage.gm, f"{url}remove/")
    assert not any(in_sight())
    assert "Hola" in savage.bruno.page(post.get_absolute_url())
    for member in (savage.gm, savage.bruno):
        assert "/do/" not in member.page()
        with pytest.raises(Refusal, match="archivada"):
            member.do("free", reason="x", expression="d6")
    assert savage.ana.client.post(f"{url}bring-back/").status_code == 404
    assert f'href="{url}"' in savage.gm.page(listing)
    assert (f'href="{url}"' in savage.ana.page(listing)) == whole
    submit(savage.gm, url, "bring-back/")
    assert all(in_sight())


def test_a_scene_stays_while_a_character_owes_a_roll_in_it(savage):
    """The roll is asked for in that scene alone, and every later blow waits for it."""
    savage.gm.write("Hola")
    url = f"{savage.scene.get_absolute_url()}remove/"
    form = open_form(savage.gm, url)
    for damage in (17, 9):
        wound(savage.ana, damage)
    (owed,) = savage.ana.awaited()
    page = form.send().text
    assert savage.ana.awaited() == [owed]
    assert owed.label in page
    assert "Archivar la escena" not in page
    savage.gm.do("swade.heal", speaker=savage.irene, healed=1)
    assert form.send().status_code == 302


def test_a_scene_stays_until_its_fight_ends(vampire):
    """Its end is what frees those who are grappled or surprised."""
    vampire.gm.write("Hola")
    form = open_form(vampire.gm, f"{vampire.scene.get_absolute_url()}remove/")
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.villain])
    assert "El combate no ha terminado" in form.send().text
    assert not Scene.objects.get(pk=vampire.scene.pk).put_away
    vampire.gm.do("end_fight")
    form.send()
    assert Scene.objects.get(pk=vampire.scene.pk).put_away


def test_nobody_joins_what_is_put_away(forum, client):
    forum.gm.write("Hola")
    submit(forum.gm, f"{forum.scene.get_absolute_url()}remove/")
    assert not create_character(seat=forum.invite("nueva").seat, name="Nieves").speaker.castings.exists()
    submit(forum.gm, f"{forum.url}remove/")
    with pytest.raises(Refusal, match="archivada"):
        forum.invite("tarde")
    assert "archivada" in client.get(forum.campaign.invitations.get().get_absolute_url()).text


def test_a_campaign_with_other_members_is_put_away_even_with_no_posts(forum):
    submit(forum.gm, f"{forum.url}remove/")
    assert "Irene" in forum.ana.page(forum.irene.get_absolute_url())


def test_an_empty_campaign_vanishes_with_the_guards_in_place(db, monkeypatch):
    monkeypatch.delattr(guards, "lifted")
    user = UserFactory()
    seat = seating.create_campaign(user=user, name="Errata", system="swade", front_page="Errata")
    create_character(seat=seat, name="Errata", npc=True, notes="Errata", sheet=FighterSheet(edges="Errata"))
    client, url = client_of(user), seat.campaign.get_absolute_url()
    invitation = seat.campaign.invitations.get().get_absolute_url()
    assert f"{url}remove/" in client.get(f"{url}settings/").text
    form = open_form(client, f"{url}remove/")
    assert [form.send()["Location"] for _ in range(2)] == ["/", "/"]
    assert [client.get(each).status_code for each in (url, invitation)] == [404, 404]
    assert "errata" not in f"{rows()} {client.get('/').text}".lower()
    assert audit(Campaign.objects.get()).passed
    assert seating.create_campaign(user=user, name="Errata", system="v5").campaign.get_absolute_url() == url


def test_backups_and_the_operator_s_deletion_take_in_every_table(transactional_db, settings, tmp_path):
    settings.DATA = tmp_path
    settings.MEDIA_ROOT, settings.KEY_FILE = tmp_path / "uploads", tmp_path / "secret_key"
    party = Party("swade", FighterSheet)
    submit(party.gm, f"{party.url}settings/", front_page="Llueve")
    submit(party.ana, f"{party.irene.get_absolute_url()}edit/", notes="Mías")
    party.gm.write("Hola")
    Watermark.objects.create(scene=party.scene, event="moved_on", subject="1", seq=1)
    submit(party.gm, f"{party.scene.get_absolute_url()}remove/")
    before = rows()
    run("backup", tmp_path / "site.zip")
    delete_campaign(campaign=party.campaign)
    # A sent form is its user's.
    assert rows().keys() == {SentForm}
    run("restore", tmp_path / "site.zip", "--overwrite")
    for model in (SentForm, Watermark, Version, Scene):
        assert rows()[model] == before[model]


def test_a_sheet_offers_no_roll_in_a_campaign_that_is_put_away(savage):
    submit(savage.gm, f"{savage.url}remove/")
    assert "/do/" not in savage.ana.page(savage.irene.get_absolute_url())
