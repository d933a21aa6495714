"""A GM and two players, each on a phone, fight with nothing but the buttons that they are shown."""

from playwright.sync_api import expect

from tests.swade.table import picking


def press(page, name, within="body"):
    place = page.locator(within).last
    place.get_by_role("button", name=name, exact=True).or_(place.get_by_role("link", name=name, exact=True)).locator(
        "visible=true"
    ).first.click()


def submit(page):
    page.locator("#dialog footer .go").click()
    expect(page.locator("#dialog")).to_be_hidden()


def pick(page, label, option):
    """Choose something that fills in other fields, and wait until it has."""
    with page.expect_response(lambda response: "refill" in (response.request.post_data or "")):
        page.locator("#dialog").get_by_label(label, exact=True).select_option(label=option)
    expect(page.locator("#dialog .htmx-request, #dialog .htmx-settling")).to_have_count(0)


def reads(page, text):
    expect(page.locator("#posts")).to_contain_text(text)


def returns(page):
    """By post, people come back to the scene instead of watching it."""
    page.reload()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_fight_from_the_deal_to_first_aid(visit, savage, dice):
    gm, ana, bruno = (visit(each, savage.scene.get_absolute_url()) for each in (savage.gm, savage.ana, savage.bruno))

    press(gm, "Dirigir")
    press(gm, "Empezar una sesión")
    submit(gm)
    press(gm, "Dirigir")
    press(gm, "Empezar un combate")
    dice(*picking("AS", "2C", "9H"))
    submit(gm)
    expect(gm.locator("#tracker .acting")).to_contain_text("Irene")

    # Irene misses, and a benny makes it a wound, which Orduña soaks.
    returns(ana)
    press(ana, "Atacar: Espada", ".desk")
    pick(ana, "Objetivo", "Orduña")
    expect(ana.locator("#dialog").get_by_label("Dificultad")).to_have_value("6")
    dice(3, 2)
    submit(ana)
    reads(ana, "No impacta")
    dice(7, 2, 5, 4)
    press(ana, "Repetir el ataque · 1 beni")
    reads(ana, "Aturde y causa 1 herida")
    expect(ana.locator("#due")).to_contain_text("Aturde")
    dice(5, 1)
    press(ana, "Lo dejo")
    expect(ana.locator("#tracker .acting")).to_contain_text("Orduña")

    returns(gm)
    reads(gm, "Sin daño")

    # Orduña's grenade: Tomás gets clear, and Irene throws herself on it.
    press(gm, "Mesa")
    press(gm, "Orduña", "#tracker")
    press(gm, "Lanzar una granada", "#dialog")
    gm.locator("#dialog").get_by_label("Motivo").fill("Granada al pasillo")
    dice(5, 2)
    submit(gm)
    press(gm, "Quién está en el área")
    for name in ("Irene", "Tomás"):
        gm.locator("#dialog").get_by_label(name).check()
    submit(gm)

    returns(bruno)
    dice(6, 2, 1)
    press(bruno, "Evadir")
    submit(bruno)
    reads(bruno, "fuera de la explosión")
    returns(ana)
    dice(4, 4, 4, 4, 4, 4)
    press(ana, "Cubrir la granada")
    reads(ana, "Cubre la granada")
    reads(ana, "Irene: Aturdimiento y 4 heridas")
    expect(ana.locator("#tracker .acting")).to_contain_text("Tomás")

    dice(3, 2, 5, 5)
    press(ana, "Encajar el golpe")
    reads(ana, "Fuera de combate")
    reads(ana, "y se desangra")
    expect(ana.locator("#due")).to_contain_text("puede repetir")
    press(ana, "Lo dejo")

    returns(bruno)
    press(bruno, "Dar primeros auxilios a Irene", ".desk")
    dice(5, 3)
    submit(bruno)
    reads(bruno, "Irene está estable")

    assert savage.state(savage.irene) == {
        "bennies": 2,
        "wounds": 3,
        "shaken": True,
        "incapacitated": True,
        "injuries": [{"injury": "leg", "until": "permanent"}],
    }
    assert savage.state(savage.villain) == {"bennies": 1}
