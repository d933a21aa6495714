"""A page can be open while its reader's rights change. The services check again, under the lock."""

import pytest

from characters.services import create_character, edit_page, edit_sheet
from games.errors import Refusal
from games.models import Campaign, Post, Seat
from games.services import seating


def test_a_move_from_a_seat_that_was_closed_or_demoted_is_refused(forum):
    seating.set_role(seat=forum.gm.seat, member=forum.ana.seat, role=Seat.Role.SPECTATOR)
    seating.close_seat(seat=forum.gm.seat, member=forum.bruno.seat)
    for member in (forum.ana, forum.bruno):
        with pytest.raises(Refusal, match="acaba de cambiar"):
            member.do("free", reason="Tarde", expression="d6")
    assert not Post.objects.exists()


def test_a_spectator_loses_their_characters_and_makes_none(forum):
    seating.set_role(seat=forum.gm.seat, member=forum.ana.seat, role=Seat.Role.SPECTATOR)
    seat = forum.ana.reader.seat
    assert not seat.speakers.exists()
    with pytest.raises(Refusal):
        create_character(seat=seat, name="Colada")


def test_a_player_makes_no_npc(forum):
    with pytest.raises(Refusal):
        create_character(seat=forum.ana.seat, name="Aliado", npc=True)


def test_a_character_that_was_handed_over_is_no_longer_edited_by_its_old_player(savage):
    edit_page(seat=savage.gm.seat, character=savage.irene, player=savage.bruno.seat)
    with pytest.raises(Refusal, match="no es tuyo"):
        edit_page(seat=savage.ana.seat, character=savage.irene, notes="Mía")
    with pytest.raises(Refusal, match="no es tuyo"):
        edit_sheet(seat=savage.ana.seat, character=savage.irene, changes={"pace": 9})


def test_a_character_is_not_handed_to_someone_who_has_left(forum):
    seating.close_seat(seat=forum.gm.seat, member=forum.bruno.seat)
    with pytest.raises(Refusal):
        edit_page(seat=forum.gm.seat, character=forum.irene, player=forum.bruno.seat)


def test_an_invitation_revoked_while_its_page_was_open_seats_nobody(forum):
    invitation = forum.campaign.invitations.get()
    seating.close_seat(seat=forum.gm.seat, member=forum.bruno.seat)
    with pytest.raises(Refusal):
        seating.join(user=forum.bruno.user, invitation=invitation)


def test_an_edit_sent_after_the_campaign_was_paused_is_refused_and_handed_back(forum):
    post = forum.ana.write("Antes")
    Campaign.objects.update(status=Campaign.Status.PAUSED)
    page = forum.ana.client.post(f"{post.get_absolute_url()}edit/", {"story": "Después"}).text
    assert "en pausa" in page
    assert "Después" in page
    assert Post.objects.get().story == "Antes"


def test_a_prompt_that_follows_from_state_is_not_dismissed(savage):
    savage.gm.do("swade.adjust", speaker=savage.irene, incapacitated=True, owes_vigor=True)
    with pytest.raises(Refusal):
        savage.gm.do("dismiss", prompt=savage.ana.awaited("swade.vigor")[0])
