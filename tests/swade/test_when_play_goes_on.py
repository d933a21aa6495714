"""Features, powers and conditions, when something else has happened since: another roll, an edit, a voiding."""

import pytest
from bs4 import BeautifulSoup

from characters.bonuses import Bonus
from characters.features import Feature
from characters.swade.sheet import POWERS, Action, Weapon
from games.models import Scene
from rolls.cards.gists import gist_html
from rolls.dialogs.sending import InvalidForm
from tests.pace.table import MISS, answer, play, strike
from tests.pages import buttons, card, dialog, words
from tests.swade.table import GUN, conditions, give, notice, picking, rewrite, set_state, teach, weapon
from tests.swade.test_beyond_the_attack import effort, last, start_task
from tests.swade.test_features import profile, section, shoot


def chips(member, move, **params):
    page = BeautifulSoup(dialog(member, move, **params).text, "html.parser")
    return [each.get("aria-label") or words(each.text) for each in page.select(".chip")]


def void(party, roll):
    play(party.gm, "void", roll=roll, reason="No")


def sheet_page(party):
    return words(party.ana.page(party.irene.get_absolute_url()))


# Conditions


def test_a_roll_uses_up_only_the_support_for_its_own_trait(savage, dice):
    for trait in ("notice", "vigor"):
        dice(4, 1)
        play(savage.ana, "swade.support", trait="notice", target=savage.tomas, helps=trait)
    assert "para Tomás, en Vigor" in card(last(savage, "attempt"))
    dice(*MISS * 2)
    assert [notice(savage.bruno, trait=trait).input["modifier"] for trait in ("notice", "vigor")] == [1, 1]


def test_supports_that_cancel_out_are_used_up(savage, dice):
    for faces in ((6, 2, 1), (1, 1)):
        dice(*faces)
        play(savage.ana, "swade.support", trait="notice", target=savage.tomas, helps="notice")
    dice(*MISS)
    assert (notice(savage.bruno).input["modifier"], conditions(savage, savage.tomas)) == (0, [])


def test_a_condition_of_a_closed_scene_is_in_neither_the_odds_nor_the_next_roll(savage, dice):
    savage.gm.do("give_condition", speaker=savage.irene, condition="distracted", until="scene")
    first = savage.scene
    savage.scene = Scene.objects.create(campaign=savage.campaign, title="Después", slug="despues", position=2)
    savage.scene.castings.create(speaker=savage.irene.speaker)
    assert "−2 Distracción" in dialog(savage.ana, "swade.trait", trait="notice").text
    Scene.objects.filter(pk=first.pk).update(closed=True)
    assert "−2 Distracción" not in dialog(savage.ana, "swade.trait", trait="notice").text
    dice(*MISS)
    notice(savage.ana)
    assert (last(savage, "trait").input["modifier"], conditions(savage, savage.irene)) == (0, [])


def test_defending_is_not_offered_out_of_a_fight_and_does_not_last_there(savage, dice):
    assert "swade.defend" not in buttons(savage.ana)
    play(savage.ana, "swade.defend")
    dice(*MISS)
    notice(savage.ana)
    assert conditions(savage, savage.irene) == []


def test_a_dialog_says_that_a_condition_shows_whoever_sees_the_roll(savage):
    poison = teach(savage, savage.irene, POWERS["bolt"]("notice").model_copy(update={"leaves": "distracted"}))
    assert "se ve en la mesa" in dialog(savage.ana, "swade.attack", weapon=poison).text


def test_a_whispered_test_is_answered_in_a_whisper(savage, dice):
    whisper = {"audience": "gm"}
    assert "se ven en la mesa" in dialog(savage.ana, "swade.test", **whisper).text
    dice(5, 1, *MISS)
    fields = {"reason": "Burla", "trait": "notice", "target": savage.villain, "leaves": "distracted"}
    play(savage.ana, "swade.test", **fields, **whisper)
    assert "Gana Irene" in savage.ana.page()
    assert not [text for text in ("Burla", "No resiste", "Gana Irene") if text in savage.bruno.page()]


# Voiding and correcting


@pytest.fixture
def loaded(savage):
    weapons = [each.model_dump() | {"ammunition": 30} for each in profile(savage.irene).sheet.weapons]
    rewrite(savage, savage.irene, weapons=weapons)
    return weapon(savage.irene, GUN)


@pytest.mark.parametrize("reloads", [False, True])
def test_voiding_an_earlier_shot_gives_back_its_ammunition_unless_it_was_reloaded(savage, dice, loaded, reloads):
    first = shoot(savage, dice, modifier=-4)
    if reloads:
        savage.ana.do("swade.reload", weapon=loaded)
    shoot(savage, dice, modifier=-4)
    void(savage, first)
    assert savage.state(savage.irene)["fired"] == {loaded: 1}


def test_voiding_a_wild_attack_ends_its_condition_and_leaves_a_later_one(savage, dice):
    dice(*MISS)
    strike(savage.ana, savage.villain, ticked=["wild_attack"])
    savage.gm.do("give_condition", speaker=savage.irene, condition="bound")
    void(savage, last(savage, "attack"))
    assert conditions(savage, savage.irene) == ["bound"]


def test_voiding_an_earlier_power_gives_back_its_point(savage, dice):
    bolt = teach(savage, savage.irene, POWERS["bolt"]("notice"))
    dice(*MISS * 2)
    strike(savage.ana, savage.villain, weapon=bolt)
    first = last(savage, "attack")
    strike(savage.ana, savage.villain, weapon=bolt)
    void(savage, first)
    assert savage.state(savage.irene) == {"power_spent": 1}


def test_voiding_a_power_that_was_rerolled_gives_back_all_of_it(savage, dice):
    protection = teach(savage, savage.irene, POWERS["protection"]("notice").model_copy(update={"cost": 3}))
    set_state(savage, savage.irene, bennies=1)
    dice(4, 1, 1, 1)
    play(savage.ana, "swade.use", action=protection)
    play(savage.ana, "swade.reroll", roll=last(savage, "attempt"))
    void(savage, last(savage, "attempt"))
    assert savage.state(savage.irene) == {"bennies": 1}


@pytest.mark.parametrize(("faces", "in_the_end"), [(MISS, 1), ((5, 1, 1, 1), 3)])
def test_a_blind_power_pays_the_same_until_it_is_applied(savage, dice, faces, in_the_end):
    bolt = teach(savage, savage.irene, POWERS["bolt"]("notice").model_copy(update={"cost": 3}))
    dice(*faces)
    strike(savage.ana, savage.villain, weapon=bolt, visibility="blind")
    assert savage.state(savage.irene) == {"power_spent": 1}
    answer(savage.gm, "blind", "apply")
    assert savage.state(savage.irene) == {"power_spent": in_the_end}


def test_a_power_reads_as_one_payment(savage, dice):
    bolt = teach(savage, savage.irene, POWERS["bolt"]("notice").model_copy(update={"cost": 3}))
    dice(5, 1, 1, 1)
    strike(savage.ana, savage.villain, weapon=bolt)
    assert "Puntos de poder gastados: 0 → 3" in card(last(savage, "attack"))


def test_a_corrected_resistance_is_still_against_the_others_total(savage, dice):
    dice(5, 1, *MISS)
    play(savage.ana, "swade.test", trait="notice", target=savage.villain, leaves="vulnerable")
    assert words(gist_html(last(savage, "opposed"))) == "5 contra 2 Gana Irene Orduña · Vulnerable"
    play(savage.gm, "correct", roll=last(savage, "resist"), modifier=1, target=2)
    assert "3 contra 5 No resiste" in card(last(savage, "resist"))


def test_a_tasks_later_rounds_say_what_it_is_and_how_it_stands(savage, dice):
    start_task(savage, dice, "AS", goal=4, rounds=3)
    effort(savage.ana, dice, 5, 1, *picking("2H"))
    assert "La bomba · asalto 2 de 3, 1 de 4 contadores · 2♥" in words(savage.ana.page("/"))


# Chips


def test_a_bonus_to_damage_alone_has_a_chip(savage, dice):
    assassin = Feature(name="Asesina", bonuses=[Bonus(to="all_damage", value=2, ticked=True)])
    rewrite(savage, savage.irene, features=[assassin.model_dump()])
    offered = chips(savage.ana, "swade.attack", weapon=weapon(savage.irene, GUN))
    assert offered[:3] == ["Asesina +2 al daño", "Distancia", "Cobertura"]
    assert "Asesina +2 al daño" not in chips(savage.ana, "swade.trait", trait="notice")
    dice(7, 1, 1, 1)
    strike(savage.ana, savage.villain, ticked=[assassin.id])
    assert "+2 Asesina" in card(last(savage, "attack"))


def test_frenzy_is_so_many_blows_and_no_rate_of_fire(savage):
    give(savage, savage.irene, "frenzy")
    assert "Dado salvaje Golpes" in words(dialog(savage.ana, "swade.attack", weapon=weapon(savage.irene, 0)).text)


def test_a_feature_for_one_power_is_a_chip_of_its_dialog(savage):
    protection = teach(savage, savage.irene, POWERS["protection"]("notice"))
    focus = Feature(name="Amuleto", bonuses=[Bonus(to="traits", value=1, ticked=True)], only=protection)
    rewrite(savage, savage.irene, features=[focus.model_dump()])
    assert "Amuleto +1" in chips(savage.ana, "swade.use", action=protection)


def test_a_powers_own_modifier_adds_to_the_condition_that_it_left(savage, dice):
    trance = Action(name="Trance", trait="notice", modifier=-1, bonuses=[Bonus(to="traits", value=2)])
    teach(savage, savage.irene, trance)
    dice(5, 1, 5, 1)
    for _ in range(2):
        play(savage.ana, "swade.use", action=trance.id)
    assert last(savage, "attempt").input["modifier"] == 1


@pytest.fixture
def grenade(savage):
    grenade = Weapon(name="Piña", skill="athletics", damage="2d6", ammunition=2)
    rewrite(savage, savage.irene, weapons=[grenade.model_dump()])
    return grenade.id


def test_a_grenade_meets_cover_and_takes_bonuses_to_its_damage(savage, dice, grenade):
    assert "Cobertura" in chips(savage.ana, "swade.grenade")
    dice(*MISS)
    play(savage.ana, "swade.grenade", reason="Piña", weapon=grenade, damage="2d6", ticked=["drop", "cover_2"])
    dice(*MISS, 1, 1)
    answer(savage.gm, "swade.area", "swade.area", victims=[savage.villain])
    assert last(savage, "throw").input["modifier"] == 2
    assert "+4 A su merced" in card(last(savage, "blast"))


def test_a_grenade_that_has_left_the_sheet_is_not_thrown(savage, grenade):
    rewrite(savage, savage.irene, weapons=[])
    with pytest.raises(InvalidForm, match="ya no está"):
        savage.ana.do("swade.grenade", reason="Piña", weapon=grenade, damage="2d6")


# The sheet


def test_an_edge_beside_its_improved_form_counts_once(savage):
    give(savage, savage.irene, "luck", "great_luck")
    assert profile(savage.irene).session_bennies == 5


@pytest.mark.parametrize("size", [0, 1])
def test_a_size_that_holds_brawny_does_not_grow_when_it_is_accepted(savage, size):
    rewrite(savage, savage.irene, size=size, edges="Brawny")
    section(savage, "recognised").send()
    assert profile(savage.irene).toughness() == 6


def test_a_feature_for_a_lost_weapon_does_not_spread_to_the_rest(savage):
    give(savage, savage.irene, "trademark_weapon", only=weapon(savage.irene, 0))
    assert "(Espada)" in sheet_page(savage)
    rewrite(savage, savage.irene, weapons=[])
    section(savage, "features").send(**{"features-0-note": "La perdí"})
    (feature,) = profile(savage.irene).sheet.features
    assert (feature.note, bool(feature.only)) == ("La perdí", True)
    assert "(algo que ya no está en la ficha)" in sheet_page(savage)


def test_a_bonus_is_removed_by_clearing_what_it_adds_to(savage):
    give(savage, savage.irene, "block")
    section(savage, "features").send(**{"features-0-to_0": ""})
    assert profile(savage.irene).sheet.features[0].bonuses == []


def test_numbers_that_add_to_nothing_read_as_what_they_do(savage):
    give(savage, savage.irene, "quick", "hardy")
    give(savage, savage.irene, "master", only="notice")
    page = sheet_page(savage)
    assert "Cambia las cartas de 5 o menos" in page
    assert "Maestro (Notar) Dado salvaje d10" in page
    assert "+1" not in page.partition("Resistente")[2].partition("Maestro")[0]


def test_a_bonus_that_no_chip_could_tick_is_refused(savage):
    own = {"name": "Escudo", "to_0": "parry", "value_0": 2, "ticked_0": True}
    sent = section(savage, "features").send(**{f"features-0-{name}": value for name, value in own.items()})
    assert "Sólo se puede marcar" in sent.text


def test_a_stored_row_is_folded_until_it_has_an_error(savage):
    give(savage, savage.irene, "block", "dodge")
    sent = section(savage, "features").send(**{"features-1-value_0": "mucho"})
    rows = BeautifulSoup(sent.text, "html.parser").select(".sheet-row > details")
    assert [(each.summary.text, each.has_attr("open")) for each in rows] == [("Bloqueo", False), ("Esquivar", True)]
