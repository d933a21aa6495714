"""A Narrator and two players, each on their phone."""

import pytest
from playwright.sync_api import expect

from tests.pace.table import order
from tests.v5.helpers import adjust, hits, marks


@pytest.fixture
def phones(transactional_db, visit, vampire):
    return [visit(member, vampire.scene.get_absolute_url()) for member in (vampire.gm, vampire.ana, vampire.bruno)]


def tap(page, name, drawer=None):
    """Come back to the scene, as one does by post, and tap the first button of that name in sight."""
    page.reload()
    if drawer:
        page.get_by_role("button", name=drawer, exact=True).click()
    page.locator(".button:visible").get_by_text(name, exact=True).first.click()
    return page.locator("form.move")


def submit(dialog):
    dialog.locator("footer .go").click()
    expect(dialog).to_be_hidden()


def sees(page, text):
    expect(page.locator("#posts").get_by_text(text).locator("visible=true").last).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_night(phones, vampire, dice):
    narrator, ana, bruno = phones
    adjust(vampire, vampire.villain, health_superficial=3, health_aggravated=2)

    order(vampire.ana, willpower="always")
    dice(3)
    tap(ana, "Enardecimiento", "Ficha")
    sees(ana, "El Ansia sube a 2")

    dialog = tap(ana, "Atacar", "Ficha")
    dialog.get_by_label("Orduña").check()
    dialog.get_by_label("Arma", exact=True).select_option("pistol")
    expect(dialog.get_by_label("Reserva")).to_have_value("Compostura + Armas de Fuego")
    dialog.get_by_label("Tu cobertura").select_option("hard")
    expect(dialog.locator(".forecast")).to_contain_text("Dados: 4")
    dice(2, 3, 7, 4)
    submit(dialog)
    bruno.reload()
    sees(bruno, "Tirada sellada")

    dialog = tap(narrator, "Esquivar")
    # Impaired and in the open, he is down to one die.
    dice(7)
    submit(dialog)

    dialog = tap(ana, "Elegir dados contra Orduña · 1 FV")
    expect(ana.locator("#due")).to_contain_text("1 contra 1")
    for face in ("2", "3"):
        dialog.get_by_text(face, exact=True).click()
    dice(8, 9)
    submit(dialog)
    sees(ana, "Irene acierta: Orduña recibe 5 de daño")
    assert marks(vampire, vampire.irene, "willpower") == (1, 0)

    narrator.reload()
    sees(narrator, "En letargo")
    tap(narrator, "Terminar el combate", "Mesa")
    sees(narrator, "El combate ha terminado")

    dialog = tap(narrator, "Tirada extendida", "Dirigir")
    dialog.get_by_label("Motivo").fill("Forzar el portón")
    for name in ("Irene", "Tomás"):
        dialog.get_by_label(name).first.check()
    dialog.get_by_label("Reserva", exact=True).fill("fue + atl")
    dialog.get_by_label("Meta").fill("6")
    submit(dialog)

    dice(*hits(4))
    tap(ana, "Tirar Fuerza + Atletismo")
    sees(ana, "4 éxitos")
    dice(*hits(2))
    tap(bruno, "Tirar Fuerza + Atletismo")
    sees(bruno, "2 éxitos")
    sees(bruno, "6 / 6")
