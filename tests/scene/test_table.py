"""The tracker, the bar and a character opened from their row."""

from characters.services import create_npcs
from tests.factories import FighterSheet
from tests.pages import buttons
from tests.scene.reading import soup, text
from tests.swade.table import hurt, set_state, start_fight


def band(party, count):
    return create_npcs(
        seat=party.gm.seat, name="Guardia", count=count, scenes=[party.scene], sheet=FighterSheet(wild_card=False)
    )


def test_a_band_is_one_row_and_nobody_is_listed_twice(savage, dice):
    first, *rest = band(savage, 3)
    start_fight(savage, dice, {savage.irene: "AS", first: "9H", **dict.fromkeys(rest)}, squads=True)
    set_state(savage, first, incapacitated=True)
    page = soup(savage.gm)
    assert len(page.select("#tracker li")) == 2
    assert text(page.select_one(".band summary")) == "Guardia ×3 ✕●● 2 de 3 en pie"
    names = [text(each) for each in page.select("#panel .who .name")]
    assert names == ["Irene", "Guardia 1", "Guardia 2", "Guardia 3", "Tomás", "Orduña"]
    assert [text(each) for each in page.select(".fallen .name")] == ["Guardia 1"]


def test_a_crowd_draws_no_more_buttons_than_a_few(savage):
    def moves():
        return savage.gm.page().count("/do/")

    few = band(savage, 2)
    savage.gm.do("fight", combatants=few, squads=True)
    with_two = moves()
    savage.gm.do("end_fight")
    savage.gm.do("fight", combatants=few + band(savage, 20), squads=True)
    assert moves() == with_two
    assert {"swade.hurt", "swade.grenade"} <= buttons(savage.gm)


def test_only_whoever_controls_a_character_can_open_them(savage):
    hurt(savage, savage.irene, 9)
    url = f"{savage.scene.get_absolute_url()}cast/{savage.irene.pk}/"
    assert "/do/swade.accept/" in savage.gm.page(url)
    assert savage.bruno.client.get(url).status_code == 404
    assert "ha recibido un golpe" in text(soup(savage.gm).select_one("#cast"))
    assert "ha recibido un golpe" not in text(soup(savage.bruno).select_one("#cast"))


def test_the_bar_says_whose_turn_it_is_and_holds_the_next_action(savage, dice):
    def bar(member):
        page = soup(member)
        return [text(each) for each in page.select("#bar-status, #bar-action")]

    assert bar(savage.ana) == ["Escribir"]
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "9H"})
    assert bar(savage.ana) == ["Asalto 1 Te toca, Irene", "Escribir y actuar"]
    assert bar(savage.bruno)[0] == bar(savage.gm)[0] == "Asalto 1 Se espera a: Irene."
    assert {bar(savage.bruno)[1], bar(savage.gm)[1]} == {"Preparar el turno", "Escribir"}
    hurt(savage, savage.tomas, 9)
    assert bar(savage.bruno) == ["Asalto 1 Tomás ha recibido un golpe", "Encajar el golpe"]
