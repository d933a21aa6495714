import pytest

from games.errors import Refusal
from tests.pages import buttons, card, dialog
from tests.swade.table import GUN, SWORD, attack, blows, extra, notice, rewrite, set_state, start_fight, weapon


def filled(form, *names):
    return [form[name].value() for name in names]


def test_a_trait_fills_in_its_die(savage):
    assert filled(dialog(savage.ana, "swade.trait", trait="fighting").context["form"], "die") == ["d8"]
    assert filled(dialog(savage.ana, "swade.trait", trait="riding").context["form"], "die") == ["d4-2"]


@pytest.mark.parametrize(("held", "values"), [(SWORD, ["2d6", 1, False, 6, 5]), (GUN, ["2d6", 3, True, 4, 5])])
def test_a_weapon_and_a_target_fill_in_the_rest(savage, held, values):
    form = dialog(savage.ana, "swade.attack", weapon=weapon(savage.irene, held), target=savage.villain).context["form"]
    assert filled(form, "damage", "rate_of_fire", "recoil", "difficulty", "toughness") == values


@pytest.mark.parametrize(("typed", "reason"), [("Espada", "Subfusil"), ("A la desesperada", "A la desesperada")])
def test_changing_weapon_changes_only_a_reason_that_it_had_filled_in(savage, typed, reason):
    response = savage.ana.send("swade.attack", refill="weapon", weapon=weapon(savage.irene, GUN), reason=typed)
    assert filled(response.context["form"], "reason") == [reason]


def test_the_targets_numbers_win_over_the_forms(savage):
    roll = attack(savage.ana, savage.villain, difficulty=1, toughness=1)
    assert (roll.input["difficulty"], roll.input["toughness"]) == (6, 5)


@pytest.mark.parametrize(("fields", "difficulty"), [({}, 6), ({"ranged": True}, 4), ({"range": "long"}, 4)])
def test_with_no_weapon_parry_counts_only_in_melee(savage, fields, difficulty):
    assert attack(savage.ana, savage.villain, weapon=None, die="d6", **fields).input["difficulty"] == difficulty


def test_wounds_fatigue_the_joker_and_being_unskilled_are_named(savage, dice):
    set_state(savage, savage.irene, wounds=2, fatigue=1)
    start_fight(savage, dice, {savage.irene: "joker_red"})
    dice(3, 5)
    text = card(notice(savage.ana, trait="riding"))
    for part in ("−2 por heridas", "−1 por fatiga", "+2 joker", "−2 sin entrenar", "= 2"):
        assert part in text


def test_what_the_table_adds_to_damage_is_named(savage, dice):
    start_fight(savage, dice, {savage.irene: "joker_red"})
    dice(8, 1, 2, 1, 1)
    assert "+2 joker +4 ataque apuntado = 8" in card(attack(savage.ana, savage.villain, called_shot="head"))


def test_an_injury_is_named(savage):
    set_state(savage, savage.irene, injury="guts_agility")
    roll = notice(savage.ana, trait="agility")
    assert roll.input["die"] == "d4"
    assert "lesión" in card(roll)


def test_a_value_typed_over_the_sheets_is_marked(savage):
    assert not notice(savage.ana, die="d6").typed_over
    assert notice(savage.ana, die="d12").typed_over
    assert attack(savage.ana, savage.villain, damage="4d6", ap=3).data["detail"]["typed_over"] == ["damage", "ap"]


def test_someone_shaken_is_warned_and_the_card_says_so(savage):
    set_state(savage, savage.irene, shaken=True)
    set_state(savage, savage.tomas, bleeding=True)
    assert "sólo tiene acciones gratuitas" in dialog(savage.ana, "swade.attack").text
    assert "con aturdimiento" in card(attack(savage.ana, savage.villain))
    assert "con aturdimiento" in card(savage.ana.do("swade.stabilize", patient=savage.tomas))
    assert "con aturdimiento" not in card(savage.ana.do("swade.unshake"))


def test_a_burst_is_spread_over_targets(savage, dice):
    guard = extra(savage)
    dice(6, 1, 7, 2, 3, 3, 4, 5)
    roll = attack(savage.ana, savage.villain, GUN, rate_of_fire=3, recoil=True, target_3=guard)
    assert "−2 retroceso" in card(roll)
    assert blows(savage.gm) == [("Orduña", 6), ("Guardia", 9)]


def test_a_called_shot_meets_the_armor_of_its_place(savage):
    rewrite(savage, savage.villain, armor={"torso": 4, "legs": 1})
    met = [attack(savage.ana, savage.villain, called_shot=aim).input["toughness"] for aim in ("", "leg", "head")]
    assert met == [9, 6, 5]


def test_a_hit_on_the_hand_tells_the_gm(savage, dice):
    dice(8, 2, 1, 1, 1)
    attack(savage.ana, savage.villain, called_shot="hand")
    assert "puede desarmar" in savage.gm.awaited("swade.disarm")[0].label


def test_a_hit_on_an_item_does_not_hurt_its_holder(savage, dice):
    dice(7, 1, 5, 5)
    attack(savage.ana, savage.villain, called_shot="item", called_penalty=-1, toughness=8)
    assert not blows(savage.gm)


def test_extras_roll_as_a_group_with_a_wild_die(savage):
    roll = notice(savage.gm, speaker=extra(savage), wild=False, group=True)
    assert (roll.input["wild"], roll.typed_over) == (True, False)


def test_a_request_fixes_the_terms(savage):
    savage.gm.do("swade.request", reason="Un ruido", asked=[savage.irene], trait="notice", modifier=-2, target=6)
    roll = savage.ana.answer("request", "swade.trait", die="d12", modifier=5, target=1)
    assert (roll.reason, roll.input["die"], roll.input["modifier"], roll.input["target"]) == ("Un ruido", "d6", -2, 6)


def test_the_card_says_when_the_gm_acts_for_a_player(savage):
    assert notice(savage.gm, speaker=savage.irene).by_proxy
    with pytest.raises(Refusal):
        notice(savage.bruno, speaker=savage.irene)


class TestSecretDefences:
    @pytest.fixture
    def ghost(self, savage):
        ghost = extra(savage, "Espectro", secret_defences=True)
        rewrite(savage, ghost, parry=7, toughness=9)
        return ghost

    def test_neither_the_dialog_nor_its_odds_show_them(self, savage, ghost):
        context = dialog(savage.ana, "swade.attack", weapon=weapon(savage.irene, SWORD), target=ghost).context
        assert filled(context["form"], "difficulty", "toughness", "armor", "visibility") == ["", "", "", "blind"]
        assert not context["forecast"].chances

    def test_the_attack_is_blind_and_waits_for_the_gm(self, savage, ghost, dice):
        dice(7, 1, 5, 5)
        roll = attack(savage.ana, ghost, visibility="open")
        assert (roll.visibility, blows(savage.gm)) == ("blind", [])
        savage.gm.answer("blind", "apply")
        savage.gm.answer("swade.blow", "swade.accept")
        assert savage.state(ghost) == {"shaken": True}
        assert "Dureza 9" in savage.gm.page()
        assert "Dureza 9" not in savage.ana.page()

    def test_one_secret_target_makes_the_whole_burst_blind(self, savage, ghost):
        assert attack(savage.ana, savage.villain, GUN, rate_of_fire=2, target_2=ghost).visibility == "blind"

    def test_a_roll_revealed_before_it_is_applied_still_lands(self, savage, ghost, dice):
        dice(7, 1, 5, 5)
        savage.gm.do("reveal", roll=attack(savage.ana, ghost))
        savage.gm.answer("blind", "apply")
        assert savage.gm.answer("swade.blow", "swade.accept").input["damage"] == 10

    def test_damage_is_rerolled_only_by_the_gm_and_once_applied(self, savage, ghost, dice):
        set_state(savage, savage.irene, bennies=1)
        dice(7, 1, 5, 4)
        roll = attack(savage.ana, ghost)
        assert not buttons(savage.ana) & {"swade.reroll", "swade.reroll_damage"}
        with pytest.raises(Refusal):
            savage.gm.do("swade.reroll_damage", roll=roll)
        savage.gm.answer("blind", "apply")
        assert savage.ana.send("swade.reroll_damage", roll=roll).status_code == 404
        dice(5, 5)
        savage.gm.do("swade.reroll_damage", roll=roll)
        assert blows(savage.gm) == [("Espectro", 10)]

    def test_the_gms_own_damage_is_blind_too(self, savage, ghost):
        assert savage.gm.do("swade.hurt", speaker=ghost, reason="Fuego", damage=9, toughness=9).visibility == "blind"
