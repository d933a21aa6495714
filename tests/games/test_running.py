"""Campaigns, invitations, seats and scenes, from their pages."""

from django.test import Client

from games.models import Campaign, Invitation, Seat
from tests.factories import UserFactory
from tests.forms import submit
from tests.party import client_of
from tests.scene.reading import soup, text


def test_two_campaigns_of_one_name_get_their_own_lasting_links(db):
    client = client_of(UserFactory())
    first, second = (submit(client, "/campaigns/new/", name="¡El Ñu!", system="v5")["Location"] for _ in range(2))
    assert first == "/c/el-nu/" != second
    renamed = submit(client, f"{first}settings/", name="Otro nombre")
    assert renamed["Location"] == first
    assert Campaign.objects.get(slug="el-nu").name == "Otro nombre"


def test_an_invitation_seats_whoever_follows_it_once_until_it_is_revoked(forum):
    link = Invitation.objects.get().get_absolute_url()
    marta, late = UserFactory(), UserFactory()
    assert client_of(marta).get(link).status_code == 200
    assert not marta.seats.exists()
    for _ in range(2):
        client_of(marta).post(link)
    assert marta.seats.get().role == Seat.Role.PLAYER
    submit(forum.gm, f"{forum.url}members/", "invitations/player", revoke="")
    assert client_of(late).post(link).status_code == 404


def test_there_is_no_invitation_to_be_a_gm(forum):
    assert forum.gm.client.post(f"{forum.url}invitations/gm/").status_code == 404


def test_a_removed_player_loses_access_at_once_and_cannot_walk_back_in(forum):
    link, post = Invitation.objects.get().get_absolute_url(), forum.bruno.write("adiós")
    stamp = forum.bruno.reader.seat.stamp
    forum.gm.client.post(f"{forum.url}members/{forum.bruno.seat.id}/remove/")
    for url in (forum.url, post.get_absolute_url(), link, f"{forum.scene.get_absolute_url()}live/?stamp={stamp}"):
        assert forum.bruno.client.get(url).status_code == 404
    assert forum.campaign.speakers.get(name="Tomás").player is None
    assert "adiós" in forum.ana.page()


def test_a_player_can_leave_but_not_remove_another(forum):
    assert forum.ana.client.post(f"{forum.url}members/{forum.bruno.seat.id}/remove/").status_code == 404
    forum.ana.client.post(f"{forum.url}members/{forum.ana.seat.id}/remove/")
    assert forum.ana.client.get(forum.url).status_code == 404


def test_the_last_gm_cannot_step_down(forum):
    own = f"{forum.url}members/{forum.gm.seat.id}/"
    assert forum.gm.client.post(f"{own}role/", {"role": "player", "base": '{"role": ["gm"]}'}).status_code == 409
    assert forum.gm.client.post(f"{own}remove/").status_code == 409
    submit(forum.gm, f"{forum.url}members/", f"{forum.ana.seat.id}/role/", role="gm")
    assert forum.gm.client.post(f"{own}remove/").status_code == 302


def test_scenes_are_cast_ordered_and_closed(forum):
    def titles():
        return [scene.title for scene in forum.gm.client.get(forum.url).context["scenes"] if not scene.off_topic]

    url = submit(forum.gm, f"{forum.url}scenes/new/", title="La cripta", cast=[forum.irene])["Location"]
    assert forum.bruno.client.get(url).status_code == 404
    submit(forum.gm, forum.url, f"{url}order/", up="")
    assert titles() == ["La cripta", forum.scene.title]
    submit(forum.gm, f"{url}edit/", closed=True)
    assert titles() == [forum.scene.title, "La cripta"]
    assert 'id="composer"' not in forum.ana.page(url)


def test_an_invitation_names_its_campaign_before_signing_in_and_seats_nobody(forum):
    link = forum.campaign.invitations.get().get_absolute_url()
    seats = forum.campaign.seats.count()
    page = Client().post(link).text
    assert forum.campaign.name in page
    assert f"/accounts/signup/?next={link}" in page
    assert forum.campaign.seats.count() == seats


def test_the_front_page_starts_the_game_but_does_not_resume_a_paused_one(forum):
    assert "empezar a jugar" in forum.gm.page(forum.url)
    assert forum.ana.client.post(f"{forum.url}start/").status_code == 404
    submit(forum.gm, forum.url, "start/")
    assert Campaign.objects.get().status == "playing"
    assert "empezar a jugar" not in forum.gm.page(forum.url)
    Campaign.objects.update(status="paused")
    forum.gm.client.post(f"{forum.url}start/")
    assert Campaign.objects.get().status == "paused"


def test_the_only_gm_is_not_offered_to_leave(forum):
    leave = f"{forum.gm.seat.id}/remove/"
    assert leave not in forum.gm.page(f"{forum.url}members/")
    Seat.objects.filter(pk=forum.ana.seat.pk).update(role="gm")
    assert leave in forum.gm.page(f"{forum.url}members/")


def test_search_finds_the_characters_that_the_reader_has_met(forum):
    forum.npc("Orlando", scenes=[])
    found = forum.ana.page(f"{forum.url}search/?q=OR")
    assert "<mark>Or</mark>duña" in found
    assert "lando" not in found


def test_ones_own_last_roll_invites_its_story(forum):
    forum.ana.do("free", reason="Suerte", expression="d6")
    assert [text(each) for each in soup(forum.ana).select(".post > .mark")] == ["Añadir narración"]
    assert "Añadir narración" not in forum.bruno.page()
