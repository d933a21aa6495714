"""A button acts only on the state that it was drawn for, and says what it will do."""

import pytest

from games.ledger.draft import new_nonce
from games.models import Campaign, Invitation, Post, Prompt, Scene, Seat
from games.reading import paging, unread
from games.services import casting
from tests.forms import open_form, submit
from tests.pages import words

STALE = "No se ha hecho nada"


def stop(how):
    if how == "closed":
        Scene.objects.update(closed=True)
    else:
        Campaign.objects.update(status=how)


def test_two_pages_move_a_scene_up_once(forum):
    for title in ("B", "C"):
        scene = casting.save_scene(seat=forum.gm.seat, scene=Scene(title=title), cast=[])
    for form in [open_form(forum.gm, forum.url, f"{scene.get_absolute_url()}order/") for _ in range(2)]:
        form.send(up="")
    assert [each.title for each in Scene.objects.filter(off_topic=False)] == [forum.scene.title, "C", "B"]
    assert STALE in forum.gm.page(forum.url)


def test_an_older_page_neither_replaces_nor_revokes_a_newer_link(forum):
    members = f"{forum.url}members/"
    revoke = open_form(forum.gm, members, "invitations/player")
    submit(forum.gm, members, "invitations/player", revoke="")
    make = open_form(forum.gm, members, "invitations/player")
    submit(forum.gm, members, "invitations/player")
    shared = Invitation.objects.get().token
    make.send()
    revoke.send(revoke="")
    assert Invitation.objects.get().token == shared
    assert STALE in forum.gm.page(members)


def test_starting_from_an_older_page_says_that_it_did_nothing(forum):
    start = open_form(forum.gm, forum.url, "start/")
    stop("paused")
    start.send()
    assert STALE in forum.gm.page(forum.url)


def test_marking_as_read_leaves_what_came_after_the_button(forum):
    for number in range(paging.PAGE_SIZE + 1):
        forum.gm.write(f"{number}")
    mark = open_form(forum.ana, forum.scene.get_absolute_url(), "unread/")
    later = forum.gm.write("Después")
    mark.send()
    assert list(unread.unread_posts(forum.ana.seat, forum.scene)) == [later]


def test_two_pages_nudge_once_and_a_fresh_one_nudges_again(savage):
    savage.gm.do("swade.request", reason="x", asked=[savage.irene], trait="notice")
    first, second = (open_form(savage.gm, f"{savage.url}waiting/", "nudge/") for _ in range(2))
    first.send()
    nudged = Prompt.objects.get().nudged_at
    second.send()
    assert Prompt.objects.get().nudged_at == nudged
    submit(savage.gm, f"{savage.url}waiting/", "nudge/")
    assert Prompt.objects.get().nudged_at > nudged


@pytest.mark.parametrize("how", ["paused", "finished"])
def test_nobody_is_said_to_be_nudged_once_the_campaign_has_stopped(savage, how):
    savage.gm.do("swade.request", reason="x", asked=[savage.irene], trait="notice")
    older = open_form(savage.gm, f"{savage.url}waiting/", "nudge/")
    stop(how)
    assert "No se ha avisado a nadie" in older.send().text
    assert not Prompt.objects.get().nudged_at
    assert "nudge/" not in savage.gm.page(f"{savage.url}waiting/")


def test_making_a_spectator_first_names_the_characters_that_they_lose(forum):
    form = open_form(forum.gm, f"{forum.url}members/", f"{forum.ana.seat.id}/role/")
    assert "perderá a Irene," in words(form.send(role="spectator").text)
    warning = form.redrawn()
    forum.cast(forum.ana, "Nieves", None)
    assert "perderá a Irene y Nieves," in words(warning.send().text)
    assert forum.ana.seat.speakers.count() == 2
    warning.redrawn().send()
    assert (forum.ana.reader.seat.role, forum.ana.seat.speakers.count()) == (Seat.Role.SPECTATOR, 0)


@pytest.mark.parametrize("how", ["closed", "paused", "finished"])
def test_a_player_neither_withdraws_nor_edits_once_play_has_stopped(forum, how):
    url = forum.ana.write("Dicho queda").get_absolute_url()
    withdraw = open_form(forum.ana, f"{url}withdraw/")
    assert f"{url}withdraw/" in forum.ana.page()
    stop(how)
    for action in (f"{url}withdraw/", f"{url}edit/"):
        assert action not in forum.ana.page()
        assert forum.ana.client.get(action).status_code == 409
    assert withdraw.send().status_code == 409
    assert not Post.objects.get().withdrawn_at
    assert submit(forum.gm, f"{url}withdraw/").status_code == 302


def test_a_form_that_made_something_asks_before_making_another(forum):
    form = open_form(forum.ana, f"{forum.url}characters/new/")
    made = form.send(name="Nieves")["Location"]
    assert made in form.send(name="Nieves Gil", description="Alta\r\ny seria").text
    assert forum.ana.seat.speakers.count() == 2
    again = form.redrawn()
    for _doubled in range(2):
        again.send(another="")
    assert forum.ana.seat.speakers.get(name="Nieves Gil").description == "Alta\ny seria"


def test_a_form_with_no_nonce_makes_nothing_until_it_is_sent_again(forum):
    form = open_form(forum.gm, f"{forum.url}scenes/new/")
    assert form.send(title="La cripta", nonce=None).status_code == 400
    assert Scene.objects.count() == 2
    assert form.redrawn().send()["Location"] == Scene.objects.get(title="La cripta").get_absolute_url()


@pytest.mark.parametrize("change", [{"story": "Hola, y más"}, {"audience": "chosen"}])
def test_a_post_sent_again_with_changes_is_handed_back_with_a_link_to_the_first(forum, change):
    form = open_form(forum.ana, forum.scene.get_absolute_url(), "post/")
    form.fields |= {"story": "Hola", "nonce": new_nonce()}
    form.send()
    page = form.send(**change).text
    assert f'<a href="{Post.objects.get().get_absolute_url()}">Ver el mensaje publicado' in page
    assert form.redrawn().fields.items() >= change.items()
