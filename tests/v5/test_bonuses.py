"""Merits, conditions and specialties, as they add to pools."""

import pytest

from characters.v5.merits import MERITS
from tests.party import as_fields
from tests.v5.helpers import attack, defend, edit, errors, forecast, hits, last, sheet_of, tags


def give(party, character, name, to, value, **bonus):
    features = [each.model_dump() for each in sheet_of(character).features]
    edit(party, character, features=[*features, {"name": name, "bonuses": [{"to": to, "value": value, **bonus}]}])
    return sheet_of(character).features[-1].id


def test_a_merit_is_named_on_the_card_and_kept_out_of_the_body(vampire, dice):
    id = give(vampire, vampire.irene, "Ojo de halcón", "awareness", 2)
    odds = forecast(vampire.ana, "v5.pool", pool="ast + consciencia")
    assert "Dados: 6" in odds
    assert "+2 Ojo de halcón" in odds
    dice(*hits(3, of=6))
    roll = vampire.ana.do("v5.pool", reason="Mirar", pool="ast + consciencia")
    assert (roll.detail.modifiers, roll.detail.typed_over, tags(roll)) == ({id: 2}, [], ["+2 Ojo de halcón"])
    assert "halcón" not in roll.body
    assert vampire.ana.do("v5.pool", reason="Pegar", pool="fue + pelea").detail.modifiers == {}


def test_a_chip_counts_only_when_ticked_and_for_its_own_pools(vampire):
    edit(vampire, vampire.irene, features=[MERITS["stunning"].made("stunning").model_dump()])
    id = sheet_of(vampire.irene).features[0].id
    assert f'value="{id}"' in vampire.ana.page(vampire.move_url("v5.pool"))
    assert f'value="{id}"' not in vampire.ana.page(vampire.move_url("v5.attack"))

    def added(pool, *ticked):
        return vampire.ana.do("v5.pool", reason="Probar", pool=pool, ticked=list(ticked)).detail.modifiers

    assert added("carisma + persuasión") == {}
    assert added("carisma + persuasión", id) == {id: 2}
    # The skill decides the category.
    assert added("compostura + armas de fuego", id) == {}


def test_attacks_defences_and_split_pools_have_their_own(vampire):
    fierce = give(vampire, vampire.irene, "Feroz", "attacking", 2)
    give(vampire, vampire.villain, "Feroz", "attacking", 2)
    slippery = give(vampire, vampire.villain, "Escurridizo", "defending", 1)
    assert attack(vampire.ana, vampire.villain).detail.modifiers == {fierce: 2}
    defend(vampire.gm)
    assert last(vampire, "v5.answer").detail.modifiers == {slippery: 1}
    assert tags(attack(vampire.ana, vampire.villain, vampire.tomas))[-1] == "+2 Feroz"


def test_the_gms_own_condition(vampire):
    vampire.gm.do(
        "give_condition", speaker=vampire.irene, condition="", name="Ebria", until="gm", to_0="every_pool", value_0=-1
    )
    roll = vampire.ana.do("v5.pool", reason="Andar", pool="des + atletismo")
    assert (roll.input["modifier"], tags(roll)) == (-1, ["−1 Ebria"])


def test_a_specialty_counts_only_for_its_skill(vampire):
    edit(vampire, vampire.irene, specialties=[{"name": "Trepar", "skill": "athletics"}])
    fields = {"reason": "Subir", "specialty": sheet_of(vampire.irene).specialties[0].id}
    assert vampire.ana.do("v5.pool", pool="des + atletismo", **fields).detail.modifiers == {"specialty": 1}
    assert "Atletismo" in errors(vampire.ana.do, "v5.pool", pool="fue + pelea", **fields)


@pytest.mark.parametrize(
    ("before", "after"),
    [("Destreza + Pelea", "Destreza + Pelea"), ("7", "7"), ("Destreza + Atletismo", "Fuerza + Pelea")],
)
def test_changing_stance_keeps_only_a_typed_pool(vampire, before, after):
    attack(vampire.ana, vampire.tomas)
    fields = {"prompt": vampire.bruno.awaited("v5.defend")[0], "refill": "stance", "stance": "attack", "pool": before}
    response = vampire.bruno.client.post(vampire.move_url("v5.defend"), as_fields(fields))
    assert response.context["form"]["pool"].value() == after
