from datetime import timedelta
from functools import partial

import pytest
import time_machine
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.errors import Refusal
from games.models import Campaign, Seat, SeatRequest
from games.services import recruiting, seating
from games.services.images import store_image
from games.views import tables
from notifications.mail.news import news_for
from notifications.models import Device
from notifications.push import notices
from operations.deletion.accounts import delete_account
from operations.deletion.campaigns import delete_campaign
from tests.factories import PASSWORD, UserFactory
from tests.forms import open_form, submit
from tests.ledger.test_once import at_once
from tests.pages import words
from tests.party import Party, client_of


def list_it(party, **fields):
    Campaign.objects.filter(pk=party.campaign.pk).update(listed=True, **fields)
    return f"/tables/{party.campaign.slug}/"


def apply(party, user=None):
    client = client_of(user or UserFactory())
    assert submit(client, list_it(party), "/tables/", text="Juego a diario").status_code == 302
    return client


def decline(party):
    return party.gm.client.post(f"{party.url}requests/{SeatRequest.objects.last().id}/decline/")


def read(client, url="/"):
    return words(client.get(url).text)


def another_table(name):
    campaign = seating.create_campaign(user=UserFactory(), name=name, system="v5").campaign
    Campaign.objects.filter(pk=campaign.pk).update(listed=True)
    return campaign


def test_a_listed_campaign_shows_its_pitch_game_pace_and_free_seats(forum, client):
    Campaign.objects.update(front_page="Polvo y **plomo** ||secreto||", pace_days=2)
    assert "Ninguna mesa" in read(client, "/tables/")
    submit(forum.gm, f"{forum.url}openness/", listed=True, players_wanted=5)
    card = "Savage Worlds Partida swade Polvo y plomo ▒▒▒ 3 plazas libres 2 días para responder"
    assert card in read(client, "/tables/")
    assert client.get(forum.url).status_code == 302


@pytest.mark.parametrize("change", [{"status": "playing"}, {"players_wanted": 2}])
def test_a_table_that_has_begun_or_is_full_leaves_the_list(forum, client, change):
    list_it(forum, **change)
    assert "Partida swade" not in read(client, "/tables/")


def test_the_list_comes_in_pages(db, client, monkeypatch):
    monkeypatch.setattr(tables, "PER_PAGE", 1)
    another_table("Vieja"), another_table("Nueva")
    assert 'href="?page=2"' in client.get("/tables/").text
    assert ["Vieja" in read(client, f"/tables/?page={page}") for page in ("x", 1, 2)] == [False, False, True]


def test_the_operator_can_switch_the_list_off(forum, client, settings):
    url = list_it(forum)
    settings.TABLE_LIST = False
    assert [client.get(each).status_code for each in ("/tables/", url)] == [404, 404]
    assert "/tables/" not in client.get("/").text + forum.gm.page("/") + forum.gm.page(forum.url)


def test_a_visitors_words_wait_for_their_account_and_are_not_stored_until_they_send_them(forum, client):
    url, text = list_it(forum), "¡Hola; «mesa»! 🎲"
    sign_up = submit(client, url, "/tables/", text=text)["Location"]
    assert "sessionid" not in client.cookies
    assert submit(client, sign_up, "signup", username="nuria", password1=PASSWORD)["Location"] == url
    assert not SeatRequest.objects.exists()
    submit(client, url, "/tables/")
    assert SeatRequest.objects.get().text == text


@pytest.mark.parametrize(
    ("change", "status", "said"),
    [({"players_wanted": 2}, 200, "Esta mesa está completa"), ({"status": "playing"}, 404, "ya no busca jugadores")],
)
def test_a_table_that_fills_or_begins_while_a_visitor_writes_says_so(forum, client, change, status, said):
    stale = open_form(client, list_it(forum), "/tables/")
    assert "/tables/partida-swade/" in forum.gm.page(forum.url)
    Campaign.objects.update(**change)
    response = stale.send(text="Juego a diario")
    assert response.status_code == status
    assert said in response.text
    assert "Juego a diario" in response.text
    assert "/tables/partida-swade/" not in forum.gm.page(forum.url)


def test_an_accepted_applicant_has_a_seat_and_is_told(forum):
    applicant = apply(forum)
    assert "Juego a diario" in read(forum.gm.client)
    submit(forum.gm, forum.url, "/accept/")
    assert "te ha dado una plaza" in read(applicant)
    assert submit(applicant, "/", "/dismiss/")["Location"] == forum.url
    assert "Crear mi personaje" in read(applicant, forum.url)
    assert "te ha dado una plaza" not in read(applicant)


def test_a_declined_applicant_is_told_and_waits_a_month(forum):
    user = UserFactory()
    applicant = apply(forum, user)
    decline(forum)
    assert "no te ha dado plaza" in read(applicant)
    refused = applicant.post(list_it(forum), {"text": "Por favor"}).text
    assert "Podrás volver a pedirla" in refused
    assert "Por favor" in refused
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert "no te ha dado plaza" not in read(apply(forum, user))


def test_a_page_drawn_before_a_request_was_withdrawn_gives_no_seat(forum):
    applicant = apply(forum)
    stale = open_form(forum.gm, "/", "/accept/")
    submit(applicant, "/", "/withdraw/")
    stale.send()
    assert "No se ha hecho nada" in read(forum.gm.client)
    assert applicant.get(forum.url).status_code == 404
    assert SeatRequest.objects.get().text == ""


def test_withdrawing_too_late_leaves_the_answer_in_the_news(forum):
    applicant = apply(forum)
    stale = open_form(applicant, "/", "/withdraw/")
    submit(forum.gm, "/", "/accept/")
    stale.send()
    assert "te ha dado una plaza" in read(applicant)


def test_only_a_gm_answers_and_only_its_author_withdraws(forum):
    apply(forum)
    path = f"requests/{SeatRequest.objects.get().id}/"
    assert forum.ana.client.post(f"{forum.url}{path}accept/").status_code == 404
    assert forum.gm.client.post(f"/{path}withdraw/").status_code == 404
    assert SeatRequest.objects.get().is_pending


def test_two_gms_at_once_cannot_give_the_last_seat_twice(transactional_db):
    party = Party("swade")
    seating.set_role(seat=party.gm.seat, member=party.ana.seat, role=Seat.Role.GM)
    list_it(party, players_wanted=2)
    apply(party), apply(party)
    urls = [f"{party.url}requests/{each.id}/accept/" for each in SeatRequest.objects.all()]
    at_once(*[partial(gm.client.post, url) for gm, url in zip((party.gm, party.ana), urls, strict=True)])
    assert sorted(SeatRequest.objects.values_list("status", flat=True)) == ["accepted", "pending"]
    assert "Esta mesa está completa" in read(Client(), list_it(party))


def test_the_gm_is_told_when_a_removed_member_asks_again(forum):
    seating.close_seat(seat=forum.gm.seat, member=forum.ana.seat)
    apply(forum, forum.ana.user)
    assert "Tuvo plaza aquí hasta" in read(forum.gm.client)


def test_joining_by_invitation_ends_the_request(forum):
    submit(apply(forum), forum.campaign.invitations.get().get_absolute_url())
    assert not SeatRequest.objects.exists()


def watch(party):
    applicant = apply(party)
    submit(applicant, seating.renew_invitation(campaign=party.campaign, role="spectator").get_absolute_url())
    return party.campaign.seats.get(role="spectator")


def test_someone_who_comes_to_watch_is_still_answered(forum):
    seat = watch(forum)
    assert "Juego a diario" in read(forum.gm.client)
    assert "Tienes plaza" not in read(client_of(seat.user), list_it(forum))
    forum.gm.client.post(f"{forum.url}requests/{SeatRequest.objects.get().id}/accept/")
    assert list(seat.user.seats.values_list("id", "role")) == [(seat.id, "player")]


def test_making_a_player_of_them_ends_the_request(forum):
    seating.set_role(seat=forum.gm.seat, member=watch(forum), role="player")
    assert not SeatRequest.objects.exists()


def test_joining_by_invitation_takes_an_earlier_no_out_of_the_news(forum):
    applicant = apply(forum)
    decline(forum)
    submit(applicant, forum.campaign.invitations.get().get_absolute_url())
    assert "no te ha dado plaza" not in read(applicant)


@pytest.mark.parametrize(
    ("limit", "said"), [("MOST_PENDING_OF_A_USER", "esperando respuesta"), ("MOST_A_DAY", "muchas plazas")]
)
def test_one_user_can_ask_only_so_much(db, monkeypatch, limit, said):
    monkeypatch.setattr(recruiting, limit, 1)
    user = UserFactory()
    recruiting.ask(user=user, campaign=another_table("Una"), text="x")
    with pytest.raises(Refusal, match=said):
        recruiting.ask(user=user, campaign=another_table("Otra"), text="x")


def test_mail_and_push_tell_the_gm_once_and_then_the_applicant(forum):
    user = UserFactory(username="nuria")
    apply(forum, user)
    gm = forum.gm.reader.seat
    device = Device.objects.create(user=gm.user)
    pushed, mailed = notices.about(gm, device), news_for(gm, digest=False)
    assert (pushed.message.body, mailed.is_fresh) == ("nuria pide una plaza", True)
    pushed.told.save(), mailed.mailed.save()
    assert notices.about(gm, device).message is None
    assert not news_for(forum.gm.reader.seat, digest=False).is_fresh
    assert not news_for(forum.ana.reader.seat, digest=False).is_fresh
    submit(forum.gm, "/", "/accept/")
    assert [each.text for each in news_for(user.seats.get(), digest=False).tidings] == [
        "El director te ha dado una plaza"
    ]


def test_a_pitchs_pictures_are_for_the_listing_and_the_invitation_and_no_others_are(forum, client):
    cover, shown, secret = (store_image(seat=forum.gm.seat, content=bytes([n])) for n in range(3))
    Campaign.objects.update(cover=cover, front_page=f"Polvo ![]({shown.get_absolute_url()})")
    invitation = forum.campaign.invitations.get().get_absolute_url()

    def statuses(prefix):
        return [client.head(f"{prefix}i/{image.id}/").status_code for image in (cover, shown, secret)]

    page = client.get(invitation).text
    assert all(f'src="{invitation}i/{image.id}/"' in page for image in (cover, shown))
    assert (statuses(invitation), statuses("/")) == ([200, 200, 404], [302, 302, 302])
    seating.revoke_invitation(campaign=forum.campaign, role="player")
    list_it(forum)
    assert (statuses(invitation), statuses("/")) == ([404, 404, 404], [200, 200, 302])


def test_taking_a_campaign_down_tells_those_who_had_asked(forum):
    applicant = apply(forum)
    call_command("take_down", forum.campaign.slug)
    Campaign.objects.update(name="Ahora secreta")
    assert "Partida swade ya no busca jugadores" in read(applicant)


def test_a_request_goes_with_its_account_or_its_campaign(transactional_db):
    party = Party("swade")
    apply(party, UserFactory(username="nuria")), apply(party)
    delete_account(user=User.objects.get(username="nuria"))
    assert SeatRequest.objects.count() == 1
    delete_campaign(campaign=party.campaign)
    assert not SeatRequest.objects.exists()
