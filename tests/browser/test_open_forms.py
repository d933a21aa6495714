"""A form that outlives its page, or its first sending, still saves just what its user meant."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from characters.models import Character
from games.models import Campaign
from games.services import posting
from tests.browser.test_drafts import drafts, lose_reply, new_tab, press, stories, story
from tests.factories import PASSWORD
from tests.forms import submit


@pytest.fixture
def page(visit, savage):
    return visit(savage.ana, savage.irene.get_absolute_url())


def edit(page, title, field, value):
    page.get_by_role("link", name=title).click()
    page.locator(f"[name={field}]").fill(value)


def die(page, trait, value):
    return page.locator(f"[name={trait}][value={value}]")


def tap(page, trait, value):
    page.get_by_role("link", name="Editar: Atributos").click()
    die(page, trait, value).check()


def save(page, section):
    page.locator(f"[data-section={section}] .go").click()
    expect(page.locator(f"form[data-section={section}]")).to_have_count(0)


def test_open_sections_come_back_unsaved_after_a_roll(page, savage):
    edit(page, "Editar: Armas", "weapons-2-name", "Hacha")
    page.get_by_role("link", name="Pelear d8").click()
    page.get_by_label("Motivo").fill("Un tajo")
    with page.expect_event("load"):
        press(page, "Tirar")
    page.goto(savage.irene.get_absolute_url())
    expect(page.locator("[name=weapons-2-name]")).to_have_value("Hacha")
    tap(page, "fighting", "d12")
    submit(savage.gm, f"{savage.irene.get_absolute_url()}sheet/traits/", "traits", strength="d10")
    page.reload()
    expect(page.locator("[name=weapons-2-name]")).to_have_value("Hacha")
    expect(die(page, "fighting", "d12")).to_be_checked()
    expect(die(page, "strength", "d10")).to_be_checked()
    expect(page.locator("[data-section=traits] .draft")).to_contain_text("Se ha recuperado")
    sheet = Character.objects.get(pk=savage.irene.pk).sheet
    assert (sheet["traits"]["fighting"], "Hacha" in str(sheet)) == ("d8", False)
    save(page, "traits")
    expect(page.get_by_role("link", name="Pelear d12")).to_be_visible()
    press(page, "Descartar el borrador")
    expect(page.locator("form.section")).to_have_count(0)
    assert drafts(page) == []


def test_an_open_section_outlasts_an_expired_sign_in(page, savage):
    tap(page, "fighting", "d12")
    Session.objects.all().delete()
    press(page, "Guardar")
    page.locator("[name=login]").fill(savage.ana.user.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(die(page, "fighting", "d12")).to_be_checked()


def test_a_section_of_texts_comes_back_with_one_notice(page):
    edit(page, "Anotar ventajas", "edges", "Alerta")
    page.reload()
    expect(page.locator("[name=edges]")).to_have_value("Alerta")
    expect(page.locator(".draft")).to_have_count(1)
    press(page, "Descartar el borrador")
    expect(page.locator("form.section")).to_have_count(0)
    assert drafts(page) == []


def test_a_value_put_back_after_a_lost_reply_is_saved(page):
    tap(page, "fighting", "other")
    page.locator("[name=fighting-other]").fill("d12+2")
    lose_reply(page, re.compile("/traits/$"))
    press(page, "Guardar")
    expect(page.locator("#toast")).to_be_visible()
    die(page, "fighting", "d8").check()
    save(page, "traits")
    expect(page.get_by_role("link", name="Pelear d8")).to_be_visible()


def test_going_back_to_a_saved_edit_does_not_overwrite_a_newer_one(page, savage):
    post = savage.ana.write("Uno")
    page.goto(f"{post.get_absolute_url()}edit/")
    story(page).fill("En el móvil")
    with page.expect_event("load"):
        press(page, "Guardar")
    post.refresh_from_db()
    posting.edit_post(seat=savage.ana.seat, post=post, story="En el portátil", notes="")
    page.go_back()
    expect(story(page)).to_have_value("En el móvil")
    with page.expect_event("load"):
        press(page, "Guardar")
    assert stories() == ["En el portátil"]
    expect(page.locator(".clash")).to_have_text("En el portátil")


def test_a_form_opened_before_signing_in_again_is_saved(visit, savage):
    page = visit(savage.gm, f"{savage.url}settings/")
    page.get_by_label("Nombre").fill("Otro nombre")
    Session.objects.all().delete()
    other = new_tab(page)
    other.locator("[name=login]").fill(savage.gm.user.username)
    other.locator("[name=password]").fill(PASSWORD)
    with other.expect_event("load"):
        other.keyboard.press("Enter")
    with page.expect_event("load"):
        press(page, "Guardar")
    assert Campaign.objects.get().name == "Otro nombre"
