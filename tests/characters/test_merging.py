"""A player and the GM have the same character open."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from characters.services import edit_page, edit_sheet
from characters.sheets import MAX_ROWS
from games.errors import Refusal
from games.ledger.draft import new_nonce
from tests.forms import open_form, submit
from tests.games.test_images import picture
from tests.pages import words


def stored(party):
    return Character.objects.get(pk=party.irene.pk)


def section(party, key):
    return f"{party.irene.get_absolute_url()}sheet/{key}/"


def row(number, **fields):
    return {f"weapons-{number}-{name}": value for name, value in fields.items()}


def weapons(party):
    return [(each["name"], each["damage"], each["ap"]) for each in stored(party).sheet["weapons"]]


def test_changing_one_trait_keeps_another_that_the_gm_just_set(savage):
    older = open_form(savage.ana, section(savage, "traits"))
    submit(savage.gm, section(savage, "traits"), strength="d10", healing="", vigor="d8")
    older.send(notice="d8", vigor="D 8")
    traits = stored(savage).sheet["traits"]
    assert (traits["strength"], traits["notice"], traits["vigor"], traits.get("healing")) == ("d10", "d8", "d8", None)


def test_the_same_trait_changed_by_both(vampire):
    older = open_form(vampire.ana, section(vampire, "traits"))
    submit(vampire.gm, section(vampire, "traits"), strength="4")
    assert "guardado esto: 4" in words(older.send(strength="3").text)
    assert stored(vampire).sheet["traits"]["strength"] == 4
    older.redrawn().send()
    assert stored(vampire).sheet["traits"]["strength"] == 3


def test_armor_named_within_toughness_does_not_undo_newer_armor(savage):
    older = open_form(savage.ana, section(savage, "stats"))
    submit(savage.gm, section(savage, "stats"), torso="3")
    assert list(older.send(toughness="8 (2)").context["form"].errors) == ["torso"]


def test_rows_merge_by_id_and_field(savage):
    older = open_form(savage.ana, section(savage, "weapons"))
    submit(
        savage.gm,
        section(savage, "weapons"),
        **row(0, DELETE=True),
        **row(1, ap="3"),
        **row(2, name="Arco", damage="2d4"),
    )
    older.send(**row(1, damage="2d8"), **row(2, name="Honda", damage="1d4"))
    assert weapons(savage) == [("Subfusil", "2d8", 3), ("Arco", "2d4", 0), ("Honda", "d4", 0)]


def test_rows_added_and_deleted_meanwhile_outlast_an_error(savage):
    older = open_form(savage.ana, section(savage, "weapons"))
    submit(savage.gm, section(savage, "weapons"), **row(0, DELETE=True), **row(2, name="Arco", damage="2d4"))
    page = older.send(**row(1, ap="2"), **row(2, name="Honda", damage="mucho")).text
    assert ("Arco" in page, "Espada" in page) == (True, False)
    older.redrawn().send(**row(2, damage="2d6"))
    assert weapons(savage) == [("Subfusil", "2d6", 2), ("Arco", "2d4", 0), ("Honda", "2d6", 0)]


def test_changing_a_row_that_was_deleted_asks_before_putting_it_back(savage):
    older = open_form(savage.ana, section(savage, "weapons"))
    submit(savage.gm, section(savage, "weapons"), **row(0, DELETE=True))
    assert "ha eliminado esto" in older.send(**row(0, ap="2")).text
    assert len(weapons(savage)) == 1
    older.redrawn().send()
    assert weapons(savage)[1] == ("Espada", "str+d6", 2)


def test_deleting_a_row_that_was_changed_asks_first(savage):
    older = open_form(savage.ana, section(savage, "weapons"))
    submit(savage.gm, section(savage, "weapons"), **row(0, name="Tizona"))
    page = older.send(**row(0, DELETE=True)).text
    assert ("ha cambiado esto" in page, "Tizona" in page, len(weapons(savage))) == (True, True, 2)
    older.redrawn().send()
    assert [name for name, *_ in weapons(savage)] == ["Subfusil"]


def test_a_new_row_is_added_once_whatever_its_nonce(vampire):
    form = open_form(vampire.ana, section(vampire, "weapons"))
    for _ in range(2):
        assert form.send(nonce=new_nonce(), **row(0, stock="pistol")).status_code == 302
    assert len(stored(vampire).sheet["weapons"]) == 1


def test_two_additions_cannot_overfill_a_list(savage):
    many = [{"name": f"Arma {number}", "damage": "2d6"} for number in range(MAX_ROWS - 1)]
    edit_sheet(seat=savage.gm.seat, character=savage.irene, changes={"weapons": many})
    older = open_form(savage.ana, section(savage, "weapons"))
    submit(savage.gm, section(savage, "weapons"), **row(MAX_ROWS - 1, name="Arco", damage="2d6"))
    page = older.send(**row(MAX_ROWS - 1, name="Honda", damage="2d6")).text
    assert ("Caben 40" in page, "Honda" in page) == (True, True)


def test_the_page_keeps_newer_gear_and_a_handover(forum):
    older = open_form(forum.gm, f"{forum.irene.get_absolute_url()}edit/")
    edit_page(seat=forum.gm.seat, character=forum.irene, gear="Cuerda", notes="Suyas", player=forum.bruno.seat)
    assert "guardado esto: Suyas" in words(older.send(name="Irene Salas", notes="Mías").text)
    older.redrawn().send(notes="Suyas y mías")
    irene = stored(forum)
    assert (irene.speaker.name, irene.gear, irene.notes) == ("Irene Salas", "Cuerda", "Suyas y mías")
    assert irene.speaker.player == forum.bruno.seat


def test_two_new_portraits(forum):
    older = open_form(forum.ana, f"{forum.irene.get_absolute_url()}edit/")
    edit_page(seat=forum.gm.seat, character=forum.irene, portrait=b"the GM's")
    theirs = stored(forum).speaker.portrait
    page = older.send({"portrait": SimpleUploadedFile("a.jpg", picture())}).text
    assert (theirs.get_absolute_url() in page, "Vuelve a elegirla" in page) == (True, True)
    assert stored(forum).speaker.portrait == theirs
    older.redrawn().send({"portrait": SimpleUploadedFile("a.jpg", picture())})
    assert stored(forum).speaker.portrait != theirs


def test_a_portrait_is_removed_only_once_it_has_been_seen(forum):
    edit_page(seat=forum.ana.seat, character=forum.irene, portrait=b"hers")
    older = open_form(forum.ana, f"{forum.irene.get_absolute_url()}edit/")
    edit_page(seat=forum.gm.seat, character=forum.irene, portrait=b"the GM's")
    theirs = stored(forum).speaker.portrait
    assert list(older.send(remove_portrait=True).context["form"].errors) == ["portrait", "__all__"]
    assert stored(forum).speaker.portrait == theirs
    older.redrawn().send()
    assert stored(forum).speaker.portrait is None


def test_removing_a_portrait_that_has_gone_saves_the_rest(forum):
    edit_page(seat=forum.ana.seat, character=forum.irene, portrait=b"hers")
    older = open_form(forum.ana, f"{forum.irene.get_absolute_url()}edit/")
    submit(forum.gm, f"{forum.irene.get_absolute_url()}edit/", remove_portrait=True)
    older.send(remove_portrait=True, gear="Cuerda")
    assert (stored(forum).speaker.portrait, stored(forum).gear) == (None, "Cuerda")


def test_starting_humanity_sets_humanity_each_time_until_play_moves_it(vampire):
    vampire.ana.do("v5.pool", reason="x", pool=3)
    for humanity in (6, 8, 7, 5):
        submit(vampire.ana, section(vampire, "stats"), starting_humanity=humanity)
        assert stored(vampire).state["humanity"] == humanity


@pytest.mark.parametrize(("move", "fields"), [("v5.stain", {}), ("v5.adjust", {"humanity": 4})])
def test_once_play_has_moved_humanity_the_form_does_not_pretend(vampire, move, fields):
    older = open_form(vampire.ana, section(vampire, "stats"))
    vampire.gm.do(move, speaker=vampire.irene, reason="x", **fields)
    before = stored(vampire).state
    assert "ya no se puede cambiar" in older.send(starting_humanity=9).text
    form = open_form(vampire.ana, section(vampire, "stats"))
    assert "starting_humanity" not in form.fields
    assert form.send(clan="Brujah").status_code == 302
    with pytest.raises(Refusal, match="ya ha variado"):
        edit_sheet(seat=vampire.ana.seat, character=vampire.irene, changes={"starting_humanity": 9})
    assert (stored(vampire).state, stored(vampire).sheet["starting_humanity"]) == (before, 7)
