from playwright.sync_api import expect

from games.services import casting
from games.services.images import store_image
from tests.browser.test_accessibility import faults
from tests.games.test_images import picture
from tests.games.test_lore import add_page


def test_a_map_reaches_an_open_scene_and_opens_over_it(forum, visit):
    page = visit(forum.ana, forum.scene.get_absolute_url())
    casting.save_scene(seat=forum.gm.seat, scene=forum.scene, cast=[forum.irene.speaker], new_map=picture((900, 600)))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.locator("#map").dispatch_event("click")
    shown = page.locator("#lightbox img")
    expect(shown).to_have_js_property("width", 360)
    page.get_by_role("button", name="Ampliar").click()
    expect(shown).to_have_js_property("width", 900)
    page.keyboard.press("Escape")
    expect(shown).to_be_hidden()


def test_the_pages_of_lore_are_accessible(forum, visit):
    image = store_image(seat=forum.gm.seat, content=picture())
    add_page(forum, "Secreto", audience="gm")
    url = add_page(forum, text=f"## El valle\n![]({image.get_absolute_url()})").get_absolute_url()
    page = visit(forum.gm)
    assert [fault for each in (f"{forum.url}lore/", url, f"{url}edit/") for fault in faults(page, each)] == []
