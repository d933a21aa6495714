"""What a dialog says of what is typed into it, and where it keeps its fields."""

import pytest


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
