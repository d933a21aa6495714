"""Two people have the same form open."""

import pytest

from characters.services import edit_page
from games.models import Campaign, Scene, Seat
from games.services import casting, posting, seating
from tests.forms import open_form, submit
from tests.pages import words


@pytest.fixture
def cogm(forum):
    member = forum.invite("codirector")
    seating.set_role(seat=forum.gm.seat, member=member.seat, role=Seat.Role.GM)
    return member


def cast_of(scene):
    return sorted(scene.castings.filter(left_after=None).values_list("speaker__name", flat=True))


def test_pausing_from_an_older_form_keeps_the_new_front_page(forum, cogm):
    older = open_form(forum.gm, f"{forum.url}settings/")
    submit(cogm, f"{forum.url}settings/", front_page="Año 1898.\r\nLlueve.", sheets_locked=True)
    assert older.send(status="paused").status_code == 302
    campaign = Campaign.objects.get()
    assert (campaign.status, campaign.front_page, campaign.sheets_locked) == ("paused", "Año 1898.\nLlueve.", True)


def test_a_clash_saves_nothing_shows_both_and_is_settled_by_sending_again(forum, cogm):
    older = open_form(forum.gm, f"{forum.url}settings/")
    submit(cogm, f"{forum.url}settings/", front_page="La <b>suya</b>", name="Otro nombre")
    for _doubled in range(2):
        page = older.send(front_page="La mía", status="paused").text
        assert Campaign.objects.values_list("status", "front_page").get() == ("recruiting", "La <b>suya</b>")
    assert '<blockquote class="clash">La &lt;b&gt;suya&lt;/b&gt;</blockquote>' in page
    again = older.redrawn()
    assert (again.fields["front_page"], again.fields["name"]) == ("La mía", "Otro nombre")
    again.send()
    assert Campaign.objects.values_list("name", "status", "front_page").get() == ("Otro nombre", "paused", "La mía")


def test_a_third_version_saved_during_a_clash_clashes_too(forum, cogm):
    older = open_form(forum.gm, f"{forum.url}settings/")
    submit(cogm, f"{forum.url}settings/", status="playing")
    assert "guardado esto: En juego" in words(older.send(status="paused").text)
    submit(cogm, f"{forum.url}settings/", status="finished")
    assert older.redrawn().send().status_code == 200
    assert Campaign.objects.get().status == "finished"


def test_the_same_change_by_both_is_no_clash(forum, cogm):
    older = open_form(forum.gm, f"{forum.url}settings/")
    submit(cogm, f"{forum.url}settings/", front_page="Igual")
    assert older.send(front_page="Igual \r\n").status_code == 302


def test_what_was_changed_is_still_known_after_an_error(forum, cogm):
    form = open_form(forum.gm, f"{forum.url}settings/")
    assert form.send(name="", status="paused").status_code == 200
    submit(cogm, f"{forum.url}settings/", front_page="Nueva")
    form.redrawn().send(name="Con nombre")
    assert Campaign.objects.values_list("name", "status", "front_page").get() == ("Con nombre", "paused", "Nueva")


@pytest.mark.parametrize("base", [None, "", "[1]", '{"front_page": 3}'])
def test_a_form_with_no_readable_base_overwrites_nothing_unasked(forum, base):
    form = open_form(forum.gm, f"{forum.url}settings/")
    Campaign.objects.update(front_page="Nueva")
    assert "Nueva" in form.send(base=base).text
    assert Campaign.objects.get().front_page == "Nueva"


def test_a_cast_merges_by_who_was_added_and_removed(forum):
    waiting = forum.npc("Espía", scenes=[])
    older = open_form(forum.gm, f"{forum.scene.get_absolute_url()}edit/")
    forum.cast(forum.invite("marta"), "Nieves", None)
    casting.leave(scene=forum.scene, speakers=[forum.villain.speaker])
    Scene.objects.update(open_to_spectators=True)
    older.send(title="La cripta", cast=[forum.irene, forum.villain, waiting])
    forum.scene.refresh_from_db()
    assert cast_of(forum.scene) == ["Espía", "Irene", "Nieves"]
    assert (forum.scene.title, forum.scene.open_to_spectators) == ("La cripta", True)


def test_renaming_a_scene_keeps_a_retired_character_in_its_cast(forum):
    edit_page(seat=forum.gm.seat, character=forum.irene, retired=True)
    submit(forum.gm, f"{forum.scene.get_absolute_url()}edit/", title="Otra")
    assert "Irene" in cast_of(forum.scene)


def test_a_new_scene_takes_only_those_who_were_ticked(forum):
    form = open_form(forum.gm, f"{forum.url}scenes/new/")
    forum.cast(forum.invite("marta"), "Nieves", None)
    form.send(title="Aparte")
    assert cast_of(Scene.objects.get(title="Aparte")) == ["Irene", "Tomás"]


def test_a_post_edited_on_two_devices(forum):
    post = forum.ana.write("Uno", notes="Nota")
    first, second = (open_form(forum.ana, f"{post.get_absolute_url()}edit/") for _ in range(2))
    posting.edit_post(seat=forum.ana.seat, post=post, story="Dos", notes="Nota")
    first.send(notes="Otra nota")
    assert "guardado esto: Dos" in words(second.send(story="Tres").text)
    post.refresh_from_db()
    assert (post.story, post.notes) == ("Dos", "Otra nota")


def test_an_older_page_does_not_put_back_a_role(forum, cogm):
    untouched, changed = (open_form(forum.gm, f"{forum.url}members/", f"{forum.ana.seat.id}/role/") for _ in range(2))
    submit(cogm, f"{forum.url}members/", f"{forum.ana.seat.id}/role/", role="gm")
    untouched.send()
    assert "guardado esto: Director" in words(changed.send(role="spectator").text)
    assert forum.ana.reader.is_gm
