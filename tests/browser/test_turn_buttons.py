import pytest
from playwright.sync_api import expect

from games.models import Entry, Post
from tests.swade.table import start_fight


@pytest.fixture
def irenes_turn(savage, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.villain: "9H"})
    return savage


def test_the_news_leads_to_the_story_and_the_rarer_actions_are_folded(visit, irenes_turn):
    page = visit(irenes_turn.ana)
    expect(page.locator(".due .button")).to_have_text(["Leer y jugar"])
    page.get_by_role("link", name="Leer y jugar").click()
    turn = page.locator("#turn-box")
    expect(turn.get_by_role("button", name="Terminar mi turno")).to_be_visible()
    expect(turn.get_by_text("Apoyar", exact=True).first).to_be_hidden()
    turn.get_by_text("Otras acciones").click()
    turn.get_by_role("link", name="Apoyar").click()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_with_no_script_a_turns_button_takes_the_text_along(visit, irenes_turn):
    page = visit(irenes_turn.ana, irenes_turn.scene.get_absolute_url(), java_script_enabled=False)
    page.locator("[name=story]").fill("Bajo el sable.")
    page.locator("#turn-box").get_by_role("button", name="Terminar mi turno").click()
    expect(page.locator(".with-story q")).to_have_text("Bajo el sable.")
    page.locator("form.move .go").click()
    expect(page.locator("#posts")).to_contain_text("Bajo el sable.")
    expect(page.locator("[name=story]")).to_have_value("")
    assert Post.objects.filter(story="Bajo el sable.").count() == 1
    assert irenes_turn.gm.awaited("turn")


def test_with_no_script_an_attack_is_posted_with_its_text(visit, irenes_turn):
    page = visit(irenes_turn.ana, irenes_turn.scene.get_absolute_url(), java_script_enabled=False)
    page.locator("[name=story]").fill("Me lanzo.")
    expect(page.locator("#turn-box").get_by_role("link", name="Atacar")).to_have_count(0)
    page.locator("#turn-box").get_by_role("button", name="Atacar").first.click()
    page.locator("[name=target]").select_option(label="Orduña")
    page.get_by_label("Motivo").fill("Estocada")
    page.locator("form.move .go").click()
    expect(page.locator("#posts")).to_contain_text("Me lanzo.")
    assert Entry.objects.get(kind="swade.attack").post.story == "Me lanzo."


@pytest.mark.parametrize("button", ["Publicar y terminar mi turno", "Publicar y quedar en espera"])
def test_a_turn_with_no_roll_is_posted_as_it_ends(visit, irenes_turn, button):
    page = visit(irenes_turn.ana, irenes_turn.scene.get_absolute_url())
    page.locator("[name=story]").fill("Bajo el sable.")
    page.locator("#turn-box").get_by_role("button", name=button).click()
    expect(page.locator("#posts")).to_contain_text("Bajo el sable.")
    expect(page.locator("[name=story]")).to_have_value("")
    assert irenes_turn.gm.awaited("turn")
