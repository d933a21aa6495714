"""The odds against icepool, which is told the rules afresh and tries every combination of dice."""

import icepool
import pytest

from rules.odds import odds, success_chance
from tests.rules.helpers import cases, refused


def acing(sides):
    return icepool.d(sides).explode(depth=12)


def chances(die, names):
    return pytest.approx({name: float(die.probability(rank)) for rank, name in enumerate(names)}, abs=1e-6)


def harm(damage, toughness):
    return damage.map(lambda total: (max(total, 0) >= toughness) + (max(total, 0) >= toughness + 4))


def best_shot(sides, needs, wild, grade):
    """The best of `grade(shot, raised)` over the hits, or 0 for none."""

    def hits(*totals):
        shots = list(totals[: len(needs)])
        if wild and totals[-1] == 1 and totals.count(1) > len(totals) / 2:
            return (0,) * len(needs)
        if wild:
            shots[shots.index(min(shots))] = max(min(shots), totals[-1])
        return tuple((total >= need) + (total >= need + 4) for total, need in zip(shots, needs, strict=True))

    def best(*levels):
        return icepool.highest([icepool.Die([0]), *(grade(shot, n == 2) for shot, n in enumerate(levels) if n)])

    dice = [acing(die).clip(None, max(*needs, 0) + 4) for die in [sides] * len(needs) + [6] * wild]
    return icepool.map(hits, *dice, star=False).map(best, star=True)


@pytest.mark.parametrize(
    ("die", "percent"), [("unskilled", 32.29), ("d4", 62.5), ("d6", 75), ("d8", 81.25), ("d10", 85), ("d12", 87.5)]
)
def test_a_wild_card_reaches_4(die, percent):
    assert 100 * success_chance("swade.trait", {"die": die}) == pytest.approx(percent, abs=0.005)


@pytest.mark.parametrize(("die", "percent"), [("d6", 25.85), ("d8", 24.65)])
def test_a_d6_raises_more_often_than_a_d8(die, percent):
    assert 100 * odds("swade.trait", {"die": die})["raise"] == pytest.approx(percent, abs=0.005)


@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize("modifier", [-7, 0, 3, 9])
def test_trait(modifier, wild):
    def grade(trait, wild_die):
        total = max(trait, wild_die) + modifier
        return 0 if trait == wild_die == 1 else 1 + (total >= 4) + (total >= 8)

    expected = icepool.map(grade, acing(8), acing(6) if wild else 0)
    names = ["critical_failure", "failure", "success", "raise"]
    result = odds("swade.soak", {"die": "d8", "modifier": modifier, "wild": wild})
    assert result == chances(expected, names)
    assert list(result) == names


@pytest.mark.parametrize(("bonus", "toughness"), [(0, 9), (-8, 2), (-8, 3), (20, 5)])
def test_damage(bonus, toughness):
    input = {"damage": "d8+d4", "bonus": bonus, "raise": True, "toughness": toughness, "armor": 2, "ap": 3}
    expected = harm(acing(8) + acing(4) + acing(6) + bonus, toughness - 2)
    assert odds("swade.damage", input) == chances(expected, ["no_effect", "shaken", "wounds"])


@cases(
    "sides, wild, modifier, targets",
    one_shot=(8, True, 0, [(5, 6)]),
    extra=(6, False, -1, [(4, 5), (6, 9)]),
    spread=(6, True, 0, [(5, 4), (3, 12), (4, 8)]),
    ones_would_hit=(4, True, 4, [(4, 9), (6, 5), (2, 7), (3, 11)]),
    ones_would_raise=(4, True, 12, [(4, 9), (4, 5)]),
)
def test_attack(sides, wild, modifier, targets):
    attack = {"die": f"d{sides}", "wild": wild, "modifier": modifier, "rate_of_fire": len(targets)}
    attack["targets"] = [{"difficulty": difficulty, "toughness": toughness} for difficulty, toughness in targets]
    needs = [difficulty - modifier for difficulty, _ in targets]
    damage = {False: 2 @ acing(6) + 1, True: 3 @ acing(6) + 1}

    hit = best_shot(sides, needs, wild, lambda shot, raised: icepool.Die([1 + raised]))
    hurt = best_shot(sides, needs, wild, lambda shot, raised: 1 + harm(damage[raised], targets[shot][1]))

    assert odds("swade.attack", attack) == chances(hit, ["miss", "hit", "raise"])
    assert odds("swade.attack", attack | {"damage": "2d6+1"}) == chances(
        hurt, ["miss", "no_effect", "shaken", "wounds"]
    )
    assert success_chance("swade.attack", attack) == pytest.approx(1 - hit.probability(0))


def test_a_called_shot_counts_as_its_parts():
    attack = {"die": "d8", "damage": "2d6"}
    called = odds("swade.attack", attack | {"called_shot": "face", "toughness": 9, "armor": 3})
    assert called == odds("swade.attack", attack | {"modifier": -5, "bonus": 4, "toughness": 6})


def test_the_largest_attack_sums_to_one():
    attack = {"die": "d12", "rate_of_fire": 6, "damage": "100d2-100", "toughness": 200}
    assert sum(odds("swade.attack", attack).values()) == pytest.approx(1)


def test_an_earlier_roll_is_ignored():
    assert odds("swade.trait", {"die": "d8", "previous": [9]}) == odds("swade.trait", {"die": "d8"})


@pytest.mark.parametrize(
    ("action", "input"), [("swade.damage", {"damage": "2d6"}), ("swade.wound", {}), ("dice.free", {"expression": "d6"})]
)
def test_some_actions_have_no_odds(action, input):
    assert odds(action, input) is None
    assert success_chance(action, input) is None


def test_odds_refuse_what_the_action_would():
    with refused("bad_die"):
        odds("swade.trait", {"die": "d7"})
