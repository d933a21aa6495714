import pytest

from characters.v5.sheet import Sheet
from games.errors import Refusal
from tests.factories import VampireSheet
from tests.pages import buttons, card, dialog
from tests.party import as_fields
from tests.v5.helpers import adjust, attack, blows, defend, errors, exchange, hits, last, modifiers, verdict, waiting

FIGHTS_BACK, ALL_OUT = {"stance": "attack"}, {"stance": "all_out_attack"}


@pytest.mark.parametrize(
    ("declared", "faces", "answer", "answering", "damage"),
    [
        pytest.param({}, hits(1), {}, hits(3), {}, id="a dodge hurts nobody"),
        pytest.param({}, hits(2), {}, hits(2), {"Orduña": 1}, id="a tie hits a dodger"),
        pytest.param({}, hits(1), FIGHTS_BACK, hits(3), {"Irene": 2}, id="fighting back"),
        pytest.param({}, hits(2), FIGHTS_BACK, hits(2), {"Irene": 1, "Orduña": 1}, id="a tie hurts both"),
        pytest.param({"weapon": "club"}, hits(3), {}, hits(2), {"Orduña": 3}, id="a weapon"),
        pytest.param(ALL_OUT, hits(3), FIGHTS_BACK, hits(2), {"Irene": 2, "Orduña": 2}, id="all-out attack"),
        pytest.param({}, hits(4), {"stance": "all_out_defence"}, hits(5, of=5), {}, id="all-out defence"),
        pytest.param({"aim": 2}, hits(4), {}, hits(1), {"Orduña": 1}, id="a called shot"),
        pytest.param({"move": "stake"}, hits(2, of=2), {}, hits(0), {"Orduña": 2}, id="a weak stake"),
        pytest.param({}, hits(3), {"mode": "half"}, [], {"Orduña": 1}, id="taking half"),
        pytest.param({}, hits(3), {"mode": "passive", **FIGHTS_BACK}, [], {}, id="passive never hurts"),
    ],
)
def test_an_exchange(vampire, dice, declared, faces, answer, answering, damage):
    exchange(vampire, dice, faces, answering, answer=answer, **declared)
    assert {name: amount for name, (amount, _type) in blows(vampire).items()} == damage


@pytest.mark.parametrize(
    ("declared", "traits", "added"),
    [
        ({"weapon": "sword"}, "dexterity melee", {}),
        ({"weapon": "pistol"}, "composure firearms", {"cover": -2}),
        ({"weapon": "pistol", "cover": "concealed"}, "composure firearms", {"cover": -1}),
        ({"weapon": "pistol", "cover": "slit"}, "composure firearms", {"cover": 2}),
        ({"weapon": "pistol", "both_exposed": True}, "composure firearms", {"cover": -2}),
        ({"weapon": "thrown_knife"}, "dexterity athletics", {"cover": -2}),
        ({"weapon": "thrown_object", "cover": "hard"}, "strength athletics", {}),
        ({"weapon": "pistol", "engaged": "foe", "cover": "none"}, "strength firearms", {}),
        ({"weapon": "rifle", "engaged": "foe"}, "strength firearms", {"large_gun_in_melee": -2}),
        ({"weapon": "pistol", "engaged": "other"}, "strength firearms", {"shooting_out_of_melee": -2}),
        ({"cover": "none", "minor_actions": 1}, "strength brawl", {"cover": -2, "minor_actions": -1}),
        ({"move": "bite", "weapon": "pistol"}, "strength brawl", {"move": -2}),
    ],
)
def test_the_usual_pools_and_their_modifiers(vampire, declared, traits, added):
    entry = attack(vampire.ana, vampire.villain, **declared)
    assert (entry.data["detail"]["pool"]["traits"], modifiers(entry)) == (traits.split(), added)


@pytest.mark.parametrize(
    ("sheet", "added"), [({}, {"cover": -2}), ({"rapid_reflexes": True}, {}), ({"armor": "tactical"}, None)]
)
def test_dodging_a_shot_in_the_open(vampire, sheet, added):
    attack(vampire.ana, vampire.npc("Blanco", sheet=VampireSheet(**sheet)), weapon="pistol")
    assert modifiers(defend(vampire.gm)) == ({"cover": -2, "heavy_armor": -1} if added is None else added)


@pytest.mark.parametrize(("cover", "added"), [("none", {}), ("hard", {"cover": -2})])
def test_by_house_rule_two_sides_in_the_open_ignore_it(vampire, cover, added):
    vampire.gm.do("v5.house_rules", shared_exposure=True)
    assert modifiers(attack(vampire.ana, vampire.villain, weapon="pistol", cover=cover, both_exposed=True)) == {}
    assert modifiers(defend(vampire.gm)) == added


def test_a_gun_in_a_melee_is_met_with_brawl(vampire):
    attack(vampire.ana, vampire.villain, weapon="pistol", engaged="foe")
    answer = defend(vampire.gm)
    assert (answer.data["detail"]["pool"]["traits"], modifiers(answer)) == (["strength", "brawl"], {})


@pytest.mark.parametrize(("weapon", "cover", "then"), [("fists", "none", ""), ("rifle", "hard", "hard")])
def test_changing_weapon_keeps_only_real_cover(vampire, weapon, cover, then):
    form = vampire.ana.send("v5.attack", refill="weapon", weapon=weapon, cover=cover).context["form"]
    assert form["cover"].value() == then


def test_a_quick_npc_shoots_with_its_physical_pool(vampire):
    thug = vampire.npc("Matón", sheet=Sheet(pools={"physical": 6, "social": 2, "mental": 3}))
    assert attack(vampire.gm, vampire.irene, speaker=thug, weapon="pistol").input["pool"] == 6


def test_a_bite_is_two_aggravated_and_only_for_vampires(vampire, dice):
    exchange(vampire, dice, hits(1, of=2), hits(0), move="bite")
    assert blows(vampire) == {"Orduña": (2, "aggravated")}
    mortal = vampire.npc("Sereno", sheet=VampireSheet(vampire=False))
    assert errors(attack, vampire.gm, vampire.irene, speaker=mortal, move="bite")


def test_a_hold_eases_a_bite_and_lapses_unless_it_is_won_again(vampire, dice):
    exchange(vampire, dice, hits(3), hits(1), move="grapple")
    vampire.gm.do("next_round", skip=True)
    assert (vampire.state(vampire.villain)["grappled_by"], blows(vampire)) == (str(vampire.irene.pk), {})
    exchange(vampire, dice, hits(3), hits(1), move="grapple")
    vampire.gm.do("next_round", skip=True)
    assert "move=bite" in vampire.ana.page()
    exchange(vampire, dice, hits(3), hits(1), move="bite")
    vampire.gm.do("next_round", skip=True)
    assert "grappled_by" not in vampire.state(vampire.villain)


def test_winning_an_exchange_breaks_a_hold(vampire, dice):
    exchange(vampire, dice, hits(3), hits(1), move="grapple")
    exchange(vampire, dice, hits(1), hits(3, of=3), move="grapple")
    assert "grappled_by" not in vampire.state(vampire.villain)


def test_a_stake_paralyses_a_vampire_who_then_cannot_defend(vampire, dice):
    exchange(vampire, dice, hits(5, of=5), hits(0), move="stake", pool=7)
    assert (vampire.state(vampire.villain)["staked"], blows(vampire)) == (True, {})


def test_a_stake_only_wounds_a_mortal(vampire, dice):
    vampire.villain = vampire.npc("Sereno", sheet=VampireSheet(vampire=False))
    clash = exchange(vampire, dice, hits(6, of=6), hits(0), move="stake", pool=8)
    assert blows(vampire) == {"Sereno": (6, "lethal")}
    assert "6" in verdict(clash)


def test_someone_who_falls_before_answering_cannot_defend(vampire, dice):
    dice(*hits(3))
    attack(vampire.ana, vampire.tomas)
    adjust(vampire, vampire.tomas, torpor=True)
    with pytest.raises(Refusal):
        defend(vampire.bruno)
    vampire.bruno.answer("v5.defend", "v5.yield", mode="surprised")
    assert blows(vampire) == {"Tomás": (3, "superficial")}


def test_further_defences_are_counted_until_the_next_turn(vampire):
    def dodge():
        attack(vampire.ana, vampire.villain)
        return defend(vampire.gm).result["dice"]

    assert [dodge(), dodge(), dodge()] == [4, 3, 2]
    vampire.gm.do("next_round", skip=True)
    assert dodge() == 4


@pytest.mark.parametrize("already_waiting", [False, True])
def test_an_all_out_attack_leaves_no_defence_against_others(vampire, already_waiting):
    attacks = [(vampire.ana, vampire.villain, "all_out_attack"), (vampire.bruno, vampire.irene, "attack")]
    for member, target, stance in reversed(attacks) if already_waiting else attacks:
        attack(member, target, stance=stance)
    with pytest.raises(Refusal):
        defend(vampire.ana)


def test_an_all_out_defence_takes_the_whole_turn(vampire):
    attack(vampire.ana, vampire.tomas)
    defend(vampire.bruno, stance="all_out_defence")
    assert "defender con todo" in errors(attack, vampire.bruno, vampire.irene)
    attack(vampire.gm, vampire.irene, vampire.tomas, speaker=vampire.villain)
    assert errors(defend, vampire.bruno, stance="attack")
    assert errors(defend, vampire.ana, stance="all_out_defence")


def test_a_split_pool_shares_its_hunger_and_meets_each_opponent(vampire, dice):
    fields = {"pool": 5, "hunger": 3}
    assert "5" in errors(attack, vampire.ana, vampire.villain, vampire.tomas, split="4, 4", **fields)
    dice(*hits(3, of=3), *hits(1, of=2))
    first = attack(vampire.ana, vampire.villain, vampire.tomas, split="3 y 2", **fields)
    assert [len(each.result["hunger_dice"]) for each in first.post.entries.order_by("seq")] == [2, 1]
    dice(*hits(1), *hits(0))
    defend(vampire.gm)
    defend(vampire.bruno)
    assert blows(vampire) == {"Orduña": (2, "superficial"), "Tomás": (1, "superficial")}


def test_surprise_meets_the_first_attack_with_one_success(vampire, dice):
    dice(*hits(2), *hits(1))
    vampire.ana.do("v5.contest", reason="Por detrás", opponent=vampire.tomas, purpose="surprise", stands=True)
    assert vampire.bruno.answer("v5.resist", "v5.resist", stands=True).data["detail"]["pool"]["traits"] == [
        "wits",
        "awareness",
    ]
    assert errors(attack, vampire.ana, vampire.tomas, **ALL_OUT)
    dice(*hits(3))
    attack(vampire.ana, vampire.tomas)
    attack(vampire.ana, vampire.tomas)
    first, second = sorted(vampire.bruno.awaited("v5.defend"), key=lambda prompt: prompt.id)
    assert vampire.bruno.client.get(vampire.move_url("v5.defend"), as_fields({"prompt": second})).status_code == 200
    vampire.bruno.do("v5.yield", prompt=first, mode="surprised")
    assert blows(vampire) == {"Tomás": (2, "superficial")}


def test_the_gm_may_rule_surprise_but_not_for_an_all_out_attack(vampire):
    attack(vampire.ana, vampire.villain, **ALL_OUT)
    with pytest.raises(Refusal):
        vampire.gm.answer("v5.defend", "v5.yield", mode="surprised")
    assert waiting(vampire) == [("v5.defend", "Orduña")]


def test_initiative_is_a_rating(vampire):
    quick = vampire.npc("Rápida", sheet=VampireSheet(traits={"composure": 4, "awareness": 3}))
    vampire.gm.do("fight", combatants=[vampire.irene, quick])
    assert last(vampire, "v5.turn").data["detail"]["order"] == [str(quick.pk), str(vampire.irene.pk)]


def test_a_manoeuvre_takes_the_turn(vampire):
    vampire.gm.do("fight", combatants=[vampire.irene])
    vampire.ana.do("v5.pool", reason="Flanquear", pool=4, manoeuvre=True)
    assert not vampire.ana.awaited("turn")


def test_a_turn_does_not_end_with_an_exchange_open(vampire):
    attack(vampire.ana, vampire.villain)
    with pytest.raises(Refusal):
        vampire.gm.do("next_round", skip=True)


def test_whoever_is_shot_at_from_someone_elses_melee_dodges_under_fire(vampire, dice):
    dice(*hits(1, of=2))
    roll = attack(vampire.ana, vampire.villain, weapon="pistol", engaged="other")
    assert modifiers(roll) == {"shooting_out_of_melee": -2}
    form = dialog(vampire.gm, "v5.defend", prompt=vampire.gm.awaited("v5.defend")[0]).context["form"]
    assert (form.initial["pool"], form.initial["cover"]) == ("Destreza + Atletismo", "none")


def test_only_the_gm_takes_half_on_an_attack(vampire, dice):
    roll = attack(vampire.gm, vampire.irene, speaker=vampire.villain, mode="half")
    assert (roll.result["successes"], roll.data["steps"][0]["dice"]) == (2, [])
    dice(*hits(1))
    defend(vampire.ana)
    assert blows(vampire) == {"Irene": (1, "superficial")}
    assert "Tomar la mitad" in card(last(vampire, "v5.clash"))
    dice(*hits(4))
    assert attack(vampire.bruno, vampire.villain, mode="half").result["successes"] == 4


def test_no_defence_is_not_shown_as_a_dodge(vampire, dice):
    dice(*hits(2))
    attack(vampire.ana, vampire.villain)
    vampire.gm.answer("v5.defend", "v5.yield", mode="helpless")
    assert "Orduña Sin defensa = 0 éxitos" in card(last(vampire, "v5.clash"))


def test_a_split_attack_names_what_went_into_the_whole_pool(vampire, dice):
    dice(*hits(5, of=5))
    assert "+1 ayuda" in card(attack(vampire.ana, vampire.villain, vampire.tomas, helpers=1))


def test_the_next_turn_is_offered_once_the_exchange_is_over(vampire, dice):
    dice(*hits(1))
    attack(vampire.ana, vampire.villain)
    vampire.gm.answer("turn", "end_turn")
    assert "next_round" not in buttons(vampire.gm)
    dice(*hits(2))
    defend(vampire.gm)
    assert vampire.gm.awaited("round")


def test_a_result_that_a_players_answer_set_off_is_not_signed_by_them(vampire, dice):
    dice(*hits(1), *hits(2))
    attack(vampire.gm, vampire.irene, speaker=vampire.villain)
    defend(vampire.ana)
    assert "automático" in vampire.bruno.page()
