import pytest
from django.core.exceptions import ValidationError

from characters.v5.pools import Pool, parse_pool
from games.errors import Refusal
from rolls.cards.drawing import card_of
from tests.factories import VampireSheet
from tests.v5.helpers import adjust, errors, forecast, hits, last, modifiers, verdict, waiting


def roll(member, **fields):
    return member.do("v5.pool", **{"reason": "Saltar", "pool": "Fuerza + Atletismo", **fields})


@pytest.mark.parametrize(
    ("text", "pool"),
    [
        ("7", Pool((), 7)),
        (" 7 dados ", Pool((), 7)),
        ("Fuerza + Pelea + 1", Pool(("strength", "brawl"), 1)),
        ("fue+pelea", Pool(("strength", "brawl"))),
        ("fue+pelea + -2", Pool(("strength", "brawl"), -2)),
        ("Strength + Brawl", Pool(("strength", "brawl"))),
        ("MANIPULACION + persuasión − 2", Pool(("manipulation", "persuasion"), -2)),
        ("destreza + armas CC", Pool(("dexterity", "melee"))),
        ("des + pelea con armas", Pool(("dexterity", "melee"))),
        ("Resolución + Thin-Blood Alchemy - 1", Pool(("resolve", "alchemy"), -1)),
    ],
)
def test_ways_to_write_a_pool(text, pool):
    assert parse_pool(text, {"alchemy": "Thin-Blood Alchemy"}) == pool


@pytest.mark.parametrize(
    ("text", "told"),
    [("res + pelea", "Resistencia, Resolución"), ("Fuerza + Baile", "baile"), ("0", "60"), ("Fuerza - Pelea", "+")],
)
def test_a_pool_that_cannot_be_read_says_why(text, told):
    with pytest.raises(ValidationError) as error:
        parse_pool(text)
    assert told in error.value.messages[0]


@pytest.mark.parametrize(
    ("faces", "outcome", "said"),
    [
        ((10, 3, 3, 10), "messy_critical", "Crítico conflictivo"),
        ((10, 10, 3, 3), "critical", "Crítico"),
        ((6, 7, 8, 1), "success", "Éxito"),
        ((6, 3, 3, 1), "bestial_failure", "Fallo bestial"),
        ((1, 3, 5, 2), "total_failure", "Fallo total"),
        ((6, 3, 3, 3), "failure", "Fallo"),
    ],
)
def test_outcome(vampire, dice, faces, outcome, said):
    dice(*faces)
    entry = roll(vampire.ana, difficulty=3)
    assert (entry.outcome, verdict(entry)) == (outcome, said)


def test_the_house_rule_softens_bestial_failures_and_the_players_are_told(vampire, dice):
    vampire.gm.do("v5.house_rules", bestial_only_on_zero=True)
    dice(6, 3, 3, 1)
    assert roll(vampire.ana, difficulty=3).outcome == "failure"
    assert last(vampire, "v5.house_rules") in vampire.bruno.reader.entries()
    assert "bestial" in vampire.bruno.page(vampire.url)


def test_an_open_roll_says_what_it_could_become_until_the_gm_sets_a_difficulty(vampire, dice):
    dice(10, 3, 3, 10)
    entry = roll(vampire.ana)
    assert "Crítico conflictivo" in card_of(entry).remarks[0]
    assert vampire.gm.do("correct", roll=entry, difficulty=4).outcome == "messy_critical"


def test_traits_are_picked_from_the_sheet(vampire, dice):
    dice(*hits(2))
    assert roll(vampire.ana, pool="", first="wits", second="awareness").data["detail"]["pool"]["traits"] == [
        "wits",
        "awareness",
    ]


def test_helpers_minor_actions_and_a_specialty_are_named(vampire):
    sheet = VampireSheet(specialties=[{"name": "Saltos", "skill": "athletics"}])
    npc = vampire.npc("Saltarín", sheet=sheet)
    entry = roll(vampire.gm, speaker=npc, helpers=3, minor_actions=1, modifier="+2", specialty=sheet.specialties[0].id)
    assert entry.result["dice"] == 9
    assert len(card_of(entry).lines[0].tags) == 4


def test_a_blood_surge_adds_dice_and_its_hunger_comes_afterwards(vampire, dice):
    dice(*hits(3, of=6), 2)
    assert len(roll(vampire.ana, surge=True).result["hunger_dice"]) == 1
    assert vampire.state(vampire.irene)["hunger"] == 2


def test_no_blood_surge_at_hunger_five(vampire):
    adjust(vampire, vampire.irene, hunger=5)
    assert "Ansia 5" in errors(roll, vampire.ana, surge=True)


def test_a_mortal_has_no_hunger_dice(vampire):
    mortal = vampire.npc("Sereno", sheet=VampireSheet(vampire=False))
    assert roll(vampire.gm, speaker=mortal, hunger=3).result["hunger_dice"] == []


@pytest.mark.parametrize(
    ("track", "boxes", "impaired", "spared"),
    [("health", 5, "Compostura + Armas de Fuego", "Astucia + Consciencia"), ("willpower", 4, "Astucia", "Fuerza")],
)
def test_a_full_track_impairs_its_pools(vampire, track, boxes, impaired, spared):
    adjust(vampire, vampire.irene, **{f"{track}_superficial": boxes})
    assert modifiers(roll(vampire.ana, pool=impaired)) == {"impaired": -2}
    assert modifiers(roll(vampire.ana, pool=spared)) == {}


def test_only_the_gm_takes_half(vampire):
    assert roll(vampire.gm, speaker=vampire.villain, pool=7, mode="half").result["successes"] == 3
    assert errors(roll, vampire.ana, mode="half")


def test_an_automatic_win_needs_twice_the_difficulty(vampire):
    assert "Puede ganar sin tirar" in forecast(vampire.ana, "v5.pool", pool=4, difficulty=2)
    assert verdict(roll(vampire.ana, difficulty=2, mode="automatic")) == "Éxito"
    assert "6" in errors(roll, vampire.ana, difficulty=3, mode="automatic")
    assert "dificultad" in errors(roll, vampire.ana, mode="automatic")


@pytest.mark.parametrize("move", ["v5.pool", "v5.attack", "v5.contest"])
def test_too_many_dice_are_refused_in_the_dialog(vampire, move):
    foes = {"targets": [vampire.villain, vampire.tomas], "opponent": vampire.villain}
    response = vampire.ana.send(move, reason="Todo", pool=60, helpers=5, **foes)
    assert response.status_code == 422
    assert "60" in response.context["form"].non_field_errors()[0]


def test_a_quick_npcs_pool_is_not_silently_zero_on_a_full_sheet(vampire):
    assert "Social" in errors(roll, vampire.ana, pool="Social")


def test_a_win_at_a_cost_closes_the_roll(vampire, dice):
    dice(*hits(2))
    entry = roll(vampire.ana, difficulty=3)
    assert "precio" in verdict(entry)
    assert vampire.gm.do("v5.bargain", roll=entry, reason="Te ven").reason == "Te ven"
    with pytest.raises(Refusal):
        vampire.ana.do("v5.willpower", roll=entry, failures=1)


def test_a_total_failure_cannot_be_bargained_for(vampire, dice):
    dice(*hits(0))
    with pytest.raises(Refusal):
        vampire.gm.do("v5.bargain", roll=roll(vampire.ana, difficulty=1), reason="Nada")


def test_a_manoeuvres_bonus_goes_to_the_next_roll_only(vampire):
    roll(vampire.ana, manoeuvre=True)
    vampire.gm.answer("v5.manoeuvre", "v5.advantage", dice=2)
    assert [roll(vampire.ana).result["dice"] for _ in range(2)] == [6, 4]


def test_a_request_fixes_its_terms(vampire, dice):
    vampire.gm.do("v5.request", reason="Un ruido", asked=[vampire.irene], pool="Astucia + Consciencia", difficulty=3)
    dice(*hits(2))
    entry = vampire.ana.answer("request", "v5.pool", pool=20, hunger=0, difficulty=1, modifier=5)
    assert (entry.outcome, len(entry.result["hunger_dice"]), waiting(vampire)) == ("failure", 1, [])
