"""A session on two phones, from waking to its end, with nothing typed."""

from playwright.sync_api import expect

from games.models import Entry
from rolls.review.flags import ANY, flagged
from tests.browser.test_vampire_night import sees, submit, tap
from tests.v5.helpers import adjust, conditions, edit, hits, marks, sheet_of


def convert_what_is_written(page, character):
    page.goto(character.get_absolute_url())
    page.get_by_role("link", name="Belleza, Fascinación, Mirada Aterradora").click()
    page.get_by_role("button", name="Guardar").click()
    expect(page.get_by_text("Carisma + Presencia")).to_be_visible()


def test_from_waking_to_the_end_of_the_session(transactional_db, visit, vampire, dice):
    irene, scene = vampire.irene, vampire.scene.get_absolute_url()
    written = {"powers": "Fascinación, Mirada Aterradora", "merits": "Bella"}
    edit(vampire, irene, blood_potency=2, disciplines=[{"name": "Presencia", "dots": 3}], **written)
    adjust(vampire, irene, health_superficial=2, willpower_superficial=2, stains=1, xp=2)
    narrator, ana = visit(vampire.gm, scene), visit(vampire.ana)
    convert_what_is_written(ana, irene)
    ana.goto(scene)

    submit(tap(narrator, "Empezar una sesión", "Dirigir"))
    assert marks(vampire, irene, "willpower") == (0, 0)

    dice(3)
    tap(ana, "Despertar", "Ficha")
    sees(ana, "El Ansia sube a 2")
    dice(4)
    tap(ana, "Curar daño superficial", "Ficha")
    sees(ana, "El Ansia sube a 3")
    assert marks(vampire, irene) == (0, 0)

    dialog = tap(ana, "Alimentarse", "Ficha")
    dialog.get_by_label("De qué").select_option(label="Un trago sin daño · Ansia 3 → 1")
    submit(dialog)
    tap(narrator, "Conceder: Un trago sin daño")
    sees(narrator, "Se alimenta")
    assert vampire.state(irene)["hunger"] == 1

    tap(ana, "Fascinación", "Ficha")
    sees(ana, "Fascinación")
    dialog = tap(ana, "Tirada enfrentada")
    dialog.get_by_label("Contra").select_option(label="Orduña")
    dialog.get_by_label("Para qué").select_option("social")
    expect(dialog.get_by_label("Reserva", exact=True)).to_have_value("Manipulación + Persuasión")
    dialog.get_by_label("Belleza +1").check()
    expect(dialog.locator(".forecast")).to_contain_text("Dados: 6")
    dice(*hits(5, of=6))
    submit(dialog)
    dialog = tap(narrator, "Responder")
    dice(*hits(1, of=2))
    submit(dialog)
    sees(narrator, "+3 Fascinación")
    assert marks(vampire, vampire.villain, "willpower") == (2, 0)

    dialog = tap(ana, "Mirada Aterradora", "Ficha")
    dialog.get_by_label("Sobre quién").select_option(label="Orduña")
    expect(dialog.locator(".forecast")).to_contain_text("+1 Potencia de Sangre")
    dice(3, 3, 3, 3, 3, 1)
    submit(dialog)
    dialog = tap(narrator, "Responder")
    dice(*hits(2))
    submit(dialog)
    dice(9)
    tap(ana, "Lo dejo")
    sees(ana, "Orduña gana")
    dice(6)
    tap(ana, "Tirar una compulsión")
    sees(ana, "Compulsión: Daño")
    assert "harm_compulsion" in conditions(vampire, irene)

    dialog = tap(narrator, "Terminar la sesión", "Dirigir")
    dice(7, 2)
    submit(dialog)
    sees(narrator, "Termina la sesión")
    dialog = tap(ana, "Gastar experiencia", "Ficha")
    with ana.expect_response(lambda response: "v5.spend" in response.url):
        dialog.get_by_label("Qué compras").select_option(label="Persuasión 1 · 3 PX")
    submit(dialog)
    sees(ana, "Persuasión 1")

    assert sheet_of(irene).traits["persuasion"] == 1
    assert not vampire.state(irene).keys() & {"stains", "xp"}
    assert not Entry.objects.filter(flagged(ANY)).exists()
