from importlib import import_module
from io import BytesIO
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image

from games.markup import UPLOAD, to_html
from games.models import Post


def picture(size=(40, 20), format="JPEG", mode="RGB", **options):
    content = BytesIO()
    Image.new(mode, size).save(content, format, **options)
    return content.getvalue()


def upload(member, content):
    image = SimpleUploadedFile("foto.jpg", content)
    return member.client.post(f"{member.party.url}images/", {"image": image}, headers={"HX-Request": "true"})


def test_an_upload_is_turned_upright_and_loses_its_metadata(forum):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "mi casa"
    served = forum.ana.client.get(UPLOAD.search(upload(forum.ana, picture(exif=exif) + b"<script>").text)[0]).getvalue()
    assert (Image.open(BytesIO(served)).format, Image.open(BytesIO(served)).size) == ("WEBP", (20, 40))
    assert b"mi casa" not in served
    assert b"<script>" not in served


def test_an_image_is_seen_by_the_readers_of_its_post(forum):
    code = upload(forum.ana, picture()).text
    url = UPLOAD.search(code)[0]
    forum.ana.write(code, audience="gm")
    assert forum.bruno.client.get(url).status_code == 404
    forum.ana.write(code)
    assert forum.bruno.client.get(url).status_code == 200


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"<svg onload=alert(1)>", "JPEG"),
        (lambda: picture((400, 400), "PNG")[:100], "incompleta"),
        (lambda: picture() + bytes(30 * 1024 * 1024), "30 MB"),
        (lambda: picture((11_001, 10_000), "PNG", "1"), "110 megap"),
    ],
)
def test_a_bad_image_is_refused_with_its_cause(forum, content, cause):
    response = upload(forum.ana, content())
    assert response.status_code == 400
    assert cause in response.text


ADDRESS = "/i/00000000-0000-4000-8000-000000000000/"


@pytest.mark.parametrize(
    ("typed", "links"),
    [
        (f"![]({ADDRESS})", [(ADDRESS, "Ver la imagen a tamaño completo")]),
        (f"[a](https://a.es/) ![El valle]({ADDRESS})", [("https://a.es/", None), (ADDRESS, "El valle")]),
        (f"[![El valle]({ADDRESS})](https://a.es/)", [("https://a.es/", None)]),
    ],
)
def test_an_image_links_to_its_full_size_unless_it_is_a_link_already(typed, links):
    drawn = BeautifulSoup(to_html(typed), "html.parser")
    assert [(link["href"], link.get("aria-label")) for link in drawn.find_all("a")] == links
    assert drawn.img.parent == drawn.find_all("a")[-1]


def test_the_images_of_posts_already_stored_become_links(forum):
    post = forum.ana.write("Mira", notes=f"![]({ADDRESS})")
    Post.objects.update(notes_html=f'<p><img src="{ADDRESS}" alt="" loading="lazy"></p>')
    import_module("games.migrations.0008_lore_and_maps").link_images(apps, SimpleNamespace(connection=connection))
    assert Post.objects.values_list("story_html", "notes_html").get() == (post.story_html, post.notes_html)
