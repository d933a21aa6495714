"""Nothing typed is lost, and nothing comes back that should not."""

import json
import re

import pytest
from playwright.sync_api import expect

from characters.models import Character
from characters.services import edit_page
from games.models import Campaign, Post
from games.reading import paging
from games.services import posting
from tests.factories import PASSWORD

POSTING = re.compile(r"/post/$")
# What Safari 16.0 lacks, of what a script might reach for.
OLD_SAFARI = """
delete URLSearchParams.prototype.size; delete URL.canParse; delete URL.parse; delete Object.groupBy; delete Map.groupBy;
delete Promise.withResolvers; delete Array.fromAsync; delete Element.prototype.checkVisibility;
for (const name of ["union", "difference", "intersection"]) delete Set.prototype[name];
for (const name of ["map", "filter", "forEach", "find", "some", "toArray"]) delete Iterator.prototype[name];
"""


def story(page):
    return page.locator("[name=story]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def drafts(page):
    return page.evaluate("Object.keys(localStorage)")


def new_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def hold(page, address=POSTING):
    held = []
    page.route(address, lambda route: held.append(route), times=1)
    return held


def lose_reply(page, address=POSTING):
    page.route(address, lambda route: (route.fetch(), route.abort()), times=1)


def stories():
    return list(Post.objects.order_by("id").values_list("story", flat=True))


@pytest.fixture
def page(visit, savage):
    page = visit(savage.ana, "about:blank")
    page.context.add_init_script(OLD_SAFARI)
    page.goto(savage.scene.get_absolute_url())
    return page


def test_a_restored_draft_says_so_and_can_be_discarded(page):
    story(page).fill("A medias")
    page.reload()
    expect(story(page)).to_have_value("A medias")
    expect(page.locator(".draft")).to_contain_text("Se ha recuperado tu borrador")
    press(page, "Descartar el borrador")
    expect(story(page)).to_be_empty()
    assert drafts(page) == []


def test_a_post_whose_reply_was_lost_is_not_posted_again_after_a_reload(page):
    story(page).fill("Una\nvez")
    lose_reply(page)
    press(page, "Publicar")
    expect(page.locator("#toast")).to_be_visible()
    page.reload()
    expect(page.locator(".draft")).to_contain_text("Puede que llegara a enviarse")
    press(page, "Publicar")
    expect(story(page)).to_be_empty()
    assert (stories(), drafts(page)) == (["Una\nvez"], [])


def test_if_it_was_changed_since_the_writer_is_told_and_chooses(page):
    story(page).fill("Una vez")
    lose_reply(page)
    press(page, "Publicar")
    expect(page.locator("#toast")).to_be_visible()
    page.reload()
    story(page).fill("Una vez, y más")
    press(page, "Publicar")
    expect(page.get_by_role("link", name="Ver el mensaje publicado")).to_be_visible()
    expect(story(page)).to_have_value("Una vez, y más")
    assert stories() == ["Una vez"]
    press(page, "Publicar")
    expect(story(page)).to_be_empty()
    assert stories() == ["Una vez", "Una vez, y más"]


def test_what_is_typed_and_chosen_while_a_post_is_sending_stays(page):
    story(page).fill("Primero.")
    held = hold(page)
    press(page, "Publicar")
    page.get_by_label("Destinatarios").select_option("gm")
    story(page).press("End")
    page.keyboard.type(" Segun")
    held[0].continue_()
    expect(page.locator(".draft")).to_contain_text("Publicado")
    page.keyboard.type("do.")
    expect(story(page)).to_have_value("Segundo.")
    press(page, "Publicar")
    expect(page.locator(".post.whisper")).to_contain_text("Segundo.")
    assert stories() == ["Primero.", "Segundo."]


def test_it_stays_too_when_the_post_is_refused(page):
    story(page).fill("Primero.")
    Campaign.objects.update(status="paused")
    held = hold(page)
    press(page, "Publicar")
    story(page).fill("Primero. Segundo.")
    held[0].continue_()
    expect(page.locator("#composer .error")).to_contain_text("en pausa")
    expect(story(page)).to_have_value("Primero. Segundo.")


def test_a_whisper_from_an_earlier_page_keeps_its_recipients_and_what_followed_it(page, savage):
    for number in range(paging.PAGE_SIZE + 1):
        savage.gm.write(f"{number}")
    page.goto(f"{savage.scene.get_absolute_url()}?from=start")
    page.get_by_label("Destinatarios").select_option("gm")
    story(page).fill("Psst.")
    held = hold(page)
    press(page, "Publicar")
    story(page).fill("Psst. Y otra cosa")
    held[0].continue_()
    expect(page.locator("#posts :target")).to_contain_text("Psst.")
    expect(page.get_by_label("Destinatarios")).to_have_value("gm")
    expect(story(page)).to_have_value("Y otra cosa")


def test_a_whispered_roll_from_an_earlier_page_keeps_the_recipients(page, savage):
    for number in range(paging.PAGE_SIZE + 1):
        savage.gm.write(f"{number}")
    page.goto(f"{savage.scene.get_absolute_url()}?from=start")
    page.get_by_label("Destinatarios").select_option("gm")
    press(page, "Otros dados")
    page.get_by_label("Motivo").fill("A escondidas")
    page.get_by_label("Dados", exact=True).fill("d6")
    press(page, "Tirar")
    expect(page.locator("article.whisper:target")).to_be_visible()
    expect(page.get_by_label("Destinatarios")).to_have_value("gm")


def test_two_tabs_keep_their_own_drafts(page):
    story(page).fill("La primera")
    other = new_tab(page)
    expect(story(other)).to_be_empty()
    expect(other.locator(".draft q")).to_have_text("La primera")
    story(other).fill("La segunda")
    for tab, text in ((page, "La primera"), (other, "La segunda")):
        tab.reload()
        expect(story(tab)).to_have_value(text)
    press(other, "Publicar")
    expect(story(other)).to_be_empty()
    page.reload()
    expect(story(page)).to_have_value("La primera")


def test_the_drafts_of_two_closed_tabs_both_come_back(page):
    other = new_tab(page)
    story(page).fill("La primera")
    story(other).fill("La segunda")
    address = page.url
    for tab in (page, other):
        tab.goto("/help/")
    third = new_tab(page)
    third.goto(address)
    expect(story(third)).to_have_value("La segunda")
    press(third, "Recuperarlo")
    expect(story(third)).to_have_value("La primera")
    expect(third.locator(".draft q")).to_have_text("La segunda")


def test_a_duplicated_tab_does_not_take_the_first_ones_words(page):
    story(page).fill("La primera")
    with page.expect_popup() as opened:
        page.evaluate("open(location.href)")
    expect(story(opened.value)).to_have_value("La primera")
    story(opened.value).fill("La segunda")
    page.wait_for_timeout(300)
    page.reload()
    expect(story(page)).to_have_value("La primera")
    expect(page.locator(".draft q")).to_have_text("La segunda")


def test_an_edits_draft_goes_when_it_is_saved(page, savage):
    post = savage.ana.write("Uno")
    page.goto(f"{post.get_absolute_url()}edit/")
    story(page).fill("Dos")
    page.reload()
    press(page, "Guardar")
    expect(page.locator("#posts :target")).to_contain_text("Dos")
    page.wait_for_load_state()
    assert drafts(page) == []


def test_an_edits_draft_never_overwrites_a_newer_edit(page, savage):
    post = savage.ana.write("Uno")
    page.goto(f"{post.get_absolute_url()}edit/")
    story(page).fill("En el móvil")
    posting.edit_post(seat=savage.ana.seat, post=post, story="En el portátil", notes="")
    page.reload()
    expect(page.locator(".draft")).to_contain_text("anterior al último cambio")
    expect(story(page)).to_have_value("En el portátil")
    press(page, "Recuperarlo")
    press(page, "Guardar")
    expect(page.locator(".clash")).to_have_text("En el portátil")
    expect(story(page)).to_have_value("En el móvil")
    assert stories() == ["En el portátil"]
    press(page, "Guardar")
    expect(page.locator("#posts :target")).to_contain_text("En el móvil")


def test_the_drafts_of_the_first_release_come_back(page, savage):
    post = savage.ana.write("Más reciente")
    whisper = [["speaker", str(savage.irene.pk)], ["audience", "gm"], ["story", "Secreto"], ["notes", "Nota"]]
    for form, fields in ((savage.scene.id, whisper), (post.uuid, [["story", "Antiguo"], ["notes", ""]])):
        page.evaluate(
            "([key, text]) => localStorage.setItem(key, text)",
            [f"draft:{savage.ana.user.pk}:{form}", json.dumps(fields)],
        )
    page.reload()
    expect(story(page)).to_have_value("Secreto")
    expect(page.get_by_label("Destinatarios")).to_have_value("gm")
    expect(page.locator("[name=notes]")).to_be_visible()
    page.goto(f"{post.get_absolute_url()}edit/")
    expect(story(page)).to_have_value("Antiguo")
    press(page, "Guardar")
    expect(page.locator(".clash")).to_have_text("Más reciente")


def test_every_long_text_has_a_draft_until_it_is_saved(visit, savage):
    page, irene = visit(savage.gm), savage.irene.get_absolute_url()
    for url in (
        f"{savage.url}settings/",
        f"{irene}edit/",
        f"{irene}sheet/edges/",
        f"{savage.url}characters/new/",
        "/campaigns/new/",
    ):
        page.goto(url)
        for field in page.locator("[name=name], textarea").all():
            field.fill("Palabras")
        if url == "/campaigns/new/":
            page.get_by_label("Savage Worlds").check()
        page.goto("/")
        page.goto(url)
        for area in page.locator("textarea").all():
            expect(area).to_have_value("Palabras")
        with page.expect_event("load"):
            page.locator("main .go").click()
        assert drafts(page) == [], url
    assert Campaign.objects.get(name="Palabras", slug="palabras").front_page == "Palabras"


def test_saving_or_cancelling_one_section_keeps_another_that_is_open(page, savage):
    page.goto(savage.irene.get_absolute_url())
    for title in ("Editar: Armas", "Anotar ventajas", "Editar: Atributos"):
        page.get_by_role("link", name=title).click()
    page.locator("[name=weapons-2-name]").fill("Hacha")
    page.locator("[name=edges]").fill("Alerta")
    page.locator("[name=fighting][value=d12]").check()
    page.locator("[data-section=traits] .go").click()
    expect(page.get_by_role("link", name="Pelear d12")).to_be_visible()
    page.locator("[data-section=edges] .go").click()
    expect(page.locator("p", has_text="Alerta").last).to_be_visible()
    page.get_by_role("link", name="Añadir una habilidad propia").click()
    page.locator("[data-section=custom_skills] [data-cancels]").click()
    expect(page.locator("form.section")).to_have_count(1)
    page.locator("[name=weapons-2-damage]").fill("FUE+d8")
    page.locator("[data-section=weapons] .go").click()
    expect(page.locator("form.section")).to_have_count(0)
    sheet = Character.objects.get(pk=savage.irene.pk).sheet
    assert (sheet["weapons"][2]["name"], sheet["edges"], drafts(page)) == ("Hacha", "Alerta", [])


def test_drafts_outlast_a_wrong_password_and_go_with_the_account(page):
    story(page).fill("A medias")
    page.goto("/accounts/delete/")
    for password, left in (("no es esta", 1), (PASSWORD, 0)):
        page.locator("[name=password]").fill(password)
        with page.expect_event("load"):
            page.keyboard.press("Enter")
        assert len(drafts(page)) == left


def test_signing_out_asks_before_it_deletes_drafts(page):
    story(page).fill("A medias")
    page.goto("/accounts/")
    page.once("dialog", lambda question: question.dismiss())
    press(page, "Cerrar sesión")
    assert (len(drafts(page)), page.url.endswith("/accounts/")) == (1, True)
    page.once("dialog", lambda question: question.accept())
    with page.expect_event("load"):
        press(page, "Cerrar sesión")
    assert drafts(page) == []


def test_going_back_and_sending_again_makes_no_second_npc(visit, savage):
    page = visit(savage.gm, savage.url)
    page.goto(f"{savage.url}characters/npc/")
    for _ in range(2):
        page.get_by_label("Nombre").fill("Matón")
        with page.expect_event("load"):
            press(page, "Crear")
        page.go_back()
    assert savage.campaign.speakers.filter(name="Matón").count() == 1


def test_a_draft_can_be_read_where_it_can_no_longer_be_posted(page, savage):
    epilogue = "Me marcho al amanecer. " * 8 + "Fin."
    story(page).fill(epilogue)
    Campaign.objects.update(status=Campaign.Status.FINISHED)
    page.reload()
    expect(story(page)).to_have_count(0)
    expect(page.locator(".draft")).to_contain_text(epilogue)
    press(page, "Descartar el borrador")
    assert drafts(page) == []


def test_a_text_whose_answer_was_lost_is_posted_once_even_if_it_is_put_back(page):
    story(page).fill("Abro la puerta.")
    lose_reply(page)
    press(page, "Publicar")
    expect(page.get_by_text("Sin conexión")).to_be_visible()
    story(page).fill("")
    story(page).blur()
    story(page).fill("Abro la puerta.")
    press(page, "Publicar")
    expect(story(page)).to_be_empty()
    assert Post.objects.filter(story="Abro la puerta.").count() == 1


def test_after_a_hand_over_a_draft_is_on_the_front_page(page, savage):
    savage.ana.write("Llego a la mina.")
    story(page).fill("Y me quedo.")
    edit_page(seat=savage.gm.seat, character=savage.irene, player=savage.bruno.seat)
    page.goto(savage.url)
    expect(page.locator(".draft")).to_contain_text("Y me quedo.")
