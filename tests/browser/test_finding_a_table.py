from playwright.sync_api import expect

from tests.factories import PASSWORD


def test_from_the_list_to_a_first_post(visit, forum):
    gm = visit(forum.gm, forum.url)
    gm.get_by_role("link", name="Abrirla a otros").click()
    gm.get_by_label("Mostrarla en la lista de mesas").check()
    gm.get_by_role("button", name="Guardar").click()
    expect(gm.get_by_role("link", name="Verla como la ven")).to_be_visible()

    player = visit()
    player.get_by_role("link", name="Buscar mesa").click()
    expect(player.locator(".campaign-cards")).to_contain_text("2 plazas libres")
    player.get_by_role("link", name="Partida swade").click()
    player.get_by_label("Unas palabras para el director").fill("Escribo cada noche.")
    player.get_by_role("button", name="Pedir plaza").click()
    player.locator("[name=username]").fill("nuria")
    player.locator("[name=password1]").fill(PASSWORD)
    player.get_by_role("button", name="Crear una cuenta").click()
    expect(player.get_by_label("Unas palabras para el director")).to_have_value("Escribo cada noche.")
    player.get_by_role("button", name="Pedir plaza").click()
    expect(player.get_by_role("button", name="Retirar mi petición")).to_be_visible()

    gm.get_by_role("link", name="Novedades").click()
    expect(gm.locator(".seat-request")).to_contain_text("Escribo cada noche.")
    gm.get_by_role("button", name="Darle plaza").click()
    expect(gm.get_by_text("nuria ya tiene plaza.")).to_be_visible()

    player.get_by_role("link", name="Novedades").click()
    player.get_by_role("button", name="Ir a la partida").click()
    player.get_by_role("link", name="Crear mi personaje").click()
    player.get_by_label("Nombre").fill("Nieves")
    player.get_by_role("button", name="Crear").click()
    player.get_by_role("link", name="Primera escena").click()
    player.locator("[name=story]").fill("Llego con la diligencia.")
    player.get_by_role("button", name="Publicar").click()
    expect(player.locator(".post")).to_contain_text("Llego con la diligencia.")
