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
