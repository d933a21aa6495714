"""Waking, mending, feeding, compulsions and social conflicts."""

import pytest

from games.errors import Refusal
from rolls.cards.gists import gist_html
from rolls.pace.steps import carry_on
from tests.pace.table import order
from tests.pages import buttons
from tests.v5.helpers import adjust, conditions, edit, errors, exchange, hits, last, marks, tags, verdict, void, waiting

BESTIAL = (3, 3, 3, 1)


def hunger(party):
    return party.state(party.irene).get("hunger", 0)


@pytest.mark.parametrize(("before", "face", "after", "torpor"), [(1, 6, 1, None), (1, 5, 2, None), (5, 5, 5, True)])
def test_waking(vampire, dice, before, face, after, torpor):
    adjust(vampire, vampire.irene, hunger=before, stains=1)
    dice(face)
    vampire.ana.do("v5.wake")
    assert (hunger(vampire), vampire.state(vampire.irene).get("torpor"), waiting(vampire)) == (after, torpor, [])


@pytest.mark.parametrize(("aggravated", "stays"), [(0, False), (1, True)])
def test_feeding_ends_a_torpor_that_no_wound_keeps_up(vampire, aggravated, stays):
    adjust(vampire, vampire.irene, hunger=5, torpor=True, health_aggravated=aggravated)
    vampire.gm.do("v5.heal", speaker=vampire.irene, reason="Sangre", hunger=2)
    assert (hunger(vampire), vampire.state(vampire.irene).get("torpor", False)) == (3, stays)


def test_a_player_wakes_again_only_once_the_gm_has_moved_the_story_on(vampire, dice):
    dice(2, 2, 2)
    void(vampire, vampire.ana.do("v5.wake"))
    vampire.ana.do("v5.wake")
    vampire.ana.write("Me desperezo.")
    with pytest.raises(Refusal, match="ya ha despertado"):
        vampire.ana.do("v5.wake")
    assert "v5.wake" not in buttons(vampire.ana)
    vampire.gm.write("Amanece, y vuelve a anochecer.")
    assert "v5.wake" in buttons(vampire.ana)
    vampire.ana.do("v5.wake")
    assert hunger(vampire) == 3


def test_death_closes_what_only_the_living_could_be_given(vampire, dice):
    vampire.ana.do("v5.feed", meal="kill")
    vampire.bruno.do("v5.feed", meal="kill")
    dice(3, 3, 3, 1)
    vampire.ana.do("v5.pool", reason="Trepo", pool="4", difficulty=2, manoeuvre=True)
    vampire.gm.do("v5.provoke", speaker=vampire.irene, reason="Fuego")
    assert len(waiting(vampire)) == 5
    adjust(vampire, vampire.irene, dead=True)
    assert waiting(vampire) == [("v5.feeding", "Tomás")]


def test_a_voided_waking_gives_back_its_hunger_after_later_checks(vampire, dice):
    dice(2, 2)
    waking = vampire.ana.do("v5.wake")
    vampire.ana.do("v5.rouse")
    void(vampire, waking)
    assert hunger(vampire) == 2


def test_mending_superficial_damage(vampire, dice):
    edit(vampire, vampire.irene, blood_potency=2)
    adjust(vampire, vampire.irene, health_superficial=3)
    dice(2)
    mending = vampire.ana.do("v5.mend")
    assert (marks(vampire, vampire.irene), hunger(vampire)) == ((1, 0), 2)
    assert mending not in vampire.bruno.reader.entries()
    assert "superficial: 3 → 1" in gist_html(mending)
    void(vampire, mending)
    assert (marks(vampire, vampire.irene), hunger(vampire)) == ((3, 0), 1)


def test_aggravated_damage_takes_three_checks_once_a_night(vampire, dice):
    adjust(vampire, vampire.irene, health_aggravated=2)
    dice(2, 2, 9)
    assert verdict(vampire.ana.do("v5.mend_aggravated")) == "El Ansia sube a 3"
    assert (marks(vampire, vampire.irene), hunger(vampire)) == ((0, 1), 3)
    with pytest.raises(Refusal):
        vampire.ana.do("v5.mend_aggravated")
    dice(7, 2, 2, 2)
    vampire.ana.do("v5.wake")
    vampire.ana.do("v5.mend_aggravated")
    assert (marks(vampire, vampire.irene), hunger(vampire)) == ((0, 0), 5)
    assert waiting(vampire) == [("v5.frenzy", "Irene")]
    assert all(vampire.gm.page(vampire.url + page) for page in ("history/", "luck/"))


def test_a_meal_waits_for_the_gm(vampire):
    adjust(vampire, vampire.irene, hunger=4)
    vampire.ana.do("v5.feed", meal="drink")
    assert (hunger(vampire), vampire.ana.awaited()) == (4, [])
    with pytest.raises(Refusal):
        vampire.ana.do("v5.feed", meal="sip")
    fed = vampire.gm.answer("v5.feeding", "v5.grant_feeding")
    assert (hunger(vampire), waiting(vampire)) == (2, [])
    void(vampire, fed)
    assert hunger(vampire) == 4
    vampire.gm.answer("v5.feeding", "v5.grant_feeding", meal="sip")
    assert hunger(vampire) == 3


def test_a_meal_asked_for_in_a_whisper_is_answered_in_one(vampire):
    adjust(vampire, vampire.irene, hunger=4)
    read = set(vampire.bruno.reader.posts())
    vampire.ana.do("v5.feed", meal="kill", audience="gm")
    vampire.gm.do("dismiss", prompt=vampire.gm.awaited("v5.feeding")[0])
    vampire.ana.do("v5.feed", meal="kill", audience="gm")
    vampire.gm.answer("v5.feeding", "v5.grant_feeding")
    assert (hunger(vampire), set(vampire.bruno.reader.posts())) == (0, read)


def test_a_meal_that_was_allowed_does_not(vampire):
    adjust(vampire, vampire.irene, hunger=4)
    vampire.ana.do("v5.feed", meal="sip")
    vampire.gm.do("v5.allow_feeding", free_meals=["sip", "bag"])
    carry_on(vampire.scene)
    assert (hunger(vampire), waiting(vampire)) == (3, [])
    vampire.ana.do("v5.feed", meal="bag")
    vampire.ana.do("v5.feed", meal="kill")
    assert (hunger(vampire), waiting(vampire)) == (2, [("v5.feeding", "Irene")])


def test_thick_blood_is_not_offered_what_would_not_slake_it(vampire):
    edit(vampire, vampire.irene, blood_potency=3)
    adjust(vampire, vampire.irene, hunger=4)
    assert errors(vampire.ana.do, "v5.feed", meal="bag")


def fail_bestially(party, dice, **fields):
    dice(*BESTIAL)
    return party.ana.do("v5.pool", reason="Trepar", pool="des + atletismo", difficulty=2, **fields)


def test_a_rolled_compulsion_is_a_chip(vampire, dice):
    fail_bestially(vampire, dice)
    dice(8)
    compelled = vampire.ana.answer("v5.compulsion", "v5.compulsion")
    assert (verdict(compelled), conditions(vampire, vampire.irene)) == ("Compulsión: Paranoia", ["paranoia_compulsion"])
    roll = vampire.ana.do("v5.pool", reason="Charlar", pool="5", ticked=["paranoia_compulsion"])
    assert tags(roll) == ["−2 Compulsión: Paranoia"]
    assert all(vampire.gm.page(vampire.url + page) for page in ("history/", "luck/"))
    void(vampire, compelled)
    assert (conditions(vampire, vampire.irene), waiting(vampire)) == ([], [("v5.compulsion", "Irene")])


def test_a_chosen_compulsion_replaces_the_last(vampire, dice):
    for key in ("harm_compulsion", "clan_compulsion"):
        fail_bestially(vampire, dice)
        vampire.ana.answer("v5.compulsion", "v5.compulsion", compulsion=key)
        assert conditions(vampire, vampire.irene) == [key]


def test_willpower_may_avert_a_compulsion_whatever_the_orders(vampire, dice):
    order(vampire.ana, request="roll")
    dice(*BESTIAL)
    vampire.ana.send("v5.pool", reason="Trepar", pool="des + atletismo", difficulty=2)
    assert waiting(vampire) == [("v5.compulsion", "Irene")]
    dice(7, 7, 7)
    vampire.ana.do("v5.willpower", roll=last(vampire, "v5.pool"), failures=True)
    assert waiting(vampire) == []


def test_the_compulsion_of_a_hidden_roll_is_the_gms(vampire, dice):
    fail_bestially(vampire, dice, visibility="private")
    assert (len(vampire.gm.awaited("v5.compulsion")), vampire.ana.awaited()) == (1, [])
    assert "Bestia" not in vampire.bruno.page()


def test_a_bestial_failure_in_combat(vampire, dice):
    exchange(vampire, dice, BESTIAL, hits(2))
    assert waiting(vampire) == [("v5.compulsion", "Irene")]


@pytest.mark.parametrize(
    ("own", "theirs", "onlookers", "irene", "villain"),
    [(2, 0, 0, 0, 1), (2, 1, 4, 0, 3), (0, 3, 0, 2, 0), (1, 1, 4, 0, 0)],
)
def test_a_social_conflict_hurts_the_losers_willpower(vampire, dice, own, theirs, onlookers, irene, villain):
    dice(*hits(own, of=2))
    terms = {"purpose": "social", "opponent": vampire.villain, "onlookers": onlookers}
    vampire.ana.send("v5.contest", reason="Pulla", stands=True, **terms)
    dice(*hits(theirs))
    vampire.gm.send("v5.resist", prompt=vampire.gm.awaited("v5.resist")[0], pool=4, stands=True)
    assert [marks(vampire, each, "willpower") for each in (vampire.irene, vampire.villain)] == [
        (irene, 0),
        (villain, 0),
    ]
    assert marks(vampire, vampire.villain) == (0, 0)


def test_a_social_conflict_opens_with_its_odds_and_its_blow_names_the_track(vampire, dice):
    assert "Dados: 2" in vampire.ana.page(f"{vampire.move_url('v5.contest')}?purpose=social")
    dice(*hits(2, of=2), *hits(0))
    vampire.ana.send("v5.contest", reason="Pulla", stands=True, purpose="social", opponent=vampire.tomas)
    vampire.bruno.send("v5.resist", prompt=vampire.bruno.awaited("v5.resist")[0], pool=4, stands=True)
    void(vampire, last(vampire, "v5.damage"))
    assert "2 de daño · Superficial · Fuerza de Voluntad" in vampire.bruno.page()
