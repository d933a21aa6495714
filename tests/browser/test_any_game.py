"""Two games that the site does not know, from creating the campaign to the GM's review."""

import re

from playwright.sync_api import expect

from tests.browser.test_first_scene import labels, sign_up


def new_table(visit, game):
    """The GM's page, and the player's on their new character."""
    gm = visit()
    sign_up(gm, "marta")
    gm.get_by_role("link", name="Nueva partida").click()
    gm.get_by_label("Nombre").fill("La casa")
    expect(gm.get_by_label("Qué juego")).to_be_hidden()
    gm.get_by_label("Otro sistema").check()
    gm.get_by_label("Qué juego").fill(game)
    gm.get_by_role("button", name="Crear").click()
    expect(gm.locator(".kicker")).to_contain_text(game)
    gm.get_by_role("link", name=re.compile("Invita a")).click()

    player = visit(url=gm.locator("#invite-player").input_value())
    sign_up(player, "pablo")
    player.locator("main").get_by_role("button").click()
    player.get_by_role("link", name="Crear mi personaje").click()
    player.get_by_label("Nombre").fill("Nieves")
    player.get_by_role("button", name="Crear").click()
    return gm, player


def fill_section(page, opener, fields):
    page.get_by_role("link", name=opener).click()
    for name, text in fields.items():
        page.locator(f"[name={name}]").fill(text)
    page.get_by_role("button", name="Guardar").click()
    expect(page.locator("form.section")).to_have_count(0)


def gm_tool(gm, name):
    gm.goto("/c/la-casa/s/primera-escena/")
    gm.get_by_role("button", name="Dirigir").click()
    gm.get_by_role("link", name=name).click()


def send(page, button):
    page.get_by_role("dialog").get_by_role("button", name=button).click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def test_a_percentile_game(visit, dice):
    gm, player = new_table(visit, "La llamada de Cthulhu")
    fill_section(player, "Guardar una tirada", {"actions-0-name": "Descubrir", "actions-0-dice": "1d100<=45"})
    fill_section(player, "Añadir un contador", {"counters-0-name": "Cordura", "counters-0-start": "60"})

    gm_tool(gm, "Pedir una tirada")
    gm.get_by_label("Tirada guardada").select_option(label="Descubrir")
    expect(gm.get_by_label("Dados", exact=True)).to_have_count(0)
    gm.get_by_label("Motivo").fill("El desván")
    send(gm, "Pedir la tirada")

    player.goto("/")
    dice(52)
    player.get_by_role("button", name="Tirar Descubrir").click()
    expect(player.locator(".verdict").last).to_have_text("Fracaso")
    player.goto("/c/la-casa/characters/")
    player.get_by_role("link", name="Nieves").click()
    player.get_by_role("link", name="Cordura 60").click()
    player.get_by_label("Cuánto").fill("4")
    send(player, "Anotar")
    expect(player.locator(".gist").last).to_contain_text("60 → 56")

    gm.goto("/c/la-casa/history/?outcome=failure")
    gm.locator(".history summary").click()
    expect(gm.locator(".history .seal")).to_have_count(2)
    gm.locator(".history .seal").first.click()
    gm.get_by_role("link", name="Corregir").click()
    gm.get_by_label("Dificultad").fill("55")
    send(gm, "Corregir")
    gm.goto("/c/la-casa/luck/")
    expect(gm.locator("main")).to_contain_text("con éxito: 1 de 1")


def test_a_d20_game(visit, dice):
    gm, player = new_table(visit, "D&D")
    fill_section(player, "Decir cómo se calcula la iniciativa", {"initiative": "1d20+2"})
    gm.goto("/c/la-casa/characters/npc/?scene=primera-escena")
    gm.get_by_label("Nombre").fill("Trasgo")
    gm.get_by_label("Puntos de vida").fill("7")
    gm.get_by_role("button", name="Crear").click()

    gm_tool(gm, "Empezar un combate")
    gm.get_by_role("textbox", name="Trasgo").fill("10")
    dice(14)
    send(gm, "Confirmar")

    player.goto("/c/la-casa/s/primera-escena/")
    player.locator("[name=story]").fill("Cargo contra el trasgo.")
    player.locator(".actions").get_by_role("button", name="Tirar dados").click()
    dialog = player.get_by_role("dialog")
    dialog.get_by_label("Motivo").fill("Espadazo")
    assert labels(dialog) == ["Motivo", "Dados", "Modificador", "Dificultad", "Éxito con"]
    dialog.get_by_label("Dados", exact=True).fill("1d20")
    dialog.get_by_label("Modificador").fill("+5")
    dialog.get_by_label("Dificultad").fill("15")
    expect(dialog.locator(".chances")).to_have_text(re.compile(r"Éxito el 55\s% de las veces"))
    dice(10)
    send(player, "Publicar y tirar")
    expect(player.locator("#posts .post").last).to_contain_text(re.compile("Cargo contra.*= 15.*Éxito", re.DOTALL))
    player.get_by_role("button", name="Terminar mi turno").first.click()
    expect(player.get_by_role("button", name="Terminar mi turno")).to_have_count(0)

    gm.goto("/")
    expect(gm.locator("main")).to_contain_text("Trasgo")
    gm.goto("/c/la-casa/history/?kind=rolls")
    expect(gm.locator(".history summary .verdict")).to_have_text(["Éxito"])
    gm.get_by_role("link", name="Verificación").click()
    gm.get_by_role("button", name="Verificar la partida").click()
    expect(gm.locator(".finding")).to_contain_text("Todo cuadra")
