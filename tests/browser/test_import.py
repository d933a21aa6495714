import json

from playwright.sync_api import expect

from tests.porting.samples import BANDIT, foundry_wod5e, item


def test_a_player_imports_a_character_and_attacks_with_its_weapon(visit, savage, dice):
    page = visit(savage.ana, f"{savage.url}characters/")
    page.get_by_role("link", name="Importar un personaje").click()
    file = {"name": "ines.txt", "mimeType": "text/plain", "buffer": BANDIT.encode("utf-16")}
    page.get_by_label("Archivo").set_input_files(file)
    page.get_by_role("button", name="Ver cómo queda").click()
    expect(page.locator(".stats")).to_contain_text("7 (1)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="Guardar el personaje").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Inés “la Zurda”")

    page.get_by_role("link", name="Trabuco").last.click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Motivo").fill("¡La bolsa o la vida!")
    dialog.locator("[name=target]").select_option(label="Orduña")
    # A 7 fits only her Shooting d10, and each 7 of damage only the blunderbuss's d8s.
    dice(7, 2, 7, 7)
    dialog.get_by_role("button", name="Atacar").click()
    expect(page.locator(".verdict").last).to_contain_text("herida")

    page.goto(f"{savage.url}characters/")
    page.get_by_role("link", name="Inés").click()
    page.emulate_media(media="print")
    expect(page.get_by_text("bota de vino")).to_be_visible()
    expect(page.get_by_role("link", name="Exportar")).to_be_hidden()


def test_pasting_a_vampire_with_javascript_off(visit, vampire):
    page = visit(vampire.ana, f"{vampire.url}characters/import/", java_script_enabled=False)
    actor = foundry_wod5e(items=[item("Revólver", "weapon", weaponType="ranged", weaponvalue=3)])
    page.get_by_label("O pégalo aquí").fill(json.dumps(actor, indent=2))
    page.get_by_role("button", name="Ver cómo queda").click()
    expect(page.get_by_role("list", name="Avisos")).to_contain_text("Revólver")
    page.get_by_role("button", name="Guardar el personaje").click()
    page.get_by_role("link", name="Revólver").last.click()
    expect(page.locator("[name=weapon] option:checked")).to_contain_text("Revólver")
