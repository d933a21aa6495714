from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from characters.services import edit_sheet
from games.locking import locked
from games.services.posting import edit_post, erase_post
from tests.factories import FighterSheet
from tests.review.pages import history, listed, spreadsheet


@pytest.fixture
def clock(monkeypatch):
    return lambda moment: monkeypatch.setattr(timezone, "now", lambda: moment)


def test_each_filter(forum, roll):
    gm, ana = forum.gm, forum.ana
    climb = roll(ana, 5, 2, reason="Trepar al balcón")
    sneak = roll(forum.bruno, 2, 3, reason="Sigilo", visibility="private")
    free = gm.do("free", reason="Balcon", expression="d6", speaker=forum.irene, audience="gm")
    assert listed(gm, kind="rolls") == [free, sneak, climb]
    assert listed(gm, kind="rolls", player=ana.seat.id) == [climb]
    assert listed(gm, kind="rolls", character=forum.irene.pk) == [free, climb]
    assert listed(gm, scene=forum.scene.slug) == [free, sneak, climb]
    assert listed(gm, scene=forum.campaign.scenes.get(off_topic=True).slug) == []
    assert listed(gm, kind="free") == [free]
    assert listed(gm, outcome="failure") == [sneak]
    assert listed(gm, words="BALCÓN") == [free, climb]
    assert listed(gm, words="balcon trep") == [climb]
    assert listed(gm, words="%") == []
    for visibility, expected in {"open": [climb], "private": [sneak], "whispered": [free], "revealed": []}.items():
        assert listed(gm, kind="rolls", visibility=visibility) == expected
    gm.do("reveal", roll=sneak)
    assert listed(gm, visibility="revealed") == [sneak]


def test_rerolls_corrections_voided_rolls_and_changes_can_be_listed(savage, roll, dice):
    gm = savage.gm
    gm.do("swade.session")
    first, other = roll(savage.ana, 2, 3), roll(savage.bruno, 2, 3)
    dice(5, 1)
    reroll = savage.ana.do("swade.reroll", roll=first)
    correction = gm.do("correct", roll=first, modifier=1)
    gm.do("void", roll=other, reason="No")
    assert [listed(gm, kind=kind) for kind in ("rerolls", "corrections", "voided")] == [[reroll], [correction], [other]]
    assert listed(gm, kind="changes", character=savage.irene.pk)[0] == reroll
    assert reroll not in listed(gm, kind="changes", character=savage.tomas.pk)


def test_days_are_the_reader_s_own(forum, roll, clock):
    clock(datetime(2020, 3, 1, 23, 30, tzinfo=UTC))
    late = roll(forum.ana, 5, 2)
    assert listed(forum.gm, since="2020-03-02", until="2020-03-02") == [late]
    assert listed(forum.gm, until="2020-03-01") == []
    assert listed(forum.gm, since="0001-01-01", until="9999-12-31", kind="rolls") == [late]
    assert spreadsheet(forum.gm)[0]["Fecha"] == "2020-03-02 00:30:00"


@pytest.mark.parametrize("bad", [{"since": "ayer"}, {"character": "x"}, {"words": "a" * 201}, {"kind": "v5.pool"}])
def test_a_filter_that_cannot_be_read_says_so_and_matches_nothing(forum, bad):
    context = history(forum.gm, **bad).context
    assert (list(context["form"].errors), context["rows"]) == (list(bad), [])


def test_pages_keep_their_filters_and_cost_no_query_a_row(forum, roll, monkeypatch):
    def queries(size):
        monkeypatch.setattr("rolls.views.review.PAGE_SIZE", size)
        with CaptureQueriesContext(connection) as made:
            history(forum.gm, kind="rolls")
        return len(made)

    rolls = [roll(forum.ana, 5, 2) for _ in range(3)]
    queries(3)
    assert queries(3) == queries(2)
    assert f"?kind=rolls&amp;before={rolls[1].seq}" in history(forum.gm, kind="rolls").text
    assert listed(forum.gm, kind="rolls", before=rolls[1].seq) == rolls[:1]


def test_a_second_try_is_flagged_only_soon_after_a_failure_that_stands(savage, roll, clock):
    ana, gm = savage.ana, savage.gm
    gm.do("void", roll=roll(ana, 2, 3, trait="athletics"), reason="No")
    gm.do("correct", roll=roll(ana, 2, 3, trait="athletics"), modifier=2)
    roll(ana, 2, 3, trait="athletics")
    roll(ana, 5, 3, trait="notice")
    roll(savage.bruno, 5, 3, trait="athletics")
    again = roll(ana, 5, 3, trait="athletics")
    clock(timezone.now() + timedelta(minutes=61))
    roll(ana, 5, 3, trait="athletics")
    assert listed(gm, flag="again") == [again]


def test_the_other_flags_are_for_the_gm_alone(savage, roll, clock):
    ana, gm = savage.ana, savage.gm
    plain = roll(ana, 5, 2, trait="athletics")
    typed = roll(ana, 5, 2, trait="athletics", die="d12")
    proxy = roll(gm, 5, 2, trait="athletics", speaker=savage.irene)
    edited = roll(ana, 5, 2, trait="athletics")
    for post, story in [(plain.post, "Sube"), (edited.post, "Sube"), (edited.post, "Vuela")]:
        edit_post(seat=ana.seat, post=post, story=story, notes="")
    edit_sheet(seat=ana.seat, character=savage.irene, changes={"traits": FighterSheet.traits | {"vigor": "d8"}})
    raised = roll(ana, 5, 2, trait="athletics")
    clock(timezone.now() + timedelta(hours=25))
    roll(ana, 5, 2, trait="athletics")
    flagged = {"raised": raised, "edited": edited, "proxy": proxy, "typed": typed}
    assert {flag: listed(gm, flag=flag) for flag in flagged} == {flag: [entry] for flag, entry in flagged.items()}
    assert listed(gm, flag="any") == list(flagged.values())
    assert "⚑" in gm.page(typed.get_absolute_url())
    assert listed(ana, flag="any") == listed(ana)
    assert "⚑" not in history(ana).text + ana.page(typed.get_absolute_url())


def test_the_spreadsheet_opens_in_a_spanish_excel(forum, roll, monkeypatch):
    monkeypatch.setattr("rolls.review.spreadsheet.BATCH", 2)
    entry = roll(forum.ana, 6, 1, 2, reason='Añagaza; "doble"')
    void = forum.gm.do("void", roll=entry, reason="No")
    text = forum.gm.page(f"{forum.url}history.csv")
    assert text.startswith('\ufeff"')
    assert text.count("\r\n") == void.seq + 1
    [row] = spreadsheet(forum.gm, kind="rolls")
    assert (row["Motivo"], row["Personaje"], row["Resguardo"]) == (entry.reason, "Irene", entry.receipt)
    assert "d6(6+1)" in row["Dados"]
    assert str(void.seq) in row["Estado"]


def test_typed_text_never_becomes_a_formula(forum):
    reasons = ["=1+1", "+A1", "-A1", "@SUM(A1)", "＝1"]
    for reason in reasons:
        forum.gm.do("free", reason=reason, expression="d6", speaker=forum.npc(reason))
    rows = spreadsheet(forum.gm, kind="rolls")[::-1]
    assert [row["Motivo"] for row in rows] == [row["Personaje"] for row in rows] == [f"'{each}" for each in reasons]


def test_filling_in_a_sheet_and_answering_a_request_raise_no_flag(savage, roll, dice):
    edit_sheet(seat=savage.ana.seat, character=savage.irene, changes={"traits": FighterSheet.traits | {"vigor": "d8"}})
    roll(savage.ana, 2, 2, trait="notice", die="d6")
    savage.gm.do("swade.request", reason="Otra vez", asked=[savage.irene], trait="notice")
    dice(2, 2)
    savage.ana.answer("request", "swade.trait")
    assert listed(savage.gm, flag="any") == []


def test_the_spreadsheet_refuses_a_filter_that_it_cannot_read(forum):
    response = forum.ana.client.get(f"{forum.url}history.csv?player=ana")
    assert response.status_code == 400
    assert "Jugador: " in response.text


def test_a_corrected_roll_is_its_roller_s_and_is_listed_once_as_it_stands(savage, roll):
    gm, ana = savage.gm, savage.ana
    first = roll(ana, 2, 3, trait="notice")
    gm.do("correct", roll=first, modifier=-1)
    last = gm.do("correct", roll=first, modifier=2)
    for reader in (gm, ana):
        assert listed(reader, player=ana.seat.id, kind="rolls") == [last]
        assert listed(reader, player=ana.seat.id, outcome="success") == [last]
        assert listed(reader, outcome="failure") == listed(reader, player=gm.seat.id, kind="rolls") == []
    assert {first, last} <= set(listed(gm, player=ana.seat.id))
    assert [row["Jugador"] for row in spreadsheet(gm, kind="rolls")] == [ana.user.username]
    [row] = history(gm, kind="rolls").context["rows"]
    assert f"{ana.user.username} · corregida por {gm.user.username}" in " ".join(row.split())


def test_a_correction_has_the_flags_of_its_roll_and_none_of_its_own(savage, roll):
    gm = savage.gm
    proxy = gm.do("correct", roll=roll(gm, 5, 2, trait="notice", speaker=savage.irene), modifier=1)
    plain = roll(savage.ana, 5, 2, trait="athletics")
    edit_sheet(seat=savage.ana.seat, character=savage.irene, changes={"traits": FighterSheet.traits | {"vigor": "d8"}})
    gm.do("correct", roll=plain, modifier=1)
    assert listed(gm, flag="any") == listed(gm, flag="proxy") == [proxy]
    assert [bool(row["Avisos"]) for row in spreadsheet(gm, kind="rolls")] == [False, True]
    assert [row["Avisos"] for row in spreadsheet(savage.ana, kind="rolls")] == ["", ""]


def test_a_second_try_is_flagged_once_the_gm_makes_the_first_a_failure(savage, roll, clock):
    first, again = roll(savage.ana, 4, 2, trait="notice"), roll(savage.ana, 5, 2, trait="notice")
    clock(timezone.now() + timedelta(hours=5))
    savage.gm.do("correct", roll=first, target=6)
    roll(savage.ana, 5, 2, trait="notice")
    assert listed(savage.gm, flag="again") == [again]


def facts(row):
    return list(row.values())[12:17]


def slash(party, dice, **fields):
    dice(2, 3)
    sword = party.irene.sheet["weapons"][0]["id"]
    return party.ana.do("swade.attack", reason="Tajo", weapon=sword, target=party.villain, wild=True, **fields)


def test_the_spreadsheet_ends_with_what_a_roll_was_made_with_and_against(savage, roll, dice):
    slash(savage, dice)
    roll(savage.ana, 5, 2, trait="notice", target=6)
    savage.ana.do("free", reason="Azar", expression="2d6")
    rows = spreadsheet(savage.bruno, kind="rolls")[::-1]
    assert list(rows[0])[11:] == ["Resguardo", "Rasgo", "Arma", "Objetivo", "Reserva", "Dificultad", "Avisos"]
    assert [facts(row) for row in rows] == [
        ["Pelear", "Espada", "Orduña", "d8", "6"],
        ["Notar", "", "", "d6", "6"],
        ["", "", "", "2d6", ""],
    ]


def test_a_vampire_s_pools_are_found_by_any_of_their_traits(vampire):
    ana = vampire.ana
    brawl = ana.do("v5.pool", reason="a", pool="Fuerza + Pelea + 1", difficulty=3)
    melee = ana.do("v5.pool", reason="b", pool="Fuerza + Pelea con Armas")
    found = {"pelea": [brawl], "Brawl": [brawl], "pel": [melee, brawl], "fuerza + armas": [melee], "nada": []}
    assert {name: listed(ana, trait=name) for name in found} == found
    assert facts(spreadsheet(ana, trait="pelea")[0]) == ["Fuerza + Pelea", "", "", "5", "3"]
    ana.do("v5.attack", reason="c", targets=[vampire.villain], weapon="fists")
    [row] = spreadsheet(ana, trait="puños")
    assert facts(row)[:4] == ["Fuerza + Pelea", "Puños", "Orduña", "4"]


def test_a_weapon_is_found_only_in_rolls_that_the_reader_sees_and_until_they_are_erased(savage, roll, dice):
    notice, attack = roll(savage.ana, 5, 2, trait="notice"), slash(savage, dice, visibility="private")
    assert listed(savage.ana, trait="ESPÁDA") == listed(savage.gm, trait="pelear") == [attack]
    assert listed(savage.bruno, trait="notar") == [notice]
    assert listed(savage.bruno, trait="espada") == listed(savage.gm, trait="subfusil") == []
    assert listed(savage.gm, trait="tajo") == listed(savage.gm, trait="%") == []
    assert "Espada" not in history(savage.bruno, kind="rolls").text
    with locked(savage.gm.seat) as seat:
        erase_post(seat=seat, post=attack.post)
    assert listed(savage.gm, trait="espada") == []
    assert facts(spreadsheet(savage.gm, trait="pelear")[0])[:3] == ["Pelear", "", "…"]


def test_a_search_by_weapon_is_paged_like_any_other(savage, dice, monkeypatch):
    monkeypatch.setattr("rolls.review.traits.BATCH", 2)
    monkeypatch.setattr("rolls.views.review.PAGE_SIZE", 3)
    attacks = [slash(savage, dice) for _attack in range(5)][::-1]
    assert listed(savage.ana, trait="espada + pelear") == attacks[:3]
    assert listed(savage.ana, trait="espada", before=attacks[2].seq) == attacks[3:]
    assert len(spreadsheet(savage.ana, trait="espada")) == 5
    assert listed(savage.ana, trait="espada", words="otra") == []
