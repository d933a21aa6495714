"""A scene on a phone: the bar, a turn in one step, and what arrives while it is open."""

import re

from playwright.sync_api import expect

from games.models import Casting, Post, Scene
from games.services import casting
from tests.browser.test_keeping_up import poll
from tests.swade.table import attack, hurt, start_fight


def test_a_turn_is_written_and_rolled_in_one_step_from_the_bar(visit, savage, dice):
    for number in range(12):
        savage.gm.write(f"Mensaje {number}")
    start_fight(savage, dice, {savage.irene: "AS", savage.villain: "9H"})
    page = visit(savage.ana, savage.scene.get_absolute_url())
    expect(page.locator("#bar-status")).to_be_in_viewport()
    page.get_by_role("button", name="Mesa").click()
    expect(page.locator("#tracker .acting")).to_be_in_viewport()
    page.keyboard.press("Escape")

    page.get_by_role("link", name="Escribir y actuar").click()
    page.keyboard.type("Salto el pretil.")
    page.get_by_role("link", name="Publicar y atacar: Espada").click()
    expect(page.locator(".with-story")).to_contain_text("Salto el pretil.")
    dice(2, 1)
    page.get_by_role("button", name="Publicar y atacar").click()
    expect(page.locator(".post").last).to_contain_text(re.compile("Salto el pretil.*No impacta", re.DOTALL))
    expect(page.locator("[name=story]")).to_be_empty()
    page.reload()
    expect(page.locator("[name=story]")).to_be_empty()


def test_words_whose_roll_got_no_answer_are_not_posted_again_after_a_reload(visit, savage):
    savage.gm.do("swade.request", reason="Un ruido", asked=[savage.irene], trait="notice")
    page = visit(savage.ana, savage.scene.get_absolute_url())
    page.locator("[name=story]").fill("Aguzo\nel oído.")
    page.route(re.compile(r"/do/swade\.trait/"), lambda route: (route.fetch(), route.abort()), times=1)
    page.locator("#turn").get_by_role("button", name="Publicar y tirar Notar").click()
    expect(page.locator("#toast")).to_be_visible()
    page.reload()
    page.get_by_role("button", name="Publicar", exact=True).click()
    expect(page.locator("[name=story]")).to_be_empty()
    assert Post.objects.exclude(story="").get().entries.count() == 1


def test_a_late_consequence_is_announced_and_what_was_unfolded_stays_so(visit, savage, dice):
    dice(2, 1)
    roll = attack(savage.ana, savage.villain)
    savage.gm.do("annotate", roll=roll, reason="Por poco")
    hurt(savage, savage.villain, 5)
    savage.ana.write("Retrocedo.")
    page = visit(savage.bruno, savage.scene.get_absolute_url())
    page.locator("summary.gist").click()
    savage.gm.do("void", roll=roll, reason="No tocaba")
    poll(page)
    expect(page.locator(".late")).to_contain_text("No tocaba")
    expect(page.locator(".strand details[open]")).to_have_count(1)
    savage.ana.write("Vaya.")
    poll(page)
    expect(page.locator(".late + .post")).to_contain_text("Vaya.")


def test_an_open_composer_follows_the_cast_and_keeps_its_choices(visit, savage):
    page = visit(savage.gm, savage.scene.get_absolute_url())
    voice = page.get_by_label("Mensaje de")
    voice.select_option(label="Orduña")
    page.get_by_label("Destinatarios").select_option("chosen")
    page.locator("#composer").get_by_label("Irene", exact=True).check()
    page.locator("[name=story]").fill("A medias")
    savage.cast(savage.invite("carla"), "Jimena", None)
    poll(page)
    expect(page.locator("#composer").get_by_label("Jimena", exact=True)).to_be_visible()
    expect(page.locator("#composer").get_by_label("Irene", exact=True)).to_be_checked()
    expect(voice).to_have_value(str(savage.villain.pk))

    staying = [each.speaker for each in Casting.objects.exclude(speaker=savage.villain.pk)]
    casting.save_scene(seat=savage.gm.seat, scene=Scene.objects.get(pk=savage.scene.pk), cast=staying)
    poll(page)
    expect(page.locator("#cast")).not_to_contain_text("Orduña")
    page.get_by_role("button", name="Publicar", exact=True).click()
    expect(page.locator("#composer .error")).to_contain_text("ya no está")
    expect(page.locator("[name=story]")).to_have_value("A medias")
    assert not Post.objects.exists()
