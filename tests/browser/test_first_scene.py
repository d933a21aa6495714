import re

from playwright.sync_api import expect

from games.models import Entry
from tests.factories import PASSWORD


def sign_up(page, username):
    page.get_by_role("link", name="Crear una cuenta").click()
    page.locator("[name=username]").fill(username)
    page.locator("[name=password1]").fill(PASSWORD)
    page.get_by_role("button", name="Crear una cuenta").click()


def labels(dialog):
    return [text.strip() for text in dialog.locator(".fields label:visible").all_inner_texts()]


def test_from_signing_up_to_finding_both_rolls_in_the_history(visit, dice):
    gm = visit()
    sign_up(gm, "marta")
    gm.get_by_role("link", name="Nueva partida").click()
    gm.get_by_label("Nombre").fill("La torre")
    gm.get_by_label("Savage Worlds").check()
    gm.get_by_role("button", name="Crear").click()
    gm.get_by_role("link", name=re.compile("Invita a")).click()

    player = visit(url=gm.locator("#invite-player").input_value())
    sign_up(player, "pablo")
    player.locator("main").get_by_role("button").click()
    player.get_by_role("link", name="Crear mi personaje").click()
    player.get_by_label("Nombre").fill("Nieves")
    player.get_by_role("button", name="Crear").click()
    player.get_by_role("link", name="Primera escena").click()
    story = player.locator("[name=story]")
    story.fill("Empujo la **puerta**.")
    player.get_by_role("button", name="Publicar").click()
    expect(player.locator(".post strong")).to_have_text("puerta")
    expect(story).to_be_empty()

    dialog = player.get_by_role("dialog")
    player.get_by_role("button", name="Tirada de rasgo").click()
    expect(dialog).to_be_visible()
    assert labels(dialog) == ["Motivo", "Dado de rasgo", "Dado salvaje", "Modificador", "Dificultad"]
    dialog.get_by_role("button", name="d6").click()
    expect(dialog.locator(".chances")).to_contain_text("Éxito el 75 %")
    dialog.get_by_role("button", name="Tirar").click()
    expect(dialog.get_by_label("Motivo")).to_have_attribute("aria-invalid", "true")
    dialog.get_by_label("Motivo").fill("Arrancar los tablones")
    dice(3, 6, 2)
    dialog.get_by_role("button", name="Tirar").click()
    expect(player.locator(".verdict")).to_have_text("Éxito con 1 aumento")

    story.fill("A medio escribir")
    player.get_by_role("button", name="Tirada de ataque").click()
    dialog.get_by_label("Publicar con mi texto").uncheck()
    typed = {"Motivo": "Sablazo", "Dado de ataque": "1D8", "Dificultad": "5", "Dados de daño": "d8 + d6", "Dureza": "6"}
    for label, text in typed.items():
        dialog.get_by_label(label, exact=True).fill(text)
    order = "Motivo, Dado de ataque, Dado salvaje, Cadencia de fuego, Modificadores, Dificultad, Dados de daño, Dureza"
    assert labels(dialog) == order.split(", ")
    dice(5, 2, 7, 3)
    dialog.get_by_role("button", name="Atacar").click()
    expect(player.locator(".verdict").last).to_have_text("Aturde y causa 1 herida")
    expect(story).to_have_value("A medio escribir")

    gm.get_by_role("link", name="Tiradas").click()
    expect(gm.locator(".history summary .verdict")).to_have_text(["Aturde y causa 1 herida", "Éxito con 1 aumento"])
    gm.locator(".history summary").first.click()
    gm.get_by_role("link", name=re.compile("escena")).first.click()
    expect(gm.locator("#posts :target")).to_contain_text("Sablazo")


def test_a_roll_with_javascript_off(visit, forum, dice):
    page = visit(forum.ana, forum.scene.get_absolute_url(), java_script_enabled=False)
    page.locator("[name=story]").fill("A medio escribir")
    page.get_by_role("button", name="Tirada de rasgo").click()
    page.get_by_label("Motivo").fill("Trepar")
    page.get_by_label("Dado de rasgo").fill("8")
    page.get_by_label("Publicar con mi texto").uncheck()
    dice(5, 2)
    page.get_by_label("Dado de rasgo").press("Enter")
    expect(page.locator("#posts :target .verdict")).to_have_text("Éxito")
    expect(page.locator("[name=story]")).to_have_value("A medio escribir")


def test_a_roll_whose_answer_was_lost_is_not_rolled_again(visit, forum):
    page = visit(forum.ana, forum.scene.get_absolute_url())
    page.get_by_role("button", name="Otros dados").click()
    page.get_by_label("Motivo").fill("Suerte")
    page.get_by_label("Dados", exact=True).fill("3d6+2")
    page.route(re.compile(r"/do/free/\?"), lambda route: (route.fetch(), route.abort()), times=1)
    roll = page.get_by_role("dialog").get_by_role("button", name="Tirar")
    roll.click()
    expect(page.locator("dialog .toast")).to_be_visible()
    roll.click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".verdict")).to_have_count(1)
    assert Entry.objects.filter(is_roll=True).count() == 1
