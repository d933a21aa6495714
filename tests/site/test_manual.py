import re
from urllib.parse import unquote

import polib
import pytest
from django.conf import settings

from games.views.manual import PAGES

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("language", ["es", "en"])
@pytest.mark.parametrize("page", PAGES)
def test_every_link_and_picture_of_the_help_pages_leads_somewhere(client, page, language):
    html = client.get(f"/help/{page}/", headers={"Accept-Language": language}).text
    article = html[html.index('<article class="manual">') : html.index("</article>")]
    for address in re.findall(r'(?:href|src)="([^"]+)"', article):
        if address.startswith("#"):
            assert f'id="{unquote(address[1:])}"' in article
        else:
            response = client.get(address)
            assert (response.status_code, bool(response.getvalue())) == (200, True), address


def test_help_is_in_the_readers_language(client):
    assert "<h1>Guía del jugador</h1>" in client.get("/help/").text
    assert "<h1>Player's guide</h1>" in client.get("/help/", headers={"Accept-Language": "en"}).text


def test_every_link_between_the_docs_leads_to_a_file():
    pages = [settings.ROOT / "README.md", *(settings.ROOT / "docs").rglob("*.md")]
    links = [
        (page, target) for page in pages for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [(page.name, target) for page, target in links if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("guide", "side"),
    [("player.md", "msgid"), ("gm.md", "msgid"), ("es/jugador.md", "msgstr"), ("es/director.md", "msgstr")],
)
def test_what_a_guide_names_in_bold_is_on_the_pages(guide, side):
    catalogue = polib.pofile(settings.ROOT / "locale/es/LC_MESSAGES/django.po")
    on_pages = "\n".join(getattr(entry, side) for entry in catalogue)
    prose = re.sub(r"`[^`]*`", "", " ".join((settings.ROOT / "docs" / guide).read_text("utf-8").split()))
    # One that ends as a sentence does is the heading of its paragraph.
    labels = [each for each in re.findall(r"\*\*([^*]+)\*\*", prose) if each[0].isalpha() and each[-1] not in ".?"]
    assert labels
    assert [label for label in labels if label not in on_pages] == []
