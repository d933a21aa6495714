import pytest

from games.errors import Refusal
from tests.pages import buttons, card, dialog
from tests.swade.table import GUN, attack, blows, extra, hurt, rewrite, set_state, wound


def test_a_hit_waits_for_its_targets_player(savage, dice):
    dice(7, 1, 5, 4)
    attack(savage.ana, savage.tomas)
    assert (savage.state(savage.tomas), blows(savage.bruno)) == ({}, [("Tomás", 9)])
    with pytest.raises(Refusal):
        savage.ana.do("swade.accept", prompt=savage.bruno.awaited()[0])


def test_damage_under_toughness_leaves_no_blow(savage):
    hurt(savage, savage.irene, 4)
    assert not blows(savage.ana)


@pytest.mark.parametrize(
    ("damages", "state"),
    [
        pytest.param([8], {"shaken": True}, id="shaken"),
        pytest.param([5, 5], {"shaken": True, "wounds": 1}, id="shaken twice"),
        pytest.param([17], {"shaken": True, "wounds": 3}, id="a wound for each raise"),
        pytest.param([17, 9], {"shaken": True, "wounds": 3, "incapacitated": True, "owes_vigor": True}, id="fourth"),
    ],
)
def test_blows_land_one_by_one(savage, damages, state):
    for damage in damages:
        wound(savage.ana, damage)
    assert savage.state(savage.irene) == state


def test_an_extra_falls_to_one_wound_and_owes_no_roll(savage):
    guard = extra(savage)
    hurt(savage, guard, 9)
    savage.gm.answer("swade.blow", "swade.accept")
    assert savage.state(guard) == {"shaken": True, "wounds": 1, "incapacitated": True}
    assert not savage.gm.awaited()


def test_a_post_shows_its_speakers_state_at_that_moment(savage):
    first, second = wound(savage.ana, 5), wound(savage.ana, 9)
    assert (first.post.shown, second.post.shown) == ({"shaken": True}, {"shaken": True, "wounds": 1})


def test_what_a_blow_did_to_a_sheet_is_private(savage):
    landed = wound(savage.ana, 9)
    assert landed in savage.ana.reader.entries()
    assert landed not in savage.bruno.reader.entries()


@pytest.mark.parametrize(
    ("faces", "state"),
    [
        pytest.param((4, 1), {"wounds": 3, "shaken": True}, id="failure, for the wound from before"),
        pytest.param((5, 1), {"wounds": 2, "shaken": True}, id="success"),
        pytest.param((6, 3, 1), {"wounds": 1}, id="all soaked, and no longer shaken"),
    ],
)
def test_a_soak(savage, dice, faces, state):
    set_state(savage, savage.irene, bennies=1, wounds=1, shaken=True)
    hurt(savage, savage.irene, 13)
    dice(*faces)
    savage.ana.answer("swade.blow", "swade.soak")
    assert (savage.state(savage.irene), savage.ana.awaited()) == (state, [])


@pytest.mark.parametrize(("held", "damage"), [(0, 9), (1, 5)], ids=["no benny", "no wound"])
def test_there_is_no_soak_with(savage, held, damage):
    set_state(savage, savage.irene, bennies=held, fatigue=1)
    hurt(savage, savage.irene, damage)
    assert buttons(savage.ana) & {"swade.soak", "swade.accept"} == {"swade.accept"}
    with pytest.raises(Refusal):
        savage.ana.answer("swade.blow", "swade.soak")


@pytest.mark.parametrize(("pool", "offered"), [(0, False), (1, True)])
def test_an_npc_is_offered_a_soak_while_the_gm_has_bennies(savage, pool, offered):
    if pool:
        savage.gm.do("swade.adjust", bennies=pool)
    hurt(savage, savage.villain, 9)
    assert ("swade.soak" in buttons(savage.gm)) == offered


@pytest.mark.parametrize(("faces", "offered"), [((3, 1), True), ((4, 1), False)])
def test_a_reroll_of_a_soak_is_offered_while_a_wound_is_left(savage, dice, faces, offered):
    set_state(savage, savage.irene, bennies=2)
    hurt(savage, savage.irene, 9)
    dice(*faces)
    savage.ana.answer("swade.blow", "swade.soak")
    assert ("swade.reroll" in buttons(savage.ana)) == offered


def test_a_rerolled_soak_lifts_the_incapacitation(savage, dice):
    set_state(savage, savage.irene, bennies=2)
    hurt(savage, savage.irene, 21)
    dice(2, 1, 4, 1)
    soak = savage.ana.answer("swade.blow", "swade.soak")
    assert savage.ana.awaited("swade.vigor")
    savage.ana.do("swade.reroll", roll=soak)
    assert (savage.state(savage.irene), savage.ana.awaited()) == ({"wounds": 3, "shaken": True}, [])


def test_a_soak_is_not_rerolled_to_shed_a_later_blow(savage, dice):
    set_state(savage, savage.irene, bennies=2)
    hurt(savage, savage.irene, 9)
    dice(4, 1)
    soak = savage.ana.answer("swade.blow", "swade.soak")
    wound(savage.ana, 5)
    with pytest.raises(Refusal):
        savage.ana.do("swade.reroll", roll=soak)


@pytest.mark.parametrize(("faces", "state"), [((4, 1), {}), ((3, 1), {"shaken": True})])
def test_the_spirit_roll_is_the_next_button(savage, dice, faces, state):
    wound(savage.ana, 5)
    assert "swade.unshake" in buttons(savage.ana)
    dice(*faces)
    savage.ana.do("swade.unshake")
    assert savage.state(savage.irene) == state


class TestIncapacitation:
    """Three wounds take 3 from every roll."""

    @pytest.fixture(autouse=True)
    def _fallen(self, savage):
        wound(savage.ana, 21)

    @pytest.fixture
    def bleeding(self, savage, dice):
        dice(2, 1, 5, 5)
        savage.ana.answer("swade.vigor", "swade.incapacitation")

    @pytest.mark.parametrize(
        ("faces", "until", "bleeds"),
        [((2, 1), "permanent", True), ((6, 1, 1), "until_healed", False), ((6, 5, 1), "one_day", False)],
    )
    def test_the_vigor_roll_leaves_an_injury(self, savage, dice, faces, until, bleeds):
        dice(*faces, 5, 5)
        assert "Pierna" in card(savage.ana.answer("swade.vigor", "swade.incapacitation"))
        state = savage.state(savage.irene)
        assert (state["injuries"], "bleeding" in state) == ([{"injury": "leg", "until": until}], bleeds)

    @pytest.mark.parametrize(("word", "dead"), [("confirm_death", True), ("spare", False)])
    def test_a_critical_failure_kills_only_on_the_gms_word(self, savage, dice, word, dead):
        dice(1, 1)
        savage.ana.answer("swade.vigor", "swade.incapacitation")
        assert "dead" not in savage.state(savage.irene)
        assert not savage.gm.answer("death", word).by_proxy
        assert ("dead" in savage.state(savage.irene), savage.gm.awaited()) == (dead, [])

    def test_voiding_it_says_that_the_death_is_withdrawn(self, savage, dice):
        dice(1, 1)
        roll = savage.ana.answer("swade.vigor", "swade.incapacitation")
        assert "Irene · El director debe confirmar la muerte" in dialog(savage.gm, "void", roll=roll.seq).text

    def test_a_reroll_replaces_the_injury_and_the_bleeding(self, savage, dice):
        set_state(savage, savage.irene, bennies=1)
        dice(2, 1, 5, 5, 6, 1, 1, 1, 1)
        savage.ana.do("swade.reroll", roll=savage.ana.answer("swade.vigor", "swade.incapacitation"))
        state = savage.state(savage.irene)
        assert (state["injuries"], "bleeding" in state) == ([{"injury": "groin", "until": "until_healed"}], False)

    def test_each_new_wound_has_its_own_roll(self, savage, dice):
        hurt(savage, savage.irene, 9)
        assert "swade.accept" not in buttons(savage.ana)
        with pytest.raises(Refusal):
            savage.ana.answer("swade.blow", "swade.accept")
        dice(2, 1, 5, 5)
        savage.ana.answer("swade.vigor", "swade.incapacitation")
        savage.ana.answer("swade.blow", "swade.accept")
        assert savage.ana.awaited("swade.vigor")

    @pytest.mark.parametrize(
        ("faces", "left"), [((5, 1), {"bleeding", "dying"}), ((6, 1, 1), {"bleeding"}), ((6, 5, 1), set())]
    )
    def test_bleeding_out(self, savage, bleeding, dice, faces, left):
        dice(*faces)
        savage.ana.do("swade.bleed")
        assert savage.state(savage.irene).keys() & {"bleeding", "dying"} == left

    @pytest.mark.parametrize(("faces", "bleeds"), [((4, 1), False), ((3, 1), True)])
    def test_first_aid(self, savage, bleeding, dice, faces, bleeds):
        assert "swade.stabilize" in buttons(savage.bruno)
        dice(*faces)
        savage.bruno.do("swade.stabilize", patient=savage.irene)
        assert ("bleeding" in savage.state(savage.irene)) == bleeds

    def test_first_aid_is_someone_elses(self, savage, bleeding):
        with pytest.raises(Refusal):
            savage.ana.do("swade.stabilize", patient=savage.irene)

    def test_a_bleeding_roll_is_not_rerolled_after_first_aid(self, savage, bleeding, dice):
        set_state(savage, savage.irene, bennies=1)
        dice(6, 1, 1, 4, 1)
        roll = savage.ana.do("swade.bleed")
        savage.bruno.do("swade.stabilize", patient=savage.irene)
        with pytest.raises(Refusal):
            savage.ana.do("swade.reroll", roll=roll)

    def test_healing_a_wound_gets_them_up(self, savage, bleeding):
        savage.gm.do("swade.heal", speaker=savage.irene, healed=1)
        assert savage.state(savage.irene).keys() == {"wounds", "shaken", "injuries"}


@pytest.mark.parametrize(
    ("healing", "left"),
    [
        ({"healed": 1}, ["permanent", "until_healed", "one_day"]),
        ({"day": True}, ["permanent", "until_healed"]),
        ({"healed": 2}, ["permanent"]),
    ],
)
def test_injuries_end_when_they_said(savage, healing, left):
    for until in ("permanent", "until_healed", "one_day"):
        set_state(savage, savage.irene, wounds=2, injury="arm", until=until)
    savage.gm.do("swade.heal", speaker=savage.irene, **healing)
    assert [each["until"] for each in savage.state(savage.irene)["injuries"]] == left


def test_setting_the_state_leaves_alone_what_changed_while_the_dialog_was_open(savage):
    wound(savage.ana, 9)
    set_state(savage, savage.irene, base='{"wounds": ["0"], "fatigue": ["0"]}', wounds=0, fatigue=1)
    assert savage.state(savage.irene) == {"wounds": 1, "shaken": True, "fatigue": 1}


@pytest.mark.parametrize("move", ["swade.adjust", "swade.heal", "swade.hurt"])
def test_only_the_gm_changes_a_state_by_hand(savage, move):
    assert savage.ana.send(move, bennies=9).status_code == 404


def test_in_a_burst_a_target_with_no_sheet_has_the_typed_toughness(savage, dice):
    rewrite(savage, savage.villain, toughness=11)
    stranger = savage.npc("Forastero")
    form = dialog(savage.ana, "swade.attack", target=savage.villain, target_2=stranger).context["form"]
    assert not form.fields["toughness"].disabled
    dice(5, 5, 1, 4, 4, 4, 4)
    roll = attack(savage.ana, savage.villain, GUN, rate_of_fire=2, target_2=stranger, toughness=6)
    assert [shot["toughness"] for shot in roll.result["shots"]] == [11, 6]


@pytest.mark.parametrize(("unliving", "damage"), [(False, 9), (True, 5)])
def test_only_the_living_have_vitals(savage, dice, unliving, damage):
    dice(8, 2, 1, 3, 2)
    roll = attack(savage.ana, savage.villain, called_shot="head", unliving=unliving)
    assert roll.result["shots"][0]["damage"] == damage
    assert ("+4" in card(roll)) != unliving


def test_the_card_says_when_strength_limits_a_weapon(savage, dice):
    rewrite(savage, savage.irene, weapons=[{"name": "Hacha", "damage": "str+d10"}])
    dice(2, 1)
    assert "limitado por la Fuerza" in card(attack(savage.ana, savage.villain))


def test_a_day_passing_heals_no_wound_by_itself(savage):
    url = f"{savage.move_url('swade.heal')}?speaker={savage.irene.pk}"
    assert savage.gm.client.get(url).context["form"]["healed"].value() == 1
    assert (
        savage.gm.client.post(url, {"refill": "day", "day": "on", "healed": 1}).context["form"]["healed"].value() == 0
    )
