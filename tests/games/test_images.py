from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.markup import UPLOAD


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
        (lambda: picture((400, 400), "PNG")[:100], "JPEG"),
        (lambda: picture() + bytes(5 * 1024 * 1024), "5 MB"),
        (lambda: picture((5001, 5000), "PNG", "1"), "25 megap"),
    ],
)
def test_a_bad_image_is_refused_with_its_cause(forum, content, cause):
    response = upload(forum.ana, content())
    assert response.status_code == 400
    assert cause in response.text
