from bs4 import BeautifulSoup

from games.services import casting
from tests.games.test_lore import add_page
from tests.operations.archive.helpers import download


def test_the_book_leads_to_its_lore_and_to_the_maps_that_its_reader_has(forum):
    page = add_page(forum)
    forum.gm.write("Empezamos")
    casting.save_scene(seat=forum.gm.seat, scene=forum.scene, cast=[forum.irene.speaker], new_map=b"mapa")
    book, image = download(forum.ana), f"images/{forum.scene.map_id}.webp"
    assert f'href="lore/{page.id}.html"' in book["index.html"]
    assert f'href="../{image}"' in book[f"scenes/{forum.scene.slug}.1.html"]
    assert image in book.keys() - download(forum.bruno).keys()


def test_a_link_within_the_campaign_leads_to_the_books_copy_if_its_reader_has_one(forum, settings):
    town, secret = add_page(forum), add_page(forum, "La galería", audience="gm")
    forum.gm.write("Empezamos")
    addresses = [settings.SITE_URL + town.get_absolute_url(), secret.get_absolute_url(), forum.scene.get_absolute_url()]
    letter = add_page(forum, "La carta", text=" ".join(f"[aquí]({address})" for address in addresses))
    page = BeautifulSoup(download(forum.ana)[f"lore/{letter.id}.html"], "html.parser")
    links = [link.get("href") for link in page.select(".story a")]
    assert links == [f"../lore/{town.id}.html", None, f"../scenes/{forum.scene.slug}.1.html"]


def test_the_book_keeps_its_icons(forum):
    forum.ana.write("Psst.", audience="gm")
    page = BeautifulSoup(download(forum.ana)[f"scenes/{forum.scene.slug}.1.html"], "html.parser")
    assert page.select(".audience svg[viewbox][stroke] path[d]")
