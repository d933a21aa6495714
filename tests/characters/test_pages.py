import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from games.models import Campaign
from tests.forms import open_form, submit
from tests.games.test_images import picture
from tests.pages import words
from tests.swade.table import set_state

TRAITS = dict.fromkeys(["agility", "smarts", "spirit", "strength", "vigor"], "d6")


def edit_traits(member, character, **dice):
    return submit(member, f"{character.get_absolute_url()}sheet/traits/", **TRAITS | dice)


def test_a_new_player_character_joins_the_scenes_that_take_newcomers(forum):
    marta = forum.invite("marta")
    assert marta.client.get(forum.scene.get_absolute_url()).status_code == 404
    submit(marta, f"{forum.url}characters/new/", name="Nieves")
    assert "Nieves" in marta.page()


def test_others_see_the_public_part_of_the_page(savage):
    url = savage.irene.get_absolute_url()
    fields = {"name": "Irene", "description": "Alta", "notes": "Es una espía", "gear": "Ganzúas"}
    savage.ana.client.post(f"{url}edit/", fields | {"portrait": SimpleUploadedFile("a.jpg", picture())})
    theirs, hers = savage.bruno.page(url), savage.ana.page(url)
    assert "Alta" in theirs
    for private in ("Es una espía", "Ganzúas", "Subfusil"):
        assert private in hers
        assert private not in theirs
    assert (
        savage.bruno.client.get(
            Character.objects.get(pk=savage.irene.pk).speaker.portrait.get_absolute_url()
        ).status_code
        == 200
    )


def test_a_player_cannot_hand_over_or_edit_anothers_character(savage):
    savage.ana.client.post(f"{savage.irene.get_absolute_url()}edit/", {"name": "Irene", "player": savage.bruno.seat.id})
    assert savage.campaign.speakers.get(name="Irene").player == savage.ana.seat
    assert savage.bruno.client.post(f"{savage.irene.get_absolute_url()}sheet/traits/", TRAITS).status_code == 404


def test_every_change_to_a_number_is_an_entry_that_says_from_what(forum):
    edit_traits(forum.ana, forum.irene)
    edit_traits(forum.ana, forum.irene, vigor=" D 8 ")
    entry = forum.campaign.entries.latest("seq")
    assert entry.seat == forum.ana.seat
    assert entry.data["effects"] == [
        {"character": str(forum.irene.pk), "field": "sheet.traits.vigor", "from": "d6", "to": "d8"}
    ]


def test_a_locked_sheet_is_the_gms_alone_and_the_typing_is_kept(savage):
    Campaign.objects.update(sheets_locked=True)
    form = open_form(savage.ana, f"{savage.irene.get_absolute_url()}sheet/traits/")
    assert re.search(r"autofocus\s*>\s*El director ha bloqueado", form.send(vigor="d12").text)
    assert form.redrawn().fields["vigor"] == "d12"
    assert edit_traits(savage.gm, savage.irene, vigor="d12").status_code == 302


def test_the_gm_erases_a_name_that_is_in_no_post(forum):
    url = forum.campaign.entries.get(kind="character", speaker=forum.irene.pk).get_absolute_url()
    assert forum.ana.client.post(f"{url}erase/").status_code == 404
    assert f"{url}erase/" in forum.gm.page(url)
    forum.gm.client.post(f"{url}erase/")
    assert forum.campaign.entries.get(kind="character", speaker=forum.irene.pk).is_erased


def shown_panels(page):
    return re.findall(r'class="parts" data-panel="(\w+)"', page)


@pytest.mark.parametrize(("query", "panel"), [("", "sheet"), ("?tab=notes", "notes"), ("?tab=nonsense", "sheet")])
def test_the_address_says_which_tab_is_open(savage, query, panel):
    assert shown_panels(savage.ana.page(savage.irene.get_absolute_url() + query)) == [panel]


@pytest.mark.parametrize(("field", "panel"), [("gear", "gear"), ("notes", "notes"), ("description", "sheet")])
def test_saving_a_text_leads_back_to_its_tab(savage, field, panel):
    saved = submit(savage.ana, f"{savage.irene.get_absolute_url()}edit/?field={field}", **{field: "Cuerda"})
    assert shown_panels(savage.ana.page(saved["Location"])) == [panel]


def test_an_empty_section_is_one_link_and_only_for_whoever_may_edit_it(savage):
    url = savage.irene.get_absolute_url()
    assert words(savage.ana.page(url)).lower().count("ventajas y desventajas") == 1
    assert "Añadir ventajas y desventajas" in words(savage.ana.page(url))
    Campaign.objects.update(sheets_locked=True)
    assert "ventajas" not in words(savage.ana.page(url)).lower()


def test_the_gallery_marks_the_fallen(savage):
    set_state(savage, savage.irene, incapacitated=True)
    fallen = re.findall(r'<li\s+class="fallen">(.*?)</li>', savage.bruno.page(f"{savage.url}characters/"), re.DOTALL)
    assert ["Irene" in each for each in fallen] == [True]
