"""What a dialog says of what is typed into it, and where it keeps its fields."""

import re
from uuid import uuid4

import pytest

from tests.pages import dialog
from tests.swade.table import extra, set_state
from tests.v5.helpers import adjust


def errors_of(member, move, **fields):
    response = member.send(move, **fields)
    assert response.status_code == 422
    return dict(response.context["form"].errors)


@pytest.mark.parametrize("move", ["swade.trait", "swade.attack"])
@pytest.mark.parametrize("reason", ["", "a\0", "a" * 5000], ids=["empty", "nul", "long"])
def test_a_bad_reason_does_not_hide_a_missing_die(forum, move, reason):
    errors = errors_of(forum.ana, move, reason=reason)
    assert errors.keys() == {"reason", "die"}
    assert errors["die"] == ["Elige un dado."]


def test_a_missing_reason_does_not_hide_a_missing_pool(vampire):
    assert errors_of(vampire.ana, "v5.pool").keys() == {"reason", "pool"}
    assert errors_of(vampire.ana, "v5.contest", opponent=vampire.villain).keys() == {"reason", "pool"}


def test_a_missing_reason_does_not_hide_a_grenades_bad_damage(savage):
    assert errors_of(savage.ana, "swade.grenade", damage="fue+d6").keys() == {"reason", "damage"}


def test_a_roll_that_lacks_only_its_reason_is_not_made(forum):
    entries = forum.campaign.entries.count()
    assert errors_of(forum.ana, "swade.trait", die="d8").keys() == {"reason"}
    assert forum.campaign.entries.count() == entries


def test_the_gms_way_of_not_rolling_an_attack_comes_after_the_called_shot(vampire):
    response = vampire.gm.client.get(vampire.move_url("v5.attack"), {"speaker": vampire.villain.pk})
    folded = [field.name for field in response.context["form"].folded_fields()]
    assert folded[-4:] == ["aim", "stands", "mode", "split"]


def test_a_typo_in_one_field_does_not_hide_what_another_lacks(forum):
    assert errors_of(forum.ana, "swade.attack", reason="Tajo", toughness="dura").keys() == {"toughness", "die"}


def test_a_choice_that_has_gone_is_not_quoted(savage):
    gone = str(uuid4())
    errors = errors_of(savage.ana, "swade.attack", reason="Tajo", weapon=gone, target=gone)
    assert errors == {name: ["Esa opción ya no está disponible. Elige de nuevo."] for name in ("weapon", "target")}


def test_a_sum_beyond_the_rules_is_told_in_words_beside_its_field(savage):
    set_state(savage, savage.irene, fatigue=2)
    errors = errors_of(savage.ana, "swade.trait", reason="Miro", die="d6", modifier=-30)
    assert errors.keys() == {"modifier"}
    assert errors["modifier"][0].startswith("Con todo lo que se le suma")


def focused(response):
    return re.findall(r"<[^>]*\bautofocus\b[^>]*>", response.text)


def test_the_first_error_in_sight_takes_the_focus_without_script(forum):
    [tag] = focused(forum.ana.send("swade.attack", reason="Tajo", die="d7", toughness="dura"))
    assert 'name="die"' in tag
    assert not focused(dialog(forum.ana, "swade.attack"))


def test_an_error_of_no_field_takes_the_focus_without_script(vampire):
    [tag] = focused(vampire.ana.send("v5.pool", reason="Salto", pool=3, difficulty=2, mode="automatic"))
    assert 'role="alert"' in tag


def menu(member, move, name, **params):
    field = dialog(member, move, **params).context["form"][name]
    return [str(label) for _value, label in field.field.choices], field.value()


def test_the_fallen_are_marked_and_come_last(savage):
    set_state(savage, extra(savage, "Guardia 1"), incapacitated=True)
    set_state(savage, savage.tomas, dead=True)
    assert menu(savage.ana, "swade.attack", "target") == (["—", "Orduña", "Guardia 1 (fuera de combate)"], None)
    assert menu(savage.gm, "fight", "combatants") == (
        ["Irene", "Orduña", "Guardia 1 (fuera de combate)", "Tomás (ha muerto)"],
        [savage.irene.pk, savage.villain.pk],
    )


def test_the_fallen_are_never_the_default(vampire):
    adjust(vampire, vampire.tomas, dead=True)
    assert menu(vampire.ana, "v5.attack", "targets") == (["Orduña"], [vampire.villain.pk])
    adjust(vampire, vampire.villain, torpor=True)
    assert menu(vampire.ana, "v5.attack", "targets") == (["Orduña (fuera de combate)"], [])
    assert menu(vampire.ana, "v5.contest", "opponent") == (["—", "Orduña (fuera de combate)"], None)
