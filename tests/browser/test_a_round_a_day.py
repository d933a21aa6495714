"""A whole round on phones, in which each person comes once, and the last of them sees the next one dealt."""

import re

from playwright.sync_api import expect

from rolls.models import Fight
from tests.browser.test_savage_fight import pick, press, reads, submit
from tests.pace.table import MISS, WOUND, prepare
from tests.swade.table import extra, picking, set_state, start_fight


def fits(page):
    dialog = page.locator("#dialog")
    assert dialog.evaluate("each => each.scrollHeight <= each.clientHeight")
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_roll_left_ready_while_its_dialog_fills_itself_in_is_not_made_now(visit, savage, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "2C", savage.villain: "9H"})
    bruno, held = visit(savage.bruno, savage.scene.get_absolute_url()), []
    press(bruno, "Atacar: Espada", ".desk")
    expect(bruno.get_by_label("Motivo")).to_be_visible()
    bruno.route(re.compile(r"/do/swade\.attack/\?"), lambda route: held.append(route), times=1)
    bruno.locator("#dialog [name=target]").select_option(label="Irene")
    press(bruno, "Dejarla lista para mi turno", "#dialog")
    held[0].continue_()
    expect(bruno.locator(".prepared")).to_contain_text("contra Irene")
    assert not savage.campaign.entries.filter(kind="swade.attack").exists()


def test_a_round_takes_one_visit_each(visit, savage, dice):
    guards = [extra(savage, f"Guardia {number}") for number in (1, 2, 3)]
    set_state(savage, savage.tomas, bennies=3)
    cards = {savage.irene: "AS", savage.tomas: "2C", guards[0]: "9H", guards[1]: None, guards[2]: None}
    start_fight(savage, dice, cards, squads=True)
    url = savage.scene.get_absolute_url()

    bruno = visit(savage.bruno, url)
    press(bruno, "Usar estas órdenes")
    bruno.locator("[name=story]").fill("Salgo de detrás de la vagoneta.")
    press(bruno, "Atacar: Espada", ".desk")
    pick(bruno, "Objetivo", "Guardia 1")
    fits(bruno)
    press(bruno, "Dejarla lista para mi turno", "#dialog")
    expect(bruno.locator(".prepared")).to_contain_text("Salgo de detrás de la vagoneta.")
    expect(bruno.locator(".prepared")).to_be_in_viewport()
    expect(bruno.locator("[name=story]")).to_be_empty()
    bruno.close()

    ana = visit(savage.ana, url)
    ana.locator("[name=story]").fill("Salto el pretil.")
    press(ana, "Publicar y atacar: Espada", ".desk")
    pick(ana, "Objetivo", "Guardia 1")
    dice(*WOUND)
    press(ana, "Publicar y atacar", "#dialog")
    reads(ana, "Fuera de combate")
    expect(ana.locator("#bar-status")).to_contain_text("el director")
    ana.close()

    gm = visit(savage.gm, url)
    gm.locator("[name=story]").fill("Los guardias cierran el cerco.")
    press(gm, "Publicar y atacar con todo el grupo", ".desk")
    fits(gm)
    # One misses Irene. The other wounds Tomás, who soaks it and then misses the next guard. Then the deal.
    dice(2, 7, 5, 4, 5, 1, *MISS, *picking("KS", "3C", "4C", dealt=["AS", "2C", "9H"]))
    submit(gm)
    reads(gm, "Salgo de detrás de la vagoneta.")
    reads(gm, "Asalto 2")
    expect(gm.locator("#posts .post").last).to_contain_text("contra Guardia 2")
    assert (Fight.objects.get().round, savage.state(savage.tomas)) == (2, {"bennies": 2})


def test_changing_a_prepared_roll_leads_back_to_the_scene(visit, savage, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "2C", savage.villain: "9H"})
    prepare(savage.bruno, savage.villain)
    bruno = visit(savage.bruno, savage.scene.get_absolute_url())
    press(bruno, "Cambiar", ".prepared")
    press(bruno, "Cambiar la tirada")
    bruno.get_by_label("Motivo").fill("A las piernas")
    press(bruno, "Dejarla lista para mi turno")
    expect(bruno.locator(".prepared")).to_contain_text("A las piernas")
