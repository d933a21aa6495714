import gzip
import re

import pytest
from django.templatetags.static import static

from config.fingerprint import fingerprint

GZIP = {"Accept-Encoding": "gzip"}


def test_every_style_and_script_of_a_scene_is_fingerprinted_compressed_and_immutable(savage, client):
    files = re.findall(r'"(/static/[^"]+\.(?:css|js))"', savage.ana.page())
    assert len(files) > 10
    for file in [*files, static("js/page.js"), static("fonts/Literata[opsz,wght].ttf")]:
        response = client.get(file, headers=GZIP)
        assert re.match(r"/static/[0-9a-f]{12}/", file)
        assert "immutable" in response["Cache-Control"]
        # With a length, the connection stays open for the next file.
        assert int(response["Content-Length"]) == len(response.content)
        assert gzip.decompress(response.content) == client.get(file).getvalue()


def test_a_picture_is_not_compressed_again(client):
    assert "Content-Encoding" not in client.get(static("app/icon-512.png"), headers=GZIP)


def test_the_fingerprint_follows_each_file_and_package(tmp_path):
    (tmp_path / "js").mkdir()
    seen = {fingerprint(tmp_path, packages=[]), fingerprint(tmp_path, packages=["django-htmx"])}
    for text in ("one", "two", "one"):
        (tmp_path / "js" / "main.js").write_text(text)
        seen.add(fingerprint(tmp_path, packages=[]))
    assert len(seen) == 4


@pytest.mark.parametrize("cookie", ["sessionid", "csrftoken", "messages", "django_language"])
def test_a_cookie_with_a_nul_counts_as_absent(db, client, cookie):
    response = client.get("/accounts/login/", HTTP_COOKIE=f'{cookie}="abcdefgh\\000ijkl"')
    assert response.status_code == 200
    assert cookie not in response.wsgi_request.COOKIES
