import pytest
from playwright.sync_api import expect

from characters.services import edit_page


@pytest.mark.parametrize("has_script", [True, False])
def test_a_bad_die_is_seen_and_mended_and_the_tabs_show_the_rest(visit, savage, has_script):
    edit_page(seat=savage.ana.seat, character=savage.irene, gear="Ganzúas")
    page = visit(savage.ana, savage.irene.get_absolute_url(), java_script_enabled=has_script)
    page.get_by_role("link", name="Editar: Atributos").click()
    taunt = page.get_by_role("group", name="Provocar")
    taunt.get_by_role("radio", name="Otro valor").check()
    taunt.get_by_role("textbox").fill("d7")
    page.get_by_role("group", name="Agilidad").get_by_role("radio", name="d8").press("ArrowRight")
    page.get_by_role("button", name="Guardar").click()
    expect(taunt.get_by_role("alert")).to_be_in_viewport()
    expect(taunt.get_by_role("textbox")).to_be_focused()
    taunt.get_by_role("textbox").fill("d12+1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Provocar d12+1")).to_be_visible()
    expect(page.get_by_role("link", name="Agilidad d10")).to_be_visible()

    expect(page.get_by_text("Ganzúas")).to_be_hidden()
    page.get_by_role("link", name="Equipo", exact=True).click()
    expect(page.get_by_text("Ganzúas")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Provocar d12+1")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.get_by_text("Provocar d12+1")).to_be_visible()
