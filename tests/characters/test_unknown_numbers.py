"""What was never entered stays unknown, and is asked for."""

import pytest

from characters.services import create_character, edit_sheet
from characters.swade.sheet import Sheet
from tests.pages import dialog, words
from tests.swade.table import hurt, rewrite, set_state
from tests.v5.helpers import errors, marks


@pytest.fixture(params=["edited", "stored by the first release"])
def edged(request, forum):
    changes = {"edges": "Alerta"} if request.param == "edited" else Sheet(edges="Alerta").model_dump()
    rewrite(forum, forum.irene, **changes)
    return forum


def test_an_edge_alone_fixes_no_defence(edged):
    fields = dialog(edged.bruno, "swade.attack", target=edged.irene).context["form"].fields
    assert not fields["difficulty"].disabled
    assert not fields["toughness"].disabled
    assert "Parada — Dureza —" in words(edged.ana.page(edged.irene.get_absolute_url()))


def test_nor_the_die_of_a_soak(edged, dice):
    set_state(edged, edged.irene, bennies=1)
    hurt(edged, edged.irene, 9)
    assert "dado" in errors(edged.ana.answer, "swade.blow", "swade.soak")
    dice(7, 1)
    soak = edged.ana.answer("swade.blow", "swade.soak", die="d8", wild=True)
    assert (soak.input["die"], soak.typed_over) == ("d8", False)


def test_a_stated_parry_is_used_while_toughness_is_asked_for(edged, dice):
    rewrite(edged, edged.irene, parry=7)
    dice(2)
    roll = edged.bruno.do("swade.attack", reason="Tajo", die="d8", target=edged.irene, difficulty=2, toughness=9)
    assert (roll.input["difficulty"], roll.input["toughness"]) == (7, 9)


def test_the_ledger_records_no_die_that_nobody_entered(forum):
    rewrite(forum, forum.irene, edges="Alerta")
    assert not [each for each in forum.campaign.entries.latest("seq").data["effects"] if "traits" in each["field"]]


def test_a_vampire_with_only_a_clan_has_no_pool_and_no_tracks(vampire, dice):
    newcomer = create_character(seat=vampire.ana.seat, name="Lucía")
    edit_sheet(seat=vampire.ana.seat, character=newcomer, changes={"clan": "Brujah"})
    roll = {"speaker": newcomer, "reason": "Empujo"}
    assert "número de dados" in errors(vampire.ana.do, "v5.pool", pool="Fuerza + Pelea", **roll)
    dice(3, 3, 8)
    rolled = vampire.ana.do("v5.pool", pool=2, **roll)
    vampire.ana.do("v5.willpower", roll=rolled, failures=1)
    assert (rolled.typed_over, marks(vampire, newcomer, "willpower")) == (False, (0, 0))
    assert "Salud — Fuerza de Voluntad —" in words(vampire.ana.page(newcomer.get_absolute_url()))
