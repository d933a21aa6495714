"""Four heroes pick their Edges by name and play a round on phones, typing no number and raising no flag."""

from playwright.sync_api import expect

from characters.models import Character
from tests.browser.test_savage_fight import pick, press, reads, submit
from tests.factories import FighterSheet
from tests.pace.table import MISS
from tests.swade.table import picking, rewrite


def add_to_sheet(page, link, *names):
    press(page, link)
    for row, name in enumerate(names):
        page.get_by_label("Elige de la lista").nth(row).select_option(label=name)
    press(page, "Guardar")
    expect(page.locator("form.section")).to_have_count(0)


def test_a_marksman_a_fighter_a_mage_and_a_talker(visit, savage, dice):
    carla, dora = savage.invite("carla"), savage.invite("dora")
    traits = FighterSheet().traits
    savage.cast(carla, "Nieves", FighterSheet(traits=traits | {"spellcasting": "d8"}, power_points=10))
    savage.cast(dora, "Gaspar", FighterSheet(traits=traits | {"taunt": "d8", "persuasion": "d8"}))
    rewrite(savage, savage.villain, toughness=20)
    members = (savage.ana, savage.bruno, carla, dora)
    marksman, fighter, mage, talker = (visit(each, each.character.get_absolute_url()) for each in members)
    add_to_sheet(marksman, "Añadir ventajas y desventajas", "Puntería")
    add_to_sheet(fighter, "Añadir ventajas y desventajas", "Rápido", "Frenesí")
    add_to_sheet(mage, "Añadir un poder u otra acción", "Proyectil", "Protección")

    # Tomás is Quick, so his 4 is drawn again.
    dice(*picking("AS", "KS", "4H", "QS", "JS", "2C"))
    order = [dora.character, savage.irene, savage.tomas, carla.character, savage.villain]
    savage.gm.do("fight", combatants=order)
    url = savage.scene.get_absolute_url()

    talker.goto(url)
    talker.locator(".desk").get_by_text("Otras acciones").click()
    press(talker, "Hacer un truco", ".desk")
    talker.get_by_label("Contra", exact=True).select_option(label="Orduña")
    talker.get_by_label("Si gano, le causo").select_option(label="Vulnerable")
    talker.get_by_label("Acciones").select_option(label="Dos acciones −2")
    dice(7, 1, 3, 1)
    submit(talker)
    reads(talker, "Gana Gaspar")
    press(talker, "Apoyar", ".desk")
    talker.get_by_label("A quién").select_option(label="Irene")
    talker.get_by_label("En su próxima tirada de").select_option(label="Disparar")
    dice(7, 1)
    submit(talker)
    expect(talker.locator("#bar-status")).to_contain_text("Irene")

    marksman.goto(url)
    press(marksman, "Atacar: Subfusil", ".desk")
    pick(marksman, "Objetivo", "Orduña")
    marksman.get_by_label("Puntería +1").check()
    marksman.get_by_label("Cobertura").select_option(label="Cobertura −4")
    expect(marksman.locator(".forecast")).to_contain_text("−4 Cobertura")
    dice(1, 2, 2, 2)
    submit(marksman)
    for modifier in ("+1 Puntería", "+1 Apoyo", "−4 Cobertura", "+2 Vulnerable (objetivo)"):
        reads(marksman, modifier)

    fighter.goto(url)
    press(fighter, "Atacar: Espada", ".desk")
    pick(fighter, "Objetivo", "Orduña")
    dice(2, 3, 1)
    submit(fighter)
    reads(fighter, "Golpe 2")

    mage.goto(url)
    press(mage, "Usar: Protección", ".desk")
    mage.get_by_label("Acciones").select_option(label="Dos acciones −2")
    dice(7, 1)
    submit(mage)
    reads(mage, "Puntos de poder gastados: 0 → 1")
    press(mage, "Atacar: Proyectil", ".desk")
    pick(mage, "Objetivo", "Orduña")
    dice(*MISS)
    submit(mage)
    reads(mage, "Puntos de poder gastados: 1 → 2")
    expect(mage.locator("#tracker")).to_contain_text("Protección")

    assert Character.objects.get(pk=carla.character.pk).state["power_spent"] == 2
    gm = visit(savage.gm, f"{savage.url}history/?flag=any")
    expect(gm.locator(".history > details")).to_have_count(0)
    gm.goto(f"{savage.url}history/?kind=rolls")
    expect(gm.locator(".history > details")).to_have_count(7)
