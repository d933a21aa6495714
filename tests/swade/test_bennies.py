from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from characters.services import create_character
from games.errors import Refusal
from rolls.dialogs.sending import InvalidForm
from rolls.review.audit import audit
from tests.factories import FighterSheet
from tests.pages import buttons, card, words
from tests.party import Party
from tests.swade.table import attack, blows, extra, notice, rewrite, set_state


def bennies(party, character):
    return party.state(character).get("bennies", 0)


@pytest.fixture
def table(savage):
    savage.gm.do("swade.session")
    return savage


def test_a_session_deals_bennies_afresh(savage):
    guard, narrator = extra(savage), savage.campaign.speakers.get(kind="narrator")
    set_state(savage, savage.irene, bennies=5)
    savage.gm.do("swade.session")
    held = [bennies(savage, each) for each in (savage.irene, savage.tomas, savage.villain, guard, narrator)]
    assert held == [3, 3, 2, 0, 2]


def test_a_session_does_not_name_an_npc_that_the_players_have_not_met(savage):
    savage.npc("La Sombra", sheet=FighterSheet(), scenes=[])
    savage.gm.do("swade.session")
    assert "La Sombra" in savage.gm.page()
    assert "La Sombra" not in savage.ana.page()


def test_an_award_needs_a_reason_and_a_gm(savage):
    with pytest.raises(InvalidForm):
        savage.gm.do("swade.award", receivers=[savage.irene])
    assert savage.ana.send("swade.award", receivers=[savage.irene], reason="Yo").status_code == 404
    savage.gm.do("swade.award", receivers=[savage.irene], reason="Valor", count=2)
    assert bennies(savage, savage.irene) == 2


def test_a_better_reroll_stands_and_both_cards_say_so(table, dice):
    dice(2, 1, 5, 1)
    first = notice(table.ana)
    second = table.ana.do("swade.reroll", roll=first)
    assert second.data["replaces"] == [first.seq]
    assert f"{second.seq}</a>" in table.ana.page(first.get_absolute_url()).partition('class="mark"')[2]
    assert f"Repite la n.º {first.seq}" in card(second)
    assert bennies(table, table.irene) == 2


def test_a_worse_reroll_costs_its_benny_and_replaces_nothing(table, dice):
    dice(3, 1, 2, 1)
    second = table.ana.do("swade.reroll", roll=notice(table.ana))
    assert (second.result["kept"], "replaces" in second.data, bennies(table, table.irene)) == ("previous", False, 2)


def test_a_critical_failure_must_be_taken_and_is_final(table, dice):
    dice(7, 1, 3, 3, 1, 1)
    roll = attack(table.ana, table.villain)
    table.ana.do("swade.reroll", roll=roll)
    assert not blows(table.gm)
    assert "swade.reroll" not in buttons(table.ana)
    with pytest.raises(Refusal):
        table.ana.do("swade.reroll", roll=roll)


def test_a_rerolled_attack_replaces_its_blow(table, dice):
    dice(7, 1, 3, 3, 8, 3, 1, 4, 4, 4)
    table.ana.do("swade.reroll", roll=attack(table.ana, table.villain))
    assert blows(table.gm) == [("Orduña", 12)]


def test_no_reroll_is_offered_where_none_could_be_better(table, dice):
    dice(8, 3, 1, 1, 1, 1)
    attack(table.ana, table.villain)
    assert buttons(table.ana) & {"swade.reroll", "swade.reroll_damage"} == {"swade.reroll_damage"}


@pytest.mark.parametrize(("faces", "damage"), [((5, 5, 5), 15), ((1, 1, 1), 6)])
def test_rerolled_damage_includes_the_raise_die_and_the_higher_stands(table, dice, faces, damage):
    dice(8, 3, 1, 2, 2, 2, *faces)
    table.ana.do("swade.reroll_damage", roll=attack(table.ana, table.villain))
    assert blows(table.gm) == [("Orduña", damage)]


def test_damage_with_no_dice_is_not_rerolled(table, dice):
    dice(7, 1)
    attack(table.ana, table.villain, damage="6")
    assert "swade.reroll_damage" not in buttons(table.ana)


@pytest.mark.parametrize("move", ["swade.reroll", "swade.reroll_damage"])
def test_it_is_too_late_once_the_blow_is_taken(table, dice, move):
    dice(7, 1, 3, 3)
    roll = attack(table.ana, table.villain)
    table.gm.answer("swade.blow", "swade.accept")
    assert move not in buttons(table.ana)
    with pytest.raises(Refusal):
        table.ana.do(move, roll=roll)


def test_a_benny_is_only_for_ones_own_character(table):
    assert table.bruno.send("swade.reroll", roll=notice(table.ana)).status_code == 404


def test_an_extra_draws_on_the_gms_pool(table):
    guard = extra(table)
    set_state(table, guard, shaken=True)
    table.gm.do("swade.shrug", speaker=guard)
    assert (table.state(guard), bennies(table, table.campaign.speakers.get(kind="narrator"))) == ({}, 1)


def test_a_benny_ends_being_shaken_and_is_not_wasted_otherwise(table):
    set_state(table, table.irene, shaken=True)
    table.ana.do("swade.shrug")
    with pytest.raises(Refusal):
        table.ana.do("swade.shrug")
    assert table.state(table.irene) == {"bennies": 2}


def test_a_benny_regains_five_power_points(table):
    with pytest.raises(Refusal):
        table.ana.do("swade.recharge")
    rewrite(table, table.irene, power_points=10)
    table.ana.do("swade.power", reason="Rayo", points=7)
    with pytest.raises(InvalidForm):
        table.ana.do("swade.power", reason="Rayo", points=4)
    table.ana.do("swade.recharge")
    assert table.state(table.irene) == {"bennies": 2, "power_spent": 2}


@pytest.mark.parametrize(("answer", "left"), [("swade.grant", 2), ("swade.deny", 3)])
def test_swaying_the_story_costs_only_if_granted(table, answer, left):
    assert "Una cuerda" in card(table.ana.do("swade.sway", reason="Una cuerda"))
    table.gm.answer("swade.sway", answer)
    assert bennies(table, table.irene) == left


def test_a_benny_offered_and_then_spent_cannot_be_granted(savage):
    set_state(savage, savage.irene, bennies=1, shaken=True)
    savage.ana.do("swade.sway", reason="Una cuerda")
    assert "swade.grant" in buttons(savage.gm)
    savage.ana.do("swade.shrug")
    assert buttons(savage.gm) & {"swade.grant", "swade.deny"} == {"swade.deny"}


def test_two_taps_at_once_spend_the_last_benny_once(transactional_db, dice):
    party = Party("swade", FighterSheet)
    set_state(party, party.irene, bennies=1)
    dice(2, 1, 3, 1)
    roll, together = notice(party.ana), Barrier(2)

    def tap(_):
        together.wait()
        try:
            return party.ana.do("swade.reroll", roll=roll).kind
        except Refusal as refusal:
            return str(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as taps:
        assert set(taps.map(tap, range(2))) == {"swade.trait", "Irene no tiene más benis."}
    assert (party.state(party.irene), roll.follow_ups.count()) == ({}, 1)
    assert audit(party.campaign).passed


def test_a_new_character_is_dealt_a_sessions_bennies(savage):
    newcomers = [
        create_character(seat=savage.ana.seat, name="Sin ficha"),
        create_character(seat=savage.gm.seat, name="Jefe", npc=True, sheet=FighterSheet()),
        create_character(seat=savage.gm.seat, name="Matón", npc=True, sheet=FighterSheet(wild_card=False)),
    ]
    assert [bennies(savage, each) for each in newcomers] == [3, 2, 0]


def test_the_gm_spends_a_players_benny_only_from_behind_a_fold(table, dice):
    dice(2, 3)
    roll = notice(table.ana)
    for url in (None, roll.get_absolute_url()):
        assert "Actuar en su lugar Repetir Notar · 1 beni" in words(table.gm.page(url))
        assert "Actuar en su lugar" not in table.ana.page(url)


def test_a_reroll_is_not_offered_once_what_it_depended_on_has_changed(table, dice):
    set_state(table, table.tomas, bleeding=True)
    dice(2, 3)
    table.ana.do("swade.stabilize", patient=table.tomas)
    assert "swade.reroll" in buttons(table.ana)
    table.gm.do("swade.heal", speaker=table.tomas, healed=1)
    assert "swade.reroll" not in buttons(table.ana)


def test_a_blind_reroll_is_offered_only_to_someone_who_can_pay(savage, dice):
    dice(2, 3)
    notice(savage.ana, visibility="blind")
    assert "offer_reroll" not in buttons(savage.gm)
    set_state(savage, savage.irene, bennies=1)
    assert "offer_reroll" in buttons(savage.gm)


@pytest.fixture
def blind_hit(table, dice):
    dice(6, 1, 3, 2)
    roll = attack(table.ana, table.npc("Sombra", sheet=FighterSheet(), secret_defences=True))
    table.gm.answer("blind", "apply")
    assert not {"swade.reroll_damage", "swade.offer_damage"} & buttons(table.ana)
    assert "swade.offer_damage" in buttons(table.gm)
    table.gm.do("swade.offer_damage", roll=roll)
    return table


def test_the_damage_of_a_blind_attack_is_rerolled_unseen_when_the_gm_offers_it(blind_hit, dice):
    before = bennies(blind_hit, blind_hit.irene)
    assert "swade.reroll_damage" in buttons(blind_hit.ana, "/")
    dice(5, 5)
    reroll = blind_hit.ana.answer("swade.second_damage", "swade.reroll_damage")
    assert blows(blind_hit.gm) == [("Sombra", 10)]
    assert bennies(blind_hit, blind_hit.irene) == before - 1
    assert reroll not in blind_hit.ana.reader.entries()
    assert not blind_hit.ana.awaited()


def test_that_offer_lapses_when_the_blow_is_taken(blind_hit):
    blind_hit.gm.answer("swade.blow", "swade.accept")
    assert buttons(blind_hit.ana, "/") == {"swade.keep_damage"}
    blind_hit.ana.answer("swade.second_damage", "swade.keep_damage")
    assert not blind_hit.ana.awaited()
