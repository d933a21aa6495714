from hypothesis import given
from hypothesis import strategies as st

from rules.actions import run
from tests.rules.helpers import SeededDice, cases, column, pick, play, seeded

SWORD = {"die": "d8", "difficulty": 5, "damage": "d8+d6", "toughness": 6}
BURST = {"die": "d8", "rate_of_fire": 3}
GAP = {"called_shot": "gap", "called_penalty": -4}


@cases(
    "extras, to_hit, damage_faces, total, damage, shaken, wounds",
    both_numbers_just_met=({}, [5, 2], [4, 2], 5, 6, True, 0),
    raise_die_aces=({}, [8, 1, 2], [3, 2, 6, 3], 9, 14, True, 2),
    one_raise_die_only=({}, [8, 7, 2], [1, 1, 3], 15, 5, False, 0),
    modifiers_only_to_hit=({"modifier": 2, "wounds": 1}, [4, 1], [3, 2], 5, 5, False, 0),
    joker=({"modifier": 2, "bonus": 2}, [3, 2], [2, 2], 5, 6, True, 0),
    head=({"called_shot": "head"}, [8, 1, 2], [3, 3], 5, 10, True, 1),
    face=({"called_shot": "face", "toughness": 9, "armor": 3}, [8, 2, 2], [3, 3], 5, 10, True, 1),
    large_gap=(GAP | {"toughness": 12, "armor": 4}, [8, 1, 1], [5, 3], 5, 8, True, 0),
    ap_to_spare=({"toughness": 8, "armor": 2, "ap": 4}, [5, 1], [3, 2], 5, 5, False, 0),
    miss_rerolled=({"previous": [3]}, [6, 1], [5, 5], 6, 10, True, 1),
)
def test_a_hit(extras, to_hit, damage_faces, total, damage, shaken, wounds):
    [shot] = play("swade.attack", SWORD | extras, to_hit + damage_faces)["shots"]
    assert (shot["total"], shot["damage"], shot["shaken"], shot["wounds"]) == (total, damage, shaken, wounds)


@cases(
    "attack, faces, totals, hits, outcome",
    miss=(SWORD, [4, 3], [4], 0, "failure"),
    long_range=({"die": "d10", "range": "long"}, [7, 2], [3], 0, "failure"),
    wild_die_is_no_fourth_shot=(BURST, [5, 6, 7, 4], [5, 6, 7], 3, "success"),
    wild_die_takes_the_first_lowest=(BURST, [5, 2, 2, 4], [5, 4, 2], 2, "success"),
    half_are_ones=(BURST, [1, 5, 2, 1], [1, 5, 2], 1, "success"),
    most_are_ones=(BURST | {"damage": "2d8"}, [1, 1, 7, 1], [1, 1, 7], 0, "critical_failure"),
    wild_die_spared=(BURST, [1, 1, 1, 2], [2, 1, 1], 0, "failure"),
    shots_stand_alone=({"die": "d10", "rate_of_fire": 2, "difficulty": 9}, [7, 8, 2], [7, 8], 0, "failure"),
)
def test_shots(attack, faces, totals, hits, outcome):
    result = play("swade.attack", attack, faces)
    assert (result["totals"], sum(column(result["shots"], "hit")), result["outcome"]) == (totals, hits, outcome)


def test_each_hit_of_a_burst_has_its_own_damage():
    result = play("swade.attack", BURST | {"damage": "2d8", "toughness": 7}, [5, 2, 3, 4, 3, 4, 7, 6])
    assert column(result["shots"], "damage") == [7, 13, None]
    assert column(result["shots"], "die") == [0, 3, 2]
    assert column(result["dice"], "kept") == [True, False, True, True]


def test_a_burst_spread_over_two_targets():
    attack = {"die": "d8", "rate_of_fire": 2, "damage": "2d6", "targets": [{"toughness": 5}, {"toughness": 9}]}
    shots = play("swade.attack", attack, [5, 6, 2, 4, 5, 4, 5])["shots"]
    assert (column(shots, "shaken"), column(shots, "wounds")) == ([True, True], [1, 0])


def test_a_target_borrows_what_it_leaves_out():
    shared = {"damage": "d6", "difficulty": 5, "toughness": 8, "armor": 2, "ap": 2}
    targets = [{"difficulty": 3}, {"toughness": 7}, {"toughness": None}]
    shots = play("swade.attack", BURST | shared | {"targets": targets}, [5, 5, 5, 2, 1, 1, 1])["shots"]
    assert (column(shots, "difficulty"), column(shots, "toughness")) == ([3, 5, 5], [6, 7, None])


def test_a_hit_shows_its_working():
    attack = SWORD | {"damage": "d8+1", "bonus": 2, "called_shot": "face", "armor": 2, "modifier": 9}
    [shot] = play("swade.attack", attack, [5, 1, 2, 3])["shots"]
    assert column(shot["damage_dice"], "raise") == [False, True]
    assert pick(shot, ["damage_bonus", "toughness", "damage"]) == {"damage_bonus": 7, "toughness": 4, "damage": 12}


@cases(
    "attack, faces, kept",
    higher_but_no_better=(SWORD | {"previous": [5]}, [7, 1], "previous"),
    more_hits=(BURST | {"previous": [12, 2, 2]}, [4, 4, 2, 2], "new"),
    more_raises=(BURST | {"previous": [4, 2, 2]}, [8, 1, 2, 2, 2], "new"),
    raise_for_a_hit=(BURST | {"previous": [4, 4, 2]}, [8, 1, 2, 2, 2], "previous"),
    critical_failure=(SWORD | {"previous": [9]}, [1, 1], "new"),
)
def test_benny_reroll(attack, faces, kept):
    assert play("swade.attack", attack, faces)["kept"] == kept


@seeded
@given(shots=st.integers(1, 6), wild=st.booleans(), modifier=st.integers(-4, 8), seed=st.integers())
def test_there_are_never_more_hits_than_shots(shots, wild, modifier, seed):
    attack = SWORD | {"rate_of_fire": shots, "wild": wild, "modifier": modifier}
    result = run("swade.attack", attack, SeededDice(seed))
    assert len(result["shots"]) == len(set(column(result["shots"], "die"))) == shots
    assert all(shot["hit"] == ("damage" in shot) for shot in result["shots"])
