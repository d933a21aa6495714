"""Texts that several people can edit."""

from uuid import uuid4

import pytest

from accounts.models import User
from characters.models import Character
from characters.services import create_character, edit_page, edit_sheet
from games.limits import POST_LENGTH
from games.models import Campaign, Speaker, Version
from games.services import seating
from operations.deletion.accounts import delete_account
from tests.factories import UserFactory
from tests.forms import submit


@pytest.fixture
def cogm(savage):
    member = savage.invite("codirectora")
    seating.set_role(seat=savage.gm.seat, member=member.seat, role="gm")
    member.seat.refresh_from_db()
    return member


def stored(character):
    return Character.objects.get(pk=character.pk)


def test_what_the_gm_wrote_on_a_co_gm_s_npc_stays(savage, cogm):
    npc = create_character(seat=cogm.seat, name="Posadero", npc=True, gear="Suyo")
    edit_page(seat=savage.gm.seat, character=npc, description="Calvo", notes="Miente", portrait=b"a face")
    delete_account(user=cogm.user)
    npc = stored(npc)
    assert (npc.speaker.description, npc.notes, npc.gear) == ("Calvo", "Miente", "")
    assert npc.speaker.portrait.file.read() == b"a face"


def test_their_notes_on_the_rows_of_a_sheet_go_too(savage):
    def save(member, *rows):
        edit_sheet(seat=member.seat, character=savage.irene, changes={"features": list(rows)})

    ours, theirs, gone = ({"id": str(uuid4()), "name": name} for name in ("Jefa", "Rica", "Coja"))
    save(savage.gm, ours | {"note": "Ajeno"})
    save(savage.ana, ours | {"note": "Ajeno"}, theirs | {"note": "SUYO"}, gone | {"note": "SUYO también"})
    save(savage.gm, ours | {"note": "Ajeno"}, theirs | {"note": "SUYO"})
    delete_account(user=savage.ana.user)
    assert [row["note"] for row in stored(savage.irene).sheet["features"]] == ["Ajeno", ""]
    assert not Version.objects.filter(text__contains="SUYO").exists()


@pytest.mark.parametrize(
    ("saves", "left"),
    [
        ([("ana", "SUYO")], ""),
        ([("gm", "Ajeno"), ("ana", "SUYO"), ("ana", "SUYO otra vez")], "Ajeno"),
        ([("ana", "SUYO"), ("gm", "Ajeno")], "Ajeno"),
        ([("ana", "SUYO"), ("gm", "SUYO\n\nAjeno")], "Ajeno"),
        ([("gm", "Uno"), ("ana", "Uno\nSUYO"), ("gm", "Uno\nSUYO\nDos"), ("ana", "SUYO al fin")], "Uno\nDos"),
        ([("gm", "Uno\nDos"), ("ana", "Dos")], "Dos"),
        ([("gm", "Uno"), ("ana", "Uno, y SUYO"), ("gm", "Uno, y SUYO\nDos")], "Uno\nDos"),
        ([("gm", "Secreto\nUno"), ("ana", "Uno\nSUYO")], "Uno"),
        ([("gm", "Uno"), ("ana", "SUYO"), ("gm", "Uno\nSUYO")], "Uno"),
        ([("gm", "Uno"), ("ana", "SUYO"), ("gm", "Dos"), ("ana", "Dos\nSUYO")], "Dos"),
        ([("gm", "Uno\n\nDos\n\nTres"), ("ana", "SUYO\n\nSUYO también")], "Uno\n\nDos\n\nTres"),
    ],
)
def test_their_lines_go_and_what_they_wrote_over_comes_back(savage, saves, left):
    for who, text in saves:
        seat = getattr(savage, who).seat
        edit_page(seat=seat, character=savage.irene, description=text, gear=text, notes=text)
        edit_sheet(seat=seat, character=savage.irene, changes={"edges": text})
    delete_account(user=savage.ana.user)
    irene = stored(savage.irene)
    assert [irene.speaker.description, irene.gear, irene.notes, irene.sheet["edges"]] == [left] * 4
    assert not Version.objects.filter(text__contains="SUYO").exists()


def test_what_one_cut_stays_cut_when_a_second_leaves(savage, cogm):
    for member, text in [(savage.gm, "Secreto\nUno"), (cogm, "Uno")]:
        edit_page(seat=member.seat, character=savage.irene, description=text)
    delete_account(user=cogm.user)
    edit_page(seat=savage.ana.seat, character=savage.irene, description="SUYO\nUno")
    delete_account(user=savage.ana.user)
    assert stored(savage.irene).speaker.description == "Uno"


def test_nothing_comes_back_that_would_overfill_a_sheet(savage):
    first, second = ("a" * (POST_LENGTH - 10), "b" * (POST_LENGTH - 10))
    for member, text in [(savage.gm, first), (savage.ana, "SUYO"), (savage.gm, f"SUYO\n{second}")]:
        edit_sheet(seat=member.seat, character=savage.irene, changes={"edges": text})
    delete_account(user=savage.ana.user)
    assert second in savage.gm.page(savage.irene.get_absolute_url())
    assert stored(savage.irene).sheet["edges"] == second


def test_their_words_go_from_a_character_that_was_handed_on(savage):
    edit_page(seat=savage.ana.seat, character=savage.irene, notes="De Ana")
    edit_page(seat=savage.gm.seat, character=savage.irene, player=savage.bruno.seat)
    edit_page(seat=savage.bruno.seat, character=savage.irene, gear="De Bruno")
    delete_account(user=savage.ana.user)
    assert (stored(savage.irene).notes, stored(savage.irene).gear) == ("", "De Bruno")


def test_a_secret_written_over_before_a_hand_over_does_not_come_back(savage, cogm):
    edit_page(seat=savage.ana.seat, character=savage.irene, notes="Soy la traidora", gear="Cuerda")
    edit_page(seat=cogm.seat, character=savage.irene, notes="Empieza de cero", player=savage.bruno.seat)
    delete_account(user=cogm.user)
    assert "traidora" not in savage.bruno.page(savage.irene.get_absolute_url())
    assert stored(savage.irene).gear == "Cuerda"
    delete_account(user=savage.ana.user)
    assert stored(savage.irene).gear == ""


def test_a_front_page_goes_back_to_the_other_gm_s(savage, cogm):
    submit(savage.gm, f"{savage.url}settings/", front_page="Llueve")
    submit(cogm, f"{savage.url}settings/", front_page="Nieva")
    submit(savage.gm, f"{savage.url}settings/", name="Otro nombre")
    delete_account(user=cogm.user)
    assert Campaign.objects.get().front_page == "Llueve"


def test_the_front_page_that_a_campaign_was_made_with_is_its_maker_s(db):
    seat = seating.create_campaign(user=UserFactory(), name="Mía", system="v5", front_page="Llueve")
    seating.join(user=UserFactory(), invitation=seat.campaign.invitations.get())
    delete_account(user=seat.user, hand_over=True)
    assert Campaign.objects.get().front_page == ""


def test_a_text_of_unknown_author_goes_if_nobody_else_had_a_seat(db):
    seat = seating.create_campaign(user=UserFactory(), name="Mía", system="v5")
    Campaign.objects.update(front_page="De antes")
    delete_account(user=seat.user)
    assert Campaign.objects.get().front_page == ""


def test_of_the_first_release_s_texts_only_a_player_s_own_character_s_go(first_release):
    Speaker.objects.update(description="De antes")
    pages = set(Campaign.objects.values_list("front_page"))
    anas = set(Speaker.objects.filter(player__user__username="ana"))
    npc = Character.objects.filter(speaker__kind="npc").first()
    edit_page(seat=npc.speaker.campaign.seats.get(role="gm"), character=npc, description="De ahora")
    for username in ("ana", "directora"):
        delete_account(user=User.objects.get(username=username), hand_over=True)
    assert set(Speaker.objects.exclude(description="De antes")) == anas != set()
    assert set(Campaign.objects.values_list("front_page")) == pages
