"""Prepared turns of Savage Worlds that are not a plain attack."""

import pytest
from bs4 import BeautifulSoup

from characters.swade.sheet import POWERS, Action, Weapon
from rolls.models import Combatant, PreparedMove
from tests.pace.table import MISS, answer, mark, play, prepare, since, strike, with_story
from tests.pages import dialog
from tests.scene.reading import soup, text
from tests.swade.table import picking, rewrite, set_state, start_fight, teach

DYNAMITE = Weapon(name="Dinamita", skill="athletics", damage="3d6")


@pytest.fixture
def fight(savage, dice):
    """Irene, then Orduña, then Tomás, in a fight that does not deal itself."""
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "2C", savage.villain: "9H"}, gm_deals=True)
    return savage


def reach_tomas(fight):
    answer(fight.ana, "turn", "end_turn")
    if fight.gm.awaited("turn"):
        answer(fight.gm, "turn", "end_turn")


def protection(fight):
    return teach(fight, fight.tomas, POWERS["protection"]("notice"))


def test_a_power_used_by_hand_is_not_used_again_as_it_was_prepared(fight, dice):
    power = protection(fight)
    play(fight.bruno, "swade.use", action=power, prepare=True, **with_story(fight.tomas, "Trazo el signo."))
    dice(5, 1)
    play(fight.bruno, "swade.use", action=power)
    reach_tomas(fight)
    dice(*picking("3C", "KS", "8H", dealt=["AS", "2C", "9H"]))
    play(fight.gm, "next_round")
    assert fight.state(fight.tomas)["power_spent"] == 1
    assert "a mano" in PreparedMove.objects.get().problem
    assert "Trazo el signo." in fight.bruno.page()


def test_a_free_roll_by_hand_leaves_the_prepared_turn_ready(fight, dice):
    prepare(fight.bruno, fight.villain)
    dice(*MISS)
    play(fight.bruno, "swade.trait", reason="Miro", trait="notice", wild=True)
    assert PreparedMove.objects.get().problem == ""


def test_a_resisted_power_is_not_spent_on_someone_who_has_fallen(fight):
    snare = Action(name="Enredar", trait="notice", cost=2, resisted_by="agility", leaves="entangled")
    play(fight.bruno, "swade.use", action=teach(fight, fight.tomas, snare), target=fight.villain, prepare=True)
    set_state(fight, fight.villain, incapacitated=True)
    before = mark(fight)
    reach_tomas(fight)
    assert (since(fight, before), fight.state(fight.tomas)) == ([], {})
    assert "Orduña ha caído" in PreparedMove.objects.get().problem


def test_someone_who_has_fallen_is_not_supported(fight):
    play(fight.bruno, "swade.support", trait="notice", target=fight.irene, helps="fighting", prepare=True)
    answer(fight.ana, "turn", "end_turn")
    set_state(fight, fight.irene, incapacitated=True)
    answer(fight.gm, "turn", "end_turn")
    assert "Irene ha caído" in PreparedMove.objects.get().problem


def test_a_power_that_nobody_resists_reaches_the_fallen(fight, dice):
    play(fight.bruno, "swade.use", action=protection(fight), target=fight.irene, prepare=True)
    answer(fight.ana, "turn", "end_turn")
    set_state(fight, fight.irene, incapacitated=True)
    dice(5, 1)
    answer(fight.gm, "turn", "end_turn")
    assert fight.state(fight.tomas)["power_spent"] == 1


def test_a_prepared_power_is_listed_by_its_name(fight):
    play(fight.bruno, "swade.use", action=protection(fight), prepare=True)
    assert "Protección" in text(soup(fight.gm).select_one("#turn"))


@pytest.mark.parametrize(
    ("typed", "thrown"), [({"damage": "3d6"}, ("4d6", 2)), ({"damage": "2d6", "ap": 1}, ("2d6", 1))]
)
def test_a_grenades_numbers_are_read_afresh_but_what_was_typed_stays(fight, dice, typed, thrown):
    rewrite(fight, fight.tomas, weapons=[DYNAMITE.model_dump()])
    play(fight.bruno, "swade.grenade", reason="Dinamita", weapon=DYNAMITE.id, prepare=True, **typed)
    rewrite(fight, fight.tomas, weapons=[DYNAMITE.model_dump() | {"damage": "4d6", "ap": 2}])
    dice(5, 1)
    reach_tomas(fight)
    (landing,) = fight.gm.awaited("swade.area")
    assert (landing.data["damage"], landing.data["ap"]) == thrown


def test_the_second_of_two_prepared_actions_starts_with_their_penalty(fight):
    prepare(fight.bruno, fight.villain, ticked=["actions_2", "running"])
    second = BeautifulSoup(dialog(fight.bruno, "swade.support").text, "html.parser")
    assert [each["value"] for each in second.select(".chips [selected], .chips [checked]")] == ["actions_2"]


def test_the_second_action_keeps_its_penalty_when_someone_cuts_in(fight, dice):
    dice(*MISS)
    strike(fight.ana, fight.villain, ticked=["actions_2"])
    Combatant.objects.filter(speaker=fight.tomas.pk).update(rank=1000)
    second = BeautifulSoup(dialog(fight.ana, "swade.attack").text, "html.parser")
    assert second.select_one("[name=prepare]")
    assert [each["value"] for each in second.select(".chips [selected], .chips [checked]")] == ["actions_2"]
