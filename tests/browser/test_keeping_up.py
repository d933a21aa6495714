"""Novedades, live scenes and drafts, on a phone."""

import re

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.reading.paging import PAGE_SIZE
from tests.factories import PASSWORD
from tests.games.test_images import picture

HIDE_TAB = "Object.defineProperty(document, 'hidden', {value: true, configurable: true})"


def test_a_request_is_answered_from_the_news_in_one_tap(visit, savage, dice):
    savage.gm.do("swade.request", reason="Un ruido", asked=[savage.irene], trait="notice", modifier=-2)
    page = visit(savage.ana)
    dice(6, 1, 2)
    page.get_by_role("button", name="Tirar Notar −2").click()
    expect(page.locator("#posts :target .gist .verdict")).to_have_text("Éxito")
    assert not savage.ana.awaited()


def test_posts_and_state_arrive_without_disturbing_the_writer(visit, savage):
    ana, bruno = (visit(member, "about:blank") for member in (savage.ana, savage.bruno))
    ana.clock.install()
    for page in (ana, bruno):
        page.goto(savage.scene.get_absolute_url())
    story = ana.locator("[name=story]")
    story.press_sequentially("Estoy escri")
    top = story.bounding_box()["y"]
    bruno.locator("[name=story]").fill("¡Cuidado!")
    bruno.get_by_role("button", name="Publicar").click()
    expect(bruno.locator(".post")).to_have_count(1)
    savage.gm.do("swade.session")
    ana.clock.fast_forward(10_000)
    expect(ana.locator(".post .story")).to_have_text("¡Cuidado!")
    expect(ana.locator(f"#c-{savage.irene.pk}")).to_contain_text("3 benis")
    ana.keyboard.type("biendo")
    expect(story).to_have_value("Estoy escribiendo")
    assert abs(story.bounding_box()["y"] - top) < 2


def test_a_hidden_tab_does_not_poll(visit, savage):
    page = visit(savage.ana, "about:blank")
    page.clock.install()
    page.goto(savage.scene.get_absolute_url())
    page.evaluate("() => { window.polls = 0; window.fetch = async () => (polls++, {status: 204}) }")
    page.clock.run_for(10_000)
    assert page.evaluate("polls") == 1
    page.evaluate(f"() => {{ {HIDE_TAB} }}")
    page.clock.run_for(60_000)
    assert page.evaluate("polls") == 1


def test_a_whispered_draft_survives_a_reload_a_lost_connection_and_an_expired_sign_in(visit, savage):
    page = visit(savage.ana, savage.scene.get_absolute_url())
    story, whisper, send = (
        page.locator("[name=story]"),
        page.get_by_label("Destinatarios"),
        page.get_by_role("button", name="Publicar"),
    )
    whisper.select_option("gm")
    story.fill("Le robo la llave")
    page.reload()
    expect(story).to_have_value("Le robo la llave")

    page.context.set_offline(True)
    send.click()
    expect(page.locator("#toast")).to_be_visible()
    page.context.set_offline(False)

    Session.objects.all().delete()
    send.click()
    page.locator("[name=login]").fill(savage.ana.user.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(story).to_have_value("Le robo la llave")
    expect(whisper).to_have_value("gm")

    send.click()
    expect(page.locator(".post.whisper")).to_contain_text("Le robo la llave")
    page.reload()
    expect(story).to_be_empty()


def test_bold_an_image_and_the_preview(visit, savage):
    page = visit(savage.ana, savage.scene.get_absolute_url())
    story = page.locator("[name=story]")
    story.fill("Mirad ")
    story.select_text()
    page.get_by_role("button", name="Negrita").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Imagen").click()
    with page.expect_response("**/images/"):
        chooser.value.set_files({"name": "mapa.jpg", "mimeType": "image/jpeg", "buffer": picture()})
    expect(story).not_to_have_value("**Mirad** ")
    page.get_by_role("button", name="Vista previa").click()
    expect(page.locator(".preview strong")).to_have_text("Mirad")
    expect(page.locator(".preview img")).to_have_js_property("naturalWidth", 40)


def test_what_is_typed_and_tapped_while_a_dialog_fills_itself_in_still_counts(visit, savage):
    page, held = visit(savage.ana, savage.scene.get_absolute_url()), []
    page.get_by_role("button", name="Tirada de rasgo").click()
    expect(page.get_by_label("Motivo")).to_be_visible()
    page.route(re.compile(r"/do/swade\.trait/\?"), lambda route: held.append(route), times=1)
    page.locator("[name=trait]").select_option("fighting")
    page.get_by_label("Motivo").fill("Con prisa")
    page.get_by_role("dialog").get_by_role("button", name="Tirar").click()
    held[0].continue_()
    expect(page.locator(".card")).to_contain_text("Con prisa")
    assert savage.campaign.entries.get(is_roll=True).input["die"] == "d8"


def test_a_characters_own_buttons_follow_the_recipients_of_the_composer(visit, vampire):
    page = visit(vampire.ana, vampire.scene.get_absolute_url())
    page.get_by_label("Destinatarios").select_option("gm")
    page.get_by_role("button", name="Ficha").click()
    page.get_by_role("button", name="Enardecimiento", exact=True).click()
    expect(page.locator(".aside .gist .audience")).to_have_text("Sólo para el director")
    page.get_by_role("button", name="Ficha").click()
    page.get_by_role("link", name="Tirar una reserva").click()
    page.locator("#dialog [name=reason]").fill("A escondidas")
    page.locator("#dialog [name=pool]").fill("4")
    page.locator("#dialog footer .go").click()
    expect(page.locator(".post.whisper")).to_have_count(1)
    assert not vampire.bruno.reader.posts().exists()


def poll(page):
    with page.expect_response("**/live/*"):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_a_button_that_looks_the_same_gets_its_new_action(visit, forum):
    for number in range(PAGE_SIZE + 1):
        forum.gm.write(f"Mensaje {number}")
    page = visit(forum.ana, forum.scene.get_absolute_url())
    latest = forum.gm.write("Uno más")
    poll(page)
    expect(page.locator(f"#p-{latest.uuid}")).to_be_visible()
    with page.expect_request("**/unread/") as sent:
        page.locator("#skipped button").click()
    assert sent.value.post_data_json["seen"] == str(latest.uuid)


def test_only_what_changed_is_drawn_again(visit, vampire):
    first = vampire.gm.write("Anochece.")
    page = visit(vampire.ana, vampire.scene.get_absolute_url())
    post, own = page.locator(f"#p-{first.uuid}"), page.locator(f"#c-{vampire.irene.pk}")
    for part in (post, own):
        part.evaluate("part => part.dataset.untouched = 'yes'")

    vampire.gm.write("Llueve.")
    poll(page)
    expect(page.locator(".post")).to_have_count(2)
    expect(own).to_have_attribute("data-untouched", "yes")

    roll = vampire.bruno.do("free", reason="Una moneda", expression="1d2")
    poll(page)
    expect(own.locator("form").first).to_have_attribute("hx-post", re.compile(rf"seen={roll.seq}\b"))
    expect(post).to_have_attribute("data-untouched", "yes")


def test_a_button_that_has_gone_stale_brings_the_page_up_to_date(visit, savage):
    savage.gm.do("swade.request", reason="Un ruido", asked=[savage.irene], trait="notice")
    page = visit(savage.ana, "about:blank")
    page.add_init_script("window.setInterval = () => {}")
    page.goto(savage.scene.get_absolute_url())
    savage.gm.do("dismiss", prompt=savage.ana.awaited("request")[0])
    page.locator(".desk").get_by_role("button", name="Tirar Notar").click()
    expect(page.locator(".desk .pending")).to_have_count(0)


def test_going_back_shows_what_was_posted_at_once_and_takes_a_new_post(visit, savage):
    page = visit(savage.ana, savage.scene.get_absolute_url())
    # As the browser's cache would give it.
    kept = page.request.get(page.url)
    page.route(page.url, lambda route: route.fulfill(response=kept))
    page.reload()
    page.locator("[name=story]").fill("Abro la puerta.")
    page.get_by_role("button", name="Publicar", exact=True).click()
    expect(page.locator("#posts")).to_contain_text("Abro la puerta.")
    page.goto(page.url.split("/c/")[0])
    page.context.add_init_script("setInterval = () => {}")
    page.go_back()
    expect(page.locator("#posts")).to_contain_text("Abro la puerta.")
    page.locator("[name=story]").fill("Y la cierro.")
    page.get_by_role("button", name="Publicar", exact=True).click()
    expect(page.locator("#posts")).to_contain_text("Y la cierro.")


def test_a_poll_is_never_answered_from_the_browsers_cache(visit, savage):
    page = visit(savage.ana, savage.scene.get_absolute_url())
    address = page.locator("#poller").get_attribute("data-url")
    with page.expect_request(lambda request: request.url.endswith(address)) as poll:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert poll.value.all_headers()["cache-control"] == "no-cache"
