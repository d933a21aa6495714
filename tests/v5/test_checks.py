import pytest

from characters.services import edit_sheet
from characters.v5.sheet import State
from games.errors import Refusal
from tests.factories import VampireSheet
from tests.pages import buttons, dialog
from tests.v5.helpers import adjust, errors, hits, marks, waiting


@pytest.mark.parametrize(("faces", "hunger"), [((6,), 1), ((5,), 2), ((2, 9), 1), ((2, 5), 2)])
def test_rouse(vampire, dice, faces, hunger):
    dice(*faces)
    vampire.ana.do("v5.rouse", two_dice=len(faces) == 2)
    assert vampire.state(vampire.irene)["hunger"] == hunger


def test_at_hunger_five_only_the_gm_rouses_and_a_failure_calls_for_frenzy(vampire, dice):
    adjust(vampire, vampire.irene, hunger=5)
    with pytest.raises(Refusal):
        vampire.ana.do("v5.rouse")
    dice(1)
    vampire.gm.do("v5.rouse", speaker=vampire.irene)
    dice(*hits(3, of=6))
    check = vampire.ana.answer("v5.frenzy", "v5.frenzy", difficulty=1)
    assert (check.input["difficulty"], vampire.state(vampire.irene)["frenzied"], waiting(vampire)) == (4, True, [])
    vampire.gm.do("void", roll=check, reason="Otra vez")
    assert waiting(vampire) == [("v5.frenzy", "Irene")]


def test_a_mortal_neither_rouses_nor_frenzies(vampire):
    mortal = vampire.npc("Sereno", sheet=VampireSheet(vampire=False))
    for move in ("v5.rouse", "v5.frenzy"):
        with pytest.raises(Refusal):
            vampire.gm.do(move, speaker=mortal)


def test_an_npcs_checks_are_the_gms_alone(vampire):
    assert vampire.gm.do("v5.rouse", speaker=vampire.villain) not in vampire.ana.reader.entries()


@pytest.mark.parametrize("pairs", [False, True])
def test_tens_pair_against_frenzy_only_by_house_rule(vampire, dice, pairs):
    if pairs:
        vampire.gm.do("v5.house_rules", frenzy_pairs=True)
    dice(10, 10, *hits(0))
    assert vampire.ana.do("v5.frenzy").result["passed"] is pairs
    assert ("frenzied" in vampire.state(vampire.irene)) is not pairs


def test_correcting_a_frenzys_difficulty_calms_the_beast(vampire, dice):
    dice(*hits(2, of=6))
    vampire.gm.do("correct", roll=vampire.ana.do("v5.frenzy"), difficulty=2)
    assert "frenzied" not in vampire.state(vampire.irene)


@pytest.mark.parametrize(("face", "humanity"), [(6, 7), (5, 6)])
def test_remorse_wipes_the_stains(vampire, dice, face, humanity):
    vampire.gm.do("v5.stain", speaker=vampire.irene, reason="Un inocente", stains=2)
    dice(face)
    vampire.ana.do("v5.remorse")
    state = State(**vampire.state(vampire.irene))
    assert (state.humanity, state.stains) == (humanity, 0)
    with pytest.raises(Refusal):
        vampire.ana.do("v5.remorse")


def test_stains_that_do_not_fit_are_aggravated_willpower(vampire):
    vampire.gm.do("v5.stain", speaker=vampire.irene, reason="Una matanza", stains=5)
    assert (vampire.state(vampire.irene)["stains"], marks(vampire, vampire.irene, "willpower")) == (3, (0, 2))


def test_a_player_character_with_no_sheet_rouses_and_resists_frenzy(vampire, dice):
    player = vampire.invite("carla")
    nameless = vampire.cast(player, "Carla", None)
    assert buttons(player) >= {"v5.rouse", "v5.frenzy"}
    dice(3)
    player.do("v5.rouse")
    assert vampire.state(nameless) == {"hunger": 1}
    assert dialog(player, "v5.pool").context["form"].initial["hunger"] == 1
    assert "obligatorio" in errors(player.do, "v5.frenzy")
    dice(*hits(3, of=5))
    assert player.do("v5.frenzy", willpower=3).result["passed"]
    with pytest.raises(Refusal, match="vampiro"):
        vampire.gm.do("v5.rouse", speaker=vampire.npc("Portero"))


def test_the_gm_calls_for_a_frenzy_check_and_ends_the_frenzy(vampire, dice):
    vampire.gm.do("v5.provoke", speaker=vampire.irene, reason="Fuego", difficulty=2)
    dice(*hits(1, of=6))
    assert vampire.ana.answer("v5.provoked", "v5.frenzy").input["difficulty"] == 2
    assert "v5.frenzy" not in buttons(vampire.ana)
    vampire.gm.do("v5.heal", speaker=vampire.irene, calm=True)
    assert "frenzied" not in vampire.state(vampire.irene)


def test_a_frenzy_check_due_from_someone_who_turns_out_mortal_is_dismissed(vampire):
    adjust(vampire, vampire.irene, frenzy_due=4)
    edit_sheet(seat=vampire.gm.seat, character=vampire.irene, changes={"vampire": False})
    assert "dismiss" in buttons(vampire.gm)
    vampire.gm.do("dismiss", prompt=vampire.ana.awaited("v5.frenzy")[0])
    assert not vampire.ana.awaited()
