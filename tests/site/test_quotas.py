from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.errors import Refusal
from games.models import Campaign, Image, LorePage, Revision, Scene, SentForm, Speaker
from games.services.images import store_image
from tests.forms import submit
from tests.games.test_lore import add_page
from tests.site.test_sending_twice import WRITES, everything, picture


def wrote(user, times, *, ago=timedelta()):
    SentForm.objects.bulk_create(SentForm(user=user, nonce=f"n{n}", at=timezone.now() - ago) for n in range(times))


# Marking a post as unread adds nothing.
@pytest.mark.parametrize("name", sorted(WRITES.keys() - {"first_unread"}))
def test_every_write_counts_towards_the_minutes_limit(savage, settings, name):
    form = WRITES[name](savage)
    files = {"image": SimpleUploadedFile("a.jpg", picture())} if name == "upload_image" else None
    settings.POSTS_PER_MINUTE = 60
    wrote(form.client.get("/").wsgi_request.user, settings.POSTS_PER_MINUTE)
    before = everything()
    assert "El límite es de 60" in form.send(files).text
    assert everything() == before


def test_a_form_with_no_nonce_counts_too(forum, settings):
    urls = [f"{forum.ana.write(story).get_absolute_url()}withdraw/" for story in ("Uno", "Dos")]
    settings.POSTS_PER_MINUTE = 3
    assert [forum.ana.client.post(url).status_code for url in urls] == [302, 429]


def test_a_day_has_a_limit_which_passes(forum, settings):
    settings.POSTS_PER_MINUTE = 1
    wrote(forum.ana.user, 50, ago=timedelta(hours=23))
    wrote(forum.bruno.user, 50, ago=timedelta(hours=25))
    assert "50 mensajes, tiradas o cambios en 24 horas" in forum.ana.send("free", reason="x", expression="d6").text
    assert forum.bruno.write("Yo sí puedo").story == "Yo sí puedo"


def test_campaigns_are_limited_for_each_gm_and_the_pitch_is_handed_back(forum, settings):
    settings.MOST_CAMPAIGNS = 1
    fields = {"name": "Otra", "system": "v5", "front_page": "Madrid, 1999"}
    refused = submit(forum.gm, "/campaigns/new/", **fields)
    assert "puede dirigir 1" in refused.text
    assert "Madrid, 1999" in refused.text
    assert submit(forum.ana, "/campaigns/new/", **fields).status_code == 302
    assert Campaign.objects.count() == 2


@pytest.mark.parametrize(
    ("page", "fields", "rows"),
    [
        ("scenes/new/", {"title": "Otra"}, Scene.objects.all()),
        ("lore/new/", {"title": "Otra"}, LorePage.objects.all()),
        ("characters/npc/", {"name": "Matón"}, Speaker.objects.exclude(kind="narrator")),
    ],
)
def test_what_a_campaign_holds_is_limited(forum, settings, page, fields, rows):
    settings.MOST_PAGES = rows.count() + 1
    assert submit(forum.gm, f"{forum.url}{page}", **fields).status_code == 302
    assert "Se ha llegado a ese límite" in submit(forum.gm, f"{forum.url}{page}", **fields).text
    assert rows.count() == settings.MOST_PAGES


def test_a_full_campaign_can_still_be_edited(forum, settings):
    page = add_page(forum)
    settings.MOST_PAGES = 1
    assert submit(forum.gm, f"{page.get_absolute_url()}edit/", text="Otro").status_code == 302
    assert submit(forum.gm, f"{forum.scene.get_absolute_url()}edit/", title="Otra").status_code == 302


def test_a_posts_edits_are_limited_and_the_text_is_handed_back(forum, settings):
    settings.MOST_REVISIONS = 1
    url = f"{forum.ana.write('Antes').get_absolute_url()}edit/"
    assert submit(forum.ana, url, story="Después").status_code == 302
    refused = submit(forum.ana, url, story="Mucho después")
    assert "se puede editar 1" in refused.text
    assert "Mucho después" in refused.text


def test_a_posts_versions_come_in_pages(forum):
    post = forum.ana.write("Ahora")
    Revision.objects.bulk_create(Revision(post=post, story=f"Versión {n:02}") for n in range(12))
    first = forum.gm.page(f"{post.get_absolute_url()}versions/")
    second = forum.gm.page(f"{post.get_absolute_url()}versions/?page=2")
    assert [n for n in range(12) if f"Versión {n:02}" in first] == list(range(2, 12))
    assert [n for n in range(12) if f"Versión {n:02}" in second] == [0, 1]
    assert 'href="?page=2"' in first


def test_an_upload_counts_as_a_write(forum, settings):
    settings.POSTS_PER_MINUTE = 1
    files = [{"image": SimpleUploadedFile("a.jpg", picture())} for _ in range(2)]
    assert [forum.ana.client.post(f"{forum.url}images/", file).status_code for file in files] == [200, 429]


def test_each_user_has_so_much_room_for_pictures(forum, settings):
    settings.MOST_UPLOAD_MB = 1
    large = store_image(seat=forum.ana.seat, content=bytes(850_000))
    store_image(seat=forum.ana.seat, content=b"small")
    with pytest.raises(Refusal, match="1 MB de imágenes"):
        store_image(seat=forum.ana.seat, content=bytes(60_000))
    assert store_image(seat=forum.ana.seat, content=bytes(850_000)) == large
    store_image(seat=forum.bruno.seat, content=bytes(60_000))
    assert Image.objects.count() == 3
