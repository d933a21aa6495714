import re

import pytest
from django.core.management import call_command

from characters.services import edit_page
from games.models import Campaign, LorePage, Seat, Version
from games.services import lore, seating
from games.services.images import store_image
from operations.deletion.accounts import delete_account
from tests.factories import UserFactory
from tests.forms import open_form, submit
from tests.operations.archive.helpers import download
from tests.party import client_of


def add_page(party, title="Valdemora", *, readers=(), audience="members", **fields):
    page = LorePage(title=title, audience=audience, **fields)
    return lore.save_page(seat=party.gm.seat, page=page, readers=[each.speaker for each in readers])


def edit_url(page):
    return f"{page.get_absolute_url()}edit/"


def titles(member):
    shelves = member.client.get(f"{member.party.url}lore/").context["shelves"]
    return [page.title for shelf in shelves for page in shelf.pages]


def status(member, thing):
    return member.client.get(thing.get_absolute_url()).status_code


@pytest.fixture
def second_gm(forum):
    member = forum.invite("segunda")
    Seat.objects.filter(pk=member.seat.pk).update(role="gm")
    return member


def test_a_new_page_is_the_gms_until_it_is_shared(forum):
    submit(forum.gm, f"{forum.url}lore/new/", title="Valdemora", text="Un **pueblo**")
    page = LorePage.objects.get()
    assert status(forum.ana, page) == 404
    submit(forum.gm, edit_url(page), audience="players", title="Otro nombre")
    assert "Un <strong>pueblo</strong>" in forum.ana.page(page.get_absolute_url())
    assert forum.ana.client.get(edit_url(page)).status_code == 404


def test_a_page_for_some_characters_needs_one_and_keeps_what_was_typed(forum):
    form = open_form(forum.gm, f"{forum.url}lore/new/")
    assert "Marca al menos un personaje" in form.send(title="Carta", text="Huye", audience="chosen").text
    form.redrawn().send(readers=[forum.irene])
    assert "Huye" in forum.ana.page(LorePage.objects.get().get_absolute_url())


def test_a_handout_and_its_image_pass_with_their_character(forum):
    image = store_image(seat=forum.gm.seat, content=b"carta")
    page = add_page(forum, text=f"![]({image.get_absolute_url()})", audience="chosen", readers=[forum.irene])
    edit_page(seat=forum.gm.seat, character=forum.irene, player=forum.bruno.seat)
    assert [status(forum.ana, each) for each in (page, image)] == [404, 404]
    assert [status(forum.bruno, each) for each in (page, image)] == [200, 200]
    submit(forum.gm, edit_url(page), text="Sin imagen")
    assert status(forum.bruno, image) == 404


def test_hidden_pages_change_nothing_that_a_player_is_sent(forum):
    first, _last = add_page(forum, "Puente"), add_page(forum, "Río", section="handouts")
    urls = [f"{forum.url}lore/", first.get_absolute_url(), f"{forum.url}search/?q=puente"]

    def sent():
        book = download(forum.ana)
        return [forum.ana.page(url) for url in urls], book["index.html"], set(book), forum.ana.reader.seat.stamp

    before = sent()
    add_page(forum, "Puente", audience="gm")
    add_page(forum, "Puente", audience="chosen", readers=[forum.tomas], section="rules")
    assert sent() == before


def test_a_list_shows_nothing_of_a_spoiler(forum):
    hidden, shown = (store_image(seat=forum.gm.seat, content=content).get_absolute_url() for content in (b"a", b"b"))
    add_page(forum, text=f"Fue ||Juan ![]({hidden})|| **ayer** ![]({shown})")
    listed = forum.ana.page(f"{forum.url}lore/")
    assert "Fue ▒▒▒ ayer" in listed
    assert re.findall(r'src="(/i/[^"]+)"', listed) == [shown]


def test_pages_move_within_their_section_and_only_from_a_current_list(forum):
    add_page(forum, "A"), add_page(forum, "Regla", section="rules"), add_page(forum, "Vieja", put_away=True)
    url, action = f"{forum.url}lore/", f"{add_page(forum, 'B').id}/order/"
    stale = open_form(forum.gm, url, action)
    submit(forum.gm, url, action, up="")
    assert titles(forum.ana) == ["B", "A", "Regla"]
    stale.send(down="")
    submit(forum.gm, url, action, up="")
    assert titles(forum.ana) == ["B", "A", "Regla"]


def test_a_page_put_away_leaves_the_lists_but_keeps_its_link(forum):
    page = add_page(forum, text="Un pueblo")
    submit(forum.gm, edit_url(page), "put-away/")
    assert titles(forum.ana) == []
    assert "Valdemora" not in forum.ana.page(f"{forum.url}search/?q=pueblo")
    assert "Un pueblo" in forum.ana.page(page.get_absolute_url())
    assert "Valdemora" in forum.gm.page(f"{forum.url}lore/")
    assert f"lore/{page.id}.html" in download(forum.gm).keys() - download(forum.ana).keys()
    submit(forum.gm, page.get_absolute_url(), "bring-back/")
    assert titles(forum.ana) == ["Valdemora"]


def test_two_edits_merge_or_show_their_clash(forum, second_gm):
    page = add_page(forum, text="Uno")
    forms = [open_form(member, edit_url(page)) for member in (forum.gm, second_gm, second_gm)]
    forms[0].send(text="Dos")
    forms[1].send(title="El valle")
    clash = forms[2].send(text="Tres").text
    page.refresh_from_db()
    assert (page.title, page.text) == ("El valle", "Dos")
    assert all(words in clash for words in ("Dos", "Tres"))


@pytest.mark.parametrize("order", [1, -1])
def test_a_new_secret_and_new_readers_do_not_merge_unseen(forum, second_gm, order):
    page = add_page(forum, audience="gm")
    first, second = [{"text": "Fue el cura"}, {"audience": "members"}][::order]
    late = open_form(second_gm, edit_url(page))
    submit(forum.gm, edit_url(page), **first)
    assert "Aún no se ha guardado nada" in late.send(**second).text
    assert not forum.ana.reader.lore().filter(text="Fue el cura").exists()
    late.redrawn().send()
    assert forum.ana.reader.lore().filter(text="Fue el cura").exists()


def test_the_book_has_each_page_with_its_image_at_full_size(forum):
    image = store_image(seat=forum.gm.seat, content=b"valle")
    page = add_page(forum, text=f"Un pueblo ![]({image.get_absolute_url()})")
    book = download(forum.ana)
    assert f'href="../images/{image.id}.webp"' in book[f"lore/{page.id}.html"]
    assert book[f"images/{image.id}.webp"] == "valle"


def test_deleting_an_account_erases_only_what_it_wrote(forum, second_gm):
    shared, theirs = add_page(forum, "Suyo", text="Línea suya"), add_page(forum, "Todo suyo", text="Más")
    other = lore.save_page(seat=second_gm.reader.seat, page=LorePage(title="Ajena", text="Original"))
    submit(second_gm, edit_url(shared), text="Línea suya\nLínea ajena")
    submit(forum.gm, edit_url(other), text="Retoque suyo")
    delete_account(user=forum.gm.user)
    assert [(str(page), page.text) for page in LorePage.objects.all()] == [
        ("Página sin título", "Línea ajena"),
        ("Ajena", "Original"),
    ]
    assert status(second_gm, theirs) == 404
    assert "suy" not in str([*LorePage.objects.values(), *Version.objects.values()]).lower()


def test_a_secret_cut_before_sharing_does_not_come_back_when_its_editor_leaves(forum, second_gm):
    page = add_page(forum, text="Un pueblo\nFue el cura", audience="gm")
    submit(second_gm, edit_url(page), text="Un pueblo\nNadie sabe quién fue", audience="members")
    delete_account(user=second_gm.user)
    assert forum.ana.reader.lore().get().text == "Un pueblo"


def test_a_campaign_with_only_lore_is_put_away_and_an_operator_deletes_it_whole(db):
    seat = seating.create_campaign(user=UserFactory(), name="Sola", system="v5")
    image = store_image(seat=seat, content=b"valle")
    lore.save_page(seat=seat, page=LorePage(title="Notas", text=f"![]({image.get_absolute_url()})"))
    submit(client_of(seat.user), f"{seat.campaign.get_absolute_url()}remove/")
    assert Campaign.objects.get(name="Sola", put_away=True).lore.get().title == "Notas"
    call_command("delete_campaign", "sola", "--no-input")
    assert not LorePage.objects.exists()
