"""Edges and circumstances reach a roll by name, and its odds."""

import pytest

from characters.models import Character
from characters.porting.reading import read_characters
from characters.swade.profile import Profile
from games.errors import Refusal
from rolls.dialogs.sending import InvalidForm
from rolls.review.flags import flags_of
from tests.forms import open_form
from tests.pages import buttons, card, dialog, words
from tests.swade.table import (
    GUN,
    attack,
    cards_held,
    conditions,
    extra,
    give,
    hurt,
    notice,
    picking,
    rewrite,
    set_state,
    start_fight,
    weapon,
)

MISS = (1, 2)


def profile(character):
    return Profile(Character.objects.get(pk=character.pk))


def shoot(party, dice, **fields):
    dice(*MISS)
    return attack(party.ana, party.villain, GUN, **{"rate_of_fire": 1, "difficulty": 4, "damage": "1", **fields})


def test_an_edge_adds_by_name_and_a_later_edit_changes_no_card(savage, dice):
    give(savage, savage.irene, "alertness")
    dice(2, 1)
    roll = notice(savage.ana)
    rewrite(savage, savage.irene, features=[])
    assert "+2 Alerta = 4 contra 4 Éxito" in card(roll)


def test_a_ticked_edge_is_a_chip_of_its_own_rolls_and_is_in_the_odds(savage):
    marksman = give(savage, savage.irene, "marksman")
    gun = {"weapon": weapon(savage.irene, GUN), "rate_of_fire": 1, "wild": "on"}
    assert "Puntería +1" in dialog(savage.ana, "swade.attack", **gun).text
    assert "Puntería" not in dialog(savage.ana, "swade.attack", weapon=weapon(savage.irene, 0)).text

    def odds(**fields):
        return words(savage.ana.client.post(f"{savage.move_url('swade.attack')}odds/", gun | fields).text)

    assert odds(ticked=marksman).endswith(odds(modifier=1).partition("Impacta el")[2])
    assert "+1 Puntería" in odds(ticked=marksman)


def test_someone_with_no_sheet_has_no_chips(forum):
    assert "chip" not in dialog(forum.ana, "swade.attack").text + dialog(forum.ana, "swade.trait").text


def test_circumstances_are_listed_and_a_range_is_one_of_them(savage, dice):
    roll = shoot(savage, dice, ticked=["cover_2", "light_4", "long"])
    assert "−2 Cobertura −4 Poca luz −4 distancia" in card(roll)
    assert roll.result["totals"] == [-8]


@pytest.mark.parametrize(
    ("has", "ticked", "modifier"),
    [
        (["vulnerable"], [], 2),
        (["vulnerable"], ["drop", "cover_8"], -4),
        (["vulnerable", "entangled", "prone"], [], -2),
        (["prone"], ["cover_2"], -4),
        (["prone"], ["cover_6"], -6),
        (["dodge"], ["cover_2"], -2),
        (["dodge", "prone"], [], -4),
    ],
)
def test_what_the_target_brings_is_counted_once(savage, dice, has, ticked, modifier):
    for key in has:
        if key == "dodge":
            give(savage, savage.villain, key)
        else:
            savage.gm.do("give_condition", speaker=savage.villain, condition=key)
    dice(*MISS)
    roll = attack(savage.ana, savage.villain, GUN, rate_of_fire=1, ticked=ticked, modifier=-10)
    assert roll.input["modifier"] == modifier - 10


def test_each_shot_meets_its_own_targets_state(savage, dice):
    savage.gm.do("give_condition", speaker=savage.villain, condition="prone")
    dice(1, 1, 2)
    roll = attack(savage.ana, savage.villain, GUN, rate_of_fire=2, target_2=savage.tomas)
    assert [shot["difficulty"] for shot in roll.result["shots"]] == [8, 4]


def test_a_secret_defence_is_not_among_the_hints(savage):
    hidden = extra(savage, secret_defences=True)
    give(savage, hidden, "dodge")
    assert "Esquivar" not in dialog(savage.ana, "swade.attack", weapon=weapon(savage.irene, GUN), target=hidden).text


def test_a_wild_attack_hits_harder_and_leaves_its_maker_vulnerable(savage, dice):
    dice(4, 1, 1, 1)
    roll = attack(savage.ana, savage.villain, ticked=["wild_attack"])
    assert "1 d6 1 d6 +2 Ataque salvaje = 4" in card(roll)
    assert conditions(savage, savage.irene) == ["vulnerable"]
    savage.gm.do("void", roll=roll, reason="No")
    assert conditions(savage, savage.irene) == []


def test_frenzy_is_a_second_blow_with_no_recoil_and_no_flag(savage, dice):
    give(savage, savage.irene, "frenzy")
    dice(2, 3, 1)
    form = open_form(savage.ana, f"{savage.move_url('swade.attack')}?weapon={weapon(savage.irene, 0)}", "do/")
    form.send(target=savage.villain)
    roll = savage.campaign.entries.latest("seq")
    assert "Golpe 2" in card(roll)
    assert (roll.input["modifier"], flags_of([roll])) == (0, {roll.id: []})


def test_rock_and_roll_has_no_recoil(savage, dice):
    give(savage, savage.irene, "rock_and_roll")
    dice(1, 1, 2, 2)
    assert attack(savage.ana, savage.villain, GUN, rate_of_fire=3, recoil=True).input["modifier"] == 0


def test_a_trademark_weapon_and_a_master_are_for_one_thing(savage, dice):
    give(savage, savage.irene, "trademark_weapon", only=weapon(savage.irene, 0))
    give(savage, savage.irene, "master", only="notice")
    dice(*MISS, 1, 9)
    assert attack(savage.ana, savage.villain).input["modifier"] == 1
    assert notice(savage.ana).result["total"] == 9
    assert ("wild_die" in (shot := shoot(savage, dice).input), shot["modifier"]) == (False, 0)


def test_a_stated_defence_holds_its_edges_but_not_a_condition(savage):
    give(savage, savage.irene, "block", "brawny", "undead")
    assert (profile(savage.irene).parry, profile(savage.irene).toughness()) == (7, 8)
    rewrite(savage, savage.irene, parry=7, toughness=8)
    savage.gm.do("give_condition", speaker=savage.irene, condition="prone")
    assert (profile(savage.irene).parry, profile(savage.irene).toughness()) == (5, 8)


@pytest.mark.parametrize(("wounds", "total"), [(0, 2), (1, 2), (3, 0)])
def test_nerves_of_steel_ignore_one_wound(savage, dice, wounds, total):
    give(savage, savage.irene, "nerves_of_steel")
    set_state(savage, savage.irene, wounds=wounds, bennies=1)
    dice(*MISS)
    assert notice(savage.ana).result["total"] == total


def test_elan_adds_to_each_reroll_once(savage, dice):
    give(savage, savage.irene, "elan")
    set_state(savage, savage.irene, bennies=2)
    dice(1, 2, 1, 2, 1, 3)
    roll = notice(savage.ana)
    totals = [savage.ana.do("swade.reroll", roll=roll).result["total"] for _ in range(2)]
    assert totals == [4, 5]


def test_iron_jaw_and_combat_reflexes_are_each_for_their_roll(savage, dice):
    give(savage, savage.irene, "iron_jaw", "combat_reflexes")
    set_state(savage, savage.irene, bennies=1)
    hurt(savage, savage.irene, 13)
    dice(*MISS * 2)
    assert "+2 Mandíbula de hierro = 4" in card(savage.ana.answer("swade.blow", "swade.soak"))
    assert "+2 Reflejos de combate −1 por heridas = 3" in card(savage.ana.do("swade.unshake"))


def test_a_resilient_and_hardy_extra_stays_standing(savage):
    ogre = extra(savage, "Ogro")
    give(savage, ogre, "resilient", "hardy")
    states = []
    for damage in (9, 5, 9):
        hurt(savage, ogre, damage)
        savage.gm.answer("swade.blow", "swade.accept")
        states.append((savage.state(ogre)["wounds"], "incapacitated" in savage.state(ogre)))
    assert states == [(1, False), (1, False), (2, True)]


def test_luck_deals_more_bennies(savage):
    give(savage, savage.irene, "great_luck")
    give(savage, savage.tomas, "bad_luck")
    savage.gm.do("swade.session")
    assert [savage.state(each)["bennies"] for each in (savage.irene, savage.tomas)] == [5, 2]


def test_edges_change_the_cards_that_are_drawn(savage, dice):
    give(savage, savage.irene, "quick")
    give(savage, savage.tomas, "hesitant")
    give(savage, savage.villain, "level_headed")
    rewrite(savage, savage.villain, action_cards=2)
    dice(*picking("5S", "2C", "6C", "KS", "3C", "4C", "9H"))
    savage.gm.do("fight", combatants=[savage.irene, savage.tomas, savage.villain])
    assert cards_held() == {"Irene": "6C", "Tomás": "3C", "Orduña": "9H"}


def test_ammunition_is_spent_refused_reloaded_and_refunded(savage, dice):
    weapons = Character.objects.get(pk=savage.irene.pk).sheet["weapons"]
    rewrite(savage, savage.irene, weapons=[weapons[0], weapons[1] | {"ammunition": 6}])
    dice(1, 1, 2)
    burst = attack(savage.ana, savage.villain, GUN, rate_of_fire=2)
    assert "quedan 1 de 6" in words(savage.ana.page(savage.irene.get_absolute_url()))
    with pytest.raises(InvalidForm, match="Recarga antes"):
        attack(savage.ana, savage.villain, GUN, rate_of_fire=2)
    savage.gm.do("void", roll=burst, reason="No")
    assert "fired" not in savage.state(savage.irene)
    shoot(savage, dice)
    savage.ana.do("swade.reload", weapon=weapons[1]["id"])
    assert "fired" not in savage.state(savage.irene)


def test_a_grenade_is_offered_only_to_whoever_carries_one_and_as_a_grenade(savage, dice):
    rewrite(
        savage, savage.irene, weapons=[{"name": "Dinamita", "skill": "athletics", "damage": "3d6", "ammunition": 1}]
    )
    assert "swade.grenade" not in buttons(savage.bruno)
    assert "Lanzar: Dinamita" in savage.ana.page()
    dice(5, 1)
    for status in (302, 422):
        assert open_form(savage.ana, savage.move_url("swade.grenade"), "do/").send().status_code == status


def test_advances_make_a_rank(savage):
    set_state(savage, savage.irene, advances=3)
    savage.gm.do("swade.advance", receivers=[savage.irene])
    assert "Experimentado · Avances 4" in words(savage.ana.page(savage.irene.get_absolute_url()))


# On the sheet


def section(party, key):
    return open_form(party.ana, f"{party.irene.get_absolute_url()}sheet/{key}/", "sheet/")


def test_a_feature_is_picked_by_name_or_written_from_scratch(savage):
    own = {"name": "Ojo de halcón", "to_0": "notice", "value_0": "+1", "ticked_0": True}
    section(savage, "features").send(**{"features-0-stock": "block"}, **{f"features-1-{k}": v for k, v in own.items()})
    page = words(savage.ana.page(savage.irene.get_absolute_url()))
    assert "Bloqueo Parada +1 Ojo de halcón Notar +1 si lo marcas" in page
    before = Character.objects.get(pk=savage.irene.pk).sheet
    assert section(savage, "features").send().status_code == 302
    assert Character.objects.get(pk=savage.irene.pk).sheet == before


@pytest.mark.parametrize(
    ("fields", "error"), [({"stock": "master"}, "Di cuál"), ({"name": "A medias", "to_0": "parry"}, "Di cuánto")]
)
def test_a_feature_that_lacks_something_says_what(savage, fields, error):
    assert error in section(savage, "features").send(**{f"features-0-{k}": v for k, v in fields.items()}).text


def test_written_edges_change_nothing_until_they_are_accepted(savage):
    traits = profile(savage.irene).sheet.traits | {"notice": "d6+2", "spellcasting": "d8"}
    written = {"edges": "Alerta, Block; Temple mejorado (dos cartas)\nRico: rápido para pagar", "powers": "proyectil"}
    rewrite(savage, savage.irene, traits=traits, **written)
    assert profile(savage.irene).parry == 6
    assert "Alerta, Bloqueo, Temple mejorado, Proyectil" in savage.ana.page(savage.irene.get_absolute_url())
    section(savage, "recognised").send()
    after = profile(savage.irene)
    assert (after.parry, after.bonus("notice"), after.sheet.edges) == (7, 0, written["edges"])
    assert [(each.name, each.trait) for each in after.sheet.actions] == [("Proyectil", "spellcasting")]
    assert not after.sheet.recognised()


def test_an_import_brings_its_edges_and_counts_none_twice():
    (imported,) = read_characters(
        "Duelist\nAttributes: Agility d8, Smarts d6, Spirit d6, Strength d6, Vigor d6\n"
        "Skills: Fighting d8, Notice d6\nPace: 6; Parry: 7; Toughness: 5\nEdges: Alertness, Block, Quick"
    )
    duelist = Profile(imported.character)
    assert (duelist.parry, duelist.bonus("notice"), duelist.bonus("redraw")) == (7, 2, 5)


# Conditions


@pytest.fixture
def fight(savage, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.villain: "9H"})
    return savage


def next_round(fight, dice, dealt=("AS", "9H"), cards=("KS", "8H")):
    dice(*picking(*cards, dealt=dealt))
    fight.gm.do("next_round", skip=True)


def test_a_condition_shows_in_the_tracker_and_ends_with_its_bearers_next_turn(fight):
    fight.gm.do("give_condition", speaker=fight.villain, condition="distracted")
    assert "Distracción" in fight.bruno.page().partition('id="tracker"')[2]
    fight.ana.answer("turn", "end_turn")
    assert conditions(fight, fight.villain) == ["distracted"]
    fight.gm.answer("turn", "end_turn")
    assert conditions(fight, fight.villain) == []


def test_the_gms_own_condition_lasts_its_rounds_and_its_name_stays_out_of_the_body(fight, dice):
    own = {"condition": "", "name": "Mareo", "to_0": "traits", "value_0": -1, "until": "rounds", "rounds": 2}
    entry = fight.gm.do("give_condition", speaker=fight.irene, **own)
    dice(*MISS)
    assert "−1 Mareo" in card(notice(fight.ana))
    assert "Mareo" not in entry.body
    next_round(fight, dice)
    assert conditions(fight, fight.irene)
    next_round(fight, dice, dealt=("AS", "9H", "KS", "8H"), cards=("QS", "7H"))
    assert "Se quita: Mareo" in card(fight.campaign.entries.latest("seq"))


def test_a_player_stands_up_but_does_not_untie_themselves(fight):
    for key in ("prone", "bound"):
        fight.gm.do("give_condition", speaker=fight.irene, condition=key)
    fight.ana.do("end_condition", condition="prone")
    with pytest.raises((InvalidForm, Refusal)):
        fight.ana.do("end_condition", condition="bound")
    assert conditions(fight, fight.irene) == ["bound"]


def test_the_end_of_a_fight_ends_what_belonged_to_it(fight):
    for key in ("vulnerable", "prone", "bound"):
        fight.gm.do("give_condition", speaker=fight.irene, condition=key)
    fight.gm.do("end_fight")
    assert conditions(fight, fight.irene) == ["bound"]
