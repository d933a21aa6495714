import json
from types import MappingProxyType

import pytest

from rules.actions import ACTIONS, VERSION, run
from rules.dice import ScriptedDice
from rules.errors import RuleError
from tests.rules.helpers import SeededDice, cases, play, refused

D6 = {"die": "d6"}
SIDES = {"a": {"regular": [7]}, "b": {"fixed": 1}}
TRAIT_LIKE = ("trait", "unshake", "soak", "incapacitation", "bleed", "stabilize", "countdown", "hot_potato")
SAMPLES = {
    **{f"swade.{name}": D6 for name in TRAIT_LIKE},
    "swade.attack": {"die": "d12+4", "rate_of_fire": 3, "damage": "2d6", "toughness": 5},
    "swade.damage": {"damage": "2d6", "toughness": 5},
    "swade.blast": {"damage": "2d6", "victims": [{"toughness": 5}]},
    "swade.wound": {"damage": 9, "toughness": 5},
    "swade.deal": {"combatants": [{"id": "ana", "player": True}]},
    "swade.opposed": {"a": 9, "b": 4},
    "swade.task": {"goal": 4, "efforts": [{"outcome": "success"}]},
    "v5.pool": {"pool": 6, "hunger": 2, "impaired": True},
    "v5.reroll": {"regular": [2, 3], "positions": [1]},
    "v5.rouse": {},
    "v5.frenzy": {"difficulty": 2},
    "v5.remorse": {"humanity": 7},
    "v5.contest": SIDES,
    "v5.clash": SIDES,
    "v5.damage": {"boxes": 5, "amount": 3, "type": "lethal"},
    "v5.extended": {"count": "cascade", "goal": 5, "successes": [2]},
    "dice.free": {"expression": "4d6kh3+1"},
}


@pytest.mark.parametrize("action", ACTIONS)
def test_a_result_survives_the_ledgers_json(action):
    result = run(action, SAMPLES[action], SeededDice())
    assert json.loads(json.dumps(result), parse_float=pytest.fail) == result


@pytest.mark.parametrize("action", ACTIONS)
def test_an_unknown_field_is_refused(action):
    with refused("invalid_input"):
        play(action, SAMPLES[action] | {"luck": 1})


@cases(
    "action, input, code",
    unknown_action=("swade.dance", {}, "unknown_action"),
    action_not_text=([], {}, "unknown_action"),
    input_not_an_object=("swade.trait", ["d6"], "invalid_input"),
    no_die=("swade.trait", {}, "invalid_input"),
    die_as_number=("swade.trait", {"die": 6}, "invalid_input"),
    d7=("swade.trait", {"die": "d7"}, "bad_die"),
    wild_d7=("swade.trait", D6 | {"wild_die": 7}, "invalid_input"),
    number_as_text=("swade.trait", D6 | {"modifier": "2"}, "invalid_input"),
    number_as_float=("swade.trait", D6 | {"modifier": 2.0}, "invalid_input"),
    number_as_flag=("swade.trait", D6 | {"modifier": True}, "invalid_input"),
    flag_as_number=("swade.trait", D6 | {"wild": 1}, "invalid_input"),
    huge_modifier=("swade.trait", D6 | {"modifier": 31}, "invalid_input"),
    seven_shots=("swade.attack", D6 | {"rate_of_fire": 7}, "invalid_input"),
    too_few_targets=("swade.attack", D6 | {"rate_of_fire": 2, "targets": [{}]}, "one_target_per_shot"),
    too_many_previous=("swade.attack", D6 | {"previous": [4, 4]}, "invalid_input"),
    resized_head=("swade.attack", D6 | {"called_shot": "head", "called_penalty": -2}, "misplaced_called_penalty"),
    unwielded=("swade.attack", D6 | {"damage": "str+d6"}, "strength_needs_sheet"),
    endless_d1=("swade.damage", {"damage": "d1"}, "bad_sides"),
    all_armor=("swade.damage", {"damage": "d6", "toughness": 2, "armor": 3}, "armor_above_toughness"),
    two_heroes=("swade.blast", {"damage": "d6", "victims": [{"toughness": 5, "covers": True}] * 2}, "several_coverers"),
    unknown_card=("swade.deal", {"dealt": ["1C"]}, "invalid_input"),
    card_out_twice=("swade.deal", {"dealt": ["2C", "2C"]}, "invalid_input"),
    seated_twice=("swade.deal", {"combatants": [{"id": "ana"}] * 2}, "invalid_input"),
    sixty_cards=("swade.deal", {"combatants": [{"id": name, "draw": 10} for name in "abcdef"]}, "invalid_input"),
    hunger_six=("v5.pool", {"pool": 6, "hunger": 6}, "invalid_input"),
    sixty_one_dice=("v5.pool", {"pool": 60, "helpers": 1}, "too_many_dice"),
    short_of_automatic=("v5.pool", {"pool": 5, "difficulty": 3, "mode": "automatic"}, "no_automatic_win"),
    automatic_against_nothing=("v5.pool", {"pool": 5, "mode": "automatic"}, "invalid_input"),
    reroll_four=("v5.reroll", {"regular": [2] * 4, "positions": [0, 1, 2, 3]}, "bad_reroll"),
    reroll_none=("v5.reroll", {"regular": [2]}, "bad_reroll"),
    reroll_twice=("v5.reroll", {"regular": [2], "positions": [0, 0]}, "bad_reroll"),
    reroll_from_the_end=("v5.reroll", {"regular": [2], "positions": [-1]}, "bad_reroll"),
    reroll_hunger=("v5.reroll", {"regular": [2], "hunger_dice": [1], "positions": [1]}, "bad_reroll"),
    empty_side=("v5.contest", SIDES | {"a": {}}, "invalid_input"),
    rolled_and_fixed=("v5.contest", SIDES | {"a": {"regular": [7], "fixed": 1}}, "invalid_input"),
    overfull_track=("v5.damage", {"boxes": 3, "superficial": 2, "aggravated": 2, "type": "fire"}, "invalid_input"),
    series_against_nothing=("v5.extended", {"count": "individual", "goal": 3, "successes": [2]}, "invalid_input"),
)
def test_a_refusal_comes_before_any_die(action, input, code):
    dice = SeededDice()
    with refused(code):
        run(action, input, dice)
    assert dice.slots == []


def test_a_refusal_names_the_nested_field():
    with pytest.raises(RuleError, match=r"invalid_input \(field='b\.weapon', problem="):
        play("v5.clash", SIDES | {"b": {"fixed": 1, "weapon": 11}})


def test_an_unknown_version_is_refused():
    with refused("unknown_version"):
        run("swade.trait", D6, SeededDice(), version=VERSION + 1)


def test_any_mapping_is_an_input():
    assert play("swade.trait", MappingProxyType(D6), [2, 3])["total"] == 3


@cases(
    "faces, code",
    too_few=([2], "too_few_faces"),
    too_many=([2, 3, 4], "faces_left_over"),
    too_high=([7, 1], "impossible_face"),
    zero=([0, 1], "impossible_face"),
    not_a_number=([True, 1], "impossible_face"),
)
def test_scripted_faces_must_fit(faces, code):
    with refused(code):
        play("swade.trait", D6, faces)


@cases(
    "action, input, faces, slots",
    ace=("swade.trait", D6, [6, 1, 2], "trait.0 trait.0 wild"),
    damage=("swade.damage", {"damage": "2d6", "raise": True}, [1, 1, 1], "damage.0 damage.1 damage.raise"),
    burst=(
        "swade.attack",
        {"die": "d10", "rate_of_fire": 2, "damage": "d6"},
        [2, 9, 2, 1, 1],
        "trait.0 trait.1 wild shot.1.damage.0 shot.1.damage.raise",
    ),
    injury=("swade.incapacitation", D6, [4, 1, 3, 4, 1], "trait.0 wild injury.0 injury.1 injury.2"),
    blast=("swade.blast", SAMPLES["swade.blast"], [1, 1], "victim.0.damage.0 victim.0.damage.1"),
    deal=("swade.deal", {"combatants": [{"id": "a", "draw": 2}, {"id": "b"}]}, [1, 1, 1], "card.0 card.1 card.2"),
    pool=("v5.pool", {"pool": 3, "hunger": 1}, [1, 1, 1], "regular.0 regular.1 hunger.0"),
    reroll=("v5.reroll", {"regular": [2, 2, 2], "positions": [2, 0]}, [1, 1], "regular.0 regular.2"),
    check=("v5.rouse", {"two_dice": True}, [1, 1], "check.0 check.1"),
    free=("dice.free", {"expression": "2d6+1-d4"}, [1, 1, 1], "die.0 die.1 die.2"),
)
def test_each_die_is_asked_for_by_its_slot(action, input, faces, slots):
    asked = []

    class Listening(ScriptedDice):
        def roll(self, sides, slot):
            asked.append(slot)
            return super().roll(sides, slot)

    run(action, input, Listening(faces))
    assert asked == slots.split()
