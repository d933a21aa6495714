import pytest

from games.errors import Refusal
from tests.factories import VampireSheet
from tests.pages import buttons, card
from tests.v5.helpers import adjust, blows, errors, exchange, hits, marks, waiting


def hurt(party, character, amount, type, **fields):
    fields = {"reason": "Daño", "track": "health", **fields}
    return party.gm.do("v5.hurt", speaker=character, amount=amount, type=type, **fields)


@pytest.mark.parametrize(
    ("sheet", "amount", "type", "marked", "condition"),
    [
        ({}, 5, "bullet", (3, 0), None),
        ({}, 10, "lethal", (5, 0), "impaired"),
        ({}, 5, "sunlight", (0, 5), "torpor"),
        ({"vampire": False}, 5, "sunlight", (0, 0), None),
        ({"vampire": False, "armor": "vest"}, 5, "bullet", (2, 1), None),
        ({"vampire": False, "armor": "reinforced"}, 2, "bullet", (0, 2), None),
        ({"vampire": False}, 12, "superficial", (4, 1), "unconscious"),
    ],
)
def test_a_blow_goes_through_armor_halving_and_the_track(vampire, sheet, amount, type, marked, condition):
    victim = vampire.npc("Víctima", sheet=VampireSheet(**sheet))
    hurt(vampire, victim, amount, type)
    assert marks(vampire, victim) == marked
    assert list(vampire.campaign.speakers.get(pk=victim.pk).shown) == ([condition] if condition else [])


@pytest.mark.parametrize(("word", "dead"), [("confirm_death", True), ("spare", False)])
def test_the_gm_has_the_last_word_on_a_death(vampire, word, dead):
    hurt(vampire, vampire.irene, 6, "fire")
    assert "dead" not in vampire.state(vampire.irene)
    vampire.gm.answer("death", word)
    state = vampire.state(vampire.irene)
    assert (state.get("dead", False), state["torpor"], waiting(vampire)) == (dead, True, [])


def test_willpower_damage_is_not_stopped_by_armor_and_never_kills(vampire):
    hurt(vampire, vampire.irene, 9, "superficial", track="willpower", unhalved=True)
    assert (marks(vampire, vampire.irene, "willpower"), waiting(vampire)) == ((0, 4), [])


def test_damage_waits_for_its_target_and_is_kept_from_the_others(vampire, dice):
    exchange(vampire, dice, hits(3), hits(1), weapon="sword")
    assert (blows(vampire), marks(vampire, vampire.villain)) == ({"Orduña": (5, "lethal")}, (0, 0))
    taken = vampire.gm.answer("v5.blow", "v5.accept")
    assert marks(vampire, vampire.villain) == (3, 0)
    assert taken not in vampire.ana.reader.entries()
    vampire.gm.do("void", roll=taken, reason="Antes de tiempo")
    assert (blows(vampire), marks(vampire, vampire.villain)) == ({"Orduña": (5, "lethal")}, (0, 0))


def test_someone_with_no_sheet_has_no_track_to_mark(vampire, dice):
    vampire.villain = vampire.npc("Forastero")
    assert exchange(vampire, dice, hits(3), hits(1), answer={"pool": 4}).result["a"]["deals"] == 2
    assert waiting(vampire) == []
    with pytest.raises(Refusal):
        hurt(vampire, vampire.villain, 1, "fire")


def test_the_gm_heals_by_hand_within_the_boxes(vampire):
    hurt(vampire, vampire.irene, 5, "fire")
    assert "casillas" in errors(adjust, vampire, vampire.irene, health_superficial=1)
    adjust(vampire, vampire.irene, health_aggravated=4, torpor=False)
    assert vampire.state(vampire.irene) == {"hunger": 1, "health_aggravated": 4}


@pytest.mark.parametrize("move", ["v5.hurt", "v5.adjust", "v5.stain", "v5.house_rules", "v5.task", "v5.settle"])
def test_players_have_none_of_the_narrators_moves(vampire, move):
    assert vampire.ana.send(move).status_code == 404


def test_healing_and_feeding_subtract_and_end_torpor(vampire):
    hurt(vampire, vampire.irene, 5, "fire")
    assert "de 0 a 5" in errors(vampire.gm.do, "v5.heal", speaker=vampire.irene, health_aggravated=6)
    vampire.gm.do("v5.heal", speaker=vampire.irene, hunger=1)
    assert vampire.state(vampire.irene) == {"health_aggravated": 5, "torpor": True}
    vampire.gm.do("v5.heal", speaker=vampire.irene, health_aggravated=5)
    assert vampire.state(vampire.irene) == {}
    assert "v5.heal" not in buttons(vampire.gm, vampire.irene.get_absolute_url())
    with pytest.raises(Refusal, match="nada que curar"):
        vampire.gm.do("v5.heal", speaker=vampire.irene)


@pytest.mark.parametrize(("type", "halved"), [("bullet", True), ("fire", False)])
def test_the_card_says_when_damage_was_halved(vampire, type, halved):
    assert ("se divide entre dos" in card(hurt(vampire, vampire.irene, 3, type))) == halved
