"""Ways round the audience rule and the GM's say that must stay shut."""

import pytest

from characters.services import create_character
from games.errors import Refusal
from games.services import casting
from tests.factories import FighterSheet


def test_what_a_blind_roll_cost_does_not_lead_to_its_verdict(vampire):
    blind = vampire.ana.do("v5.pool", reason="x", pool=3, difficulty=1, surge=True, visibility="blind")
    rouse = blind.follow_ups.get(kind="v5.rouse")
    assert "do/appeal" not in vampire.ana.page(rouse.get_absolute_url())
    for move in ("appeal", "v5.willpower"):
        assert vampire.ana.client.get(vampire.move_url(move), {"roll": rouse.seq}).status_code == 404


def test_a_session_cannot_be_undone_in_front_of_the_players(savage):
    savage.npc("Acechador", scenes=[], sheet=FighterSheet())
    with pytest.raises(Refusal):
        savage.gm.do("void", roll=savage.gm.do("swade.session"), reason="x")


def test_what_an_npc_paid_in_private_is_refunded_in_private(vampire, dice):
    dice(*[7] * 5, 1)
    roll = vampire.gm.do("v5.pool", speaker=vampire.villain, reason="x", pool=3, surge=True)
    assert vampire.state(vampire.villain)["hunger"] == 2
    void = vampire.gm.do("void", roll=roll, reason="x")
    assert vampire.state(vampire.villain)["hunger"] == 1
    assert [entry.data["effects"] for entry in vampire.ana.reader.entries().filter(post=void.post)] == [[]]


def test_a_second_character_is_no_way_back_into_a_scene(forum):
    forum.gm.write("antes")
    casting.save_scene(seat=forum.gm.seat, scene=forum.scene, cast=[forum.irene.speaker])
    forum.gm.write("A sus espaldas")
    for member in (forum.ana, forum.bruno):
        create_character(seat=member.seat, name=f"Otro de {member.user}")
    assert "A sus espaldas" not in forum.bruno.page()
    assert f"Otro de {forum.ana.user}" in forum.ana.page()


def test_voiding_on_a_players_appeal_does_not_show_them_the_npcs_refund(vampire, dice):
    dice(*[7] * 6, 2)
    roll = vampire.gm.do("v5.pool", speaker=vampire.villain, reason="Salto", pool=4, surge=True)
    vampire.ana.do("appeal", roll=roll, reason="No llega")
    vampire.gm.answer("appeal", "void", reason="Cierto")
    assert vampire.state(vampire.villain) == {"hunger": 1}
    assert not vampire.ana.reader.entries().filter(changes__speaker=vampire.villain.pk).exists()


def test_a_whispered_call_for_frenzy_is_answered_in_a_whisper(vampire):
    vampire.gm.do("v5.provoke", speaker=vampire.irene, reason="Fuego en el sótano", audience="gm")
    assert "Fuego en el sótano · dificultad 3" in vampire.ana.page("/")
    vampire.ana.answer("v5.provoked", "v5.frenzy")
    assert not vampire.bruno.reader.posts().exists()
