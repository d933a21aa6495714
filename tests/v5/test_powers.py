import pytest
from django.utils.translation import gettext

from characters.models import Character
from characters.v5.known_powers import POWERS
from games.errors import Refusal
from games.ledger.draft import new_nonce
from rolls.review.flags import flags_of
from rolls.v5.powers import power_offers
from tests.pages import dialog
from tests.v5.helpers import adjust, conditions, count, edit, hits, last, sheet_of, tags, teach, void, waiting


def test_one_tap_rolls_the_pool_with_the_potency_bonus_and_then_rouses(vampire, dice):
    [premonition] = teach(vampire, vampire.irene, "premonition")
    edit(vampire, vampire.irene, blood_potency=3)
    # Resolve 2, Auspex 2 and 1 for Potency, which also gives a level 2 power two dice to rouse with.
    dice(*hits(3, of=5), 2, 4)
    roll = vampire.ana.do("v5.power", power=premonition)
    assert (roll.reason, roll.input["hunger"], tags(roll)) == ("Premonición", 1, ["+1 Potencia de Sangre"])
    assert last(vampire, "v5.rouse").result["faces"] == [2, 4]
    assert vampire.state(vampire.irene)["hunger"] == 2
    assert flags_of([roll]) == {roll.id: []}
    void(vampire, roll)
    assert vampire.state(vampire.irene)["hunger"] == 1


def test_a_power_with_no_pool_pays_and_leaves_its_condition_in_one_entry(vampire, dice):
    [fleetness] = teach(vampire, vampire.irene, "fleetness", dots=3, rouses=2)
    dice(2, 8)
    used = vampire.ana.do("v5.activate", power=fleetness)
    assert (vampire.state(vampire.irene)["hunger"], conditions(vampire, vampire.irene)) == (2, [fleetness])
    assert used.reason not in used.body
    roll = vampire.ana.do("v5.pool", reason="Correr", pool="des + atletismo", ticked=[fleetness])
    assert tags(roll) == [f"+3 {used.reason}"]
    void(vampire, used)
    assert (vampire.state(vampire.irene)["hunger"], conditions(vampire, vampire.irene)) == (1, [])


@pytest.mark.parametrize(("answer", "is_left"), [(1, True), (4, False)])
def test_a_resisted_power_is_paid_for_when_the_rolls_meet(vampire, dice, answer, is_left):
    effect = {"leaves": "target", "bonuses": [{"to": "every_pool", "value": -2}]}
    [gaze] = teach(vampire, vampire.irene, "dread_gaze", **effect)
    dice(*hits(3))
    vampire.ana.do("v5.power", power=gaze, target=vampire.villain)
    assert count(vampire, "v5.rouse") == 0
    dice(*hits(answer), 2)
    vampire.gm.answer("v5.resist", "v5.resist", stands=True)
    assert last(vampire, "v5.answer").data["detail"]["pool"]["traits"] == ["composure", "resolve"]
    assert count(vampire, "v5.rouse") == 1
    assert vampire.state(vampire.irene)["hunger"] == 2
    assert conditions(vampire, vampire.villain) == ([gaze] if is_left else [])


def test_willpower_can_make_a_power_work(vampire, dice):
    [taste] = teach(vampire, vampire.irene, "a_taste_for_blood", leaves="user")
    dice(*hits(2))
    roll = vampire.ana.do("v5.power", power=taste)
    assert (roll.outcome, conditions(vampire, vampire.irene)) == ("failure", [])
    dice(8)
    vampire.ana.do("v5.willpower", roll=roll, failures=True)
    assert conditions(vampire, vampire.irene) == [taste]


def test_at_hunger_5_only_free_powers_are_used(vampire):
    awe, passage = teach(vampire, vampire.irene, "awe", "unseen_passage")
    adjust(vampire, vampire.irene, hunger=5)
    assert vampire.ana.send("v5.activate", power=passage).status_code == 422
    vampire.ana.do("v5.activate", power=awe)
    assert conditions(vampire, vampire.irene) == [awe]


def test_one_that_has_left_the_sheet_is_refused(vampire):
    [awe] = teach(vampire, vampire.irene, "awe")
    edit(vampire, vampire.irene, actions=[])
    with pytest.raises(Refusal):
        vampire.ana.do("v5.activate", power=awe)


def test_powers_are_left_ready_for_a_turn(vampire, dice):
    awe, premonition = teach(vampire, vampire.tomas, "awe", "premonition")
    edit(vampire, vampire.irene, traits=sheet_of(vampire.irene).traits | {"composure": 5})
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas])
    assert vampire.bruno.send("v5.activate", power=awe, prepare=True).status_code == 302
    assert vampire.bruno.send("v5.power", power=premonition, prepare=True, adding=True).status_code == 302
    assert (conditions(vampire, vampire.tomas), count(vampire, "v5.pool")) == ([], 0)
    dice(*hits(4), 7)
    vampire.ana.send("end_turn", prompt=vampire.ana.awaited("turn")[0])
    assert (conditions(vampire, vampire.tomas), last(vampire, "v5.pool").result["successes"]) == ([awe], 4)
    assert waiting(vampire) == []


def section(party, key):
    return f"{party.irene.get_absolute_url()}sheet/{key}/"


def save(party, key, fields):
    response = party.ana.client.post(section(party, key), {"nonce": new_nonce(), **fields})
    assert response.status_code == 302


def test_the_sheet_offers_to_convert_what_it_recognises(vampire):
    written = {"powers": "Presencia 3: Awe, Mirada aterradora\nCompel", "merits": "Bella (2)\nRecursos 3"}
    edit(vampire, vampire.irene, disciplines=[{"name": "Presencia", "dots": 3}], **written)
    page = vampire.ana.page(vampire.irene.get_absolute_url())
    assert section(vampire, "recognised") in page
    assert sheet_of(vampire.irene).actions == []
    save(vampire, "recognised", {"chosen": ["beautiful", "awe", "dread_gaze"]})
    sheet = sheet_of(vampire.irene)
    assert [each.known for each in (*sheet.actions, *sheet.features)] == ["awe", "dread_gaze", "beautiful"]
    assert (sheet.powers, sheet.recognised()) == (written["powers"], [])


def test_a_power_is_picked_by_name_or_written(vampire):
    edit(vampire, vampire.irene, disciplines=[{"name": "Dominación", "dots": 2}])
    dominate = sheet_of(vampire.irene).disciplines[0].id
    own = {"name": "Voz", "discipline": dominate, "first": "wits", "second": "own_discipline", "rouses": "2"}
    rows = {"actions-0-id": "", "actions-0-stock": "mesmerize", "actions-1-id": ""}
    rows |= {"actions-0-until": "scene", "actions-1-until": "scene"}
    save(vampire, "actions", rows | {f"actions-1-{name}": value for name, value in own.items()})
    picked, written = sheet_of(vampire.irene).actions
    assert (picked.traits, picked.resisted_with) == (("manipulation", dominate), ("intelligence", "resolve"))
    assert (written.traits, written.rouses) == (("wits", dominate), 2)


def test_the_list_offers_no_power_above_the_dots_in_its_discipline(vampire):
    edit(vampire, vampire.irene, disciplines=[{"name": "Dominación", "dots": 2}, {"name": "Potencia", "dots": 1}])
    page = vampire.ana.page(f"{vampire.irene.get_absolute_url()}sheet/actions/")
    assert {key for key in POWERS if f'value="{key}"' in page} == {"cloud_memory", "compel", "mesmerize"}


def test_a_prepared_power_that_only_rouses_ends_the_turn(vampire, dice):
    [passage] = teach(vampire, vampire.tomas, "unseen_passage")
    edit(vampire, vampire.irene, traits=sheet_of(vampire.irene).traits | {"composure": 5})
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas])
    vampire.bruno.send("v5.activate", power=passage, prepare=True)
    dice(2)
    vampire.ana.send("end_turn", prompt=vampire.ana.awaited("turn")[0])
    assert (vampire.state(vampire.tomas)["hunger"], vampire.bruno.awaited()) == (2, [])


def test_a_saved_roll_of_no_discipline_gets_no_potency_bonus(vampire):
    edit(vampire, vampire.irene, blood_potency=4, actions=[{"name": "Cazar", "first": "wits", "second": "streetwise"}])
    assert tags(vampire.ana.do("v5.power", power=sheet_of(vampire.irene).actions[0].id)) == []


def test_a_ghoul_is_neither_charged_nor_told_of_a_rouse_check(vampire):
    edit(vampire, vampire.irene, vampire=False)
    [premonition] = teach(vampire, vampire.irene, "premonition")
    vampire.ana.do("v5.power", power=premonition)
    assert count(vampire, "v5.rouse") == 0
    assert "1 Enardecimiento" not in vampire.ana.page(vampire.irene.get_absolute_url())


def test_one_tap_never_shows_the_table_an_npcs_power(vampire):
    teach(vampire, vampire.villain, "premonition", "awe", "unseen_passage")
    offers = power_offers(Character.objects.get(pk=vampire.villain.pk))
    assert [offer.one_tap for offer in offers] == [False, False, True]


def test_a_power_granted_at_a_cost_leaves_its_condition(vampire, dice):
    [taste] = teach(vampire, vampire.irene, "a_taste_for_blood", leaves="user")
    dice(*hits(2))
    roll = vampire.ana.do("v5.power", power=taste)
    granted = vampire.gm.do("v5.bargain", roll=roll, reason="Te ven")
    assert conditions(vampire, vampire.irene) == [taste]
    void(vampire, granted)
    assert conditions(vampire, vampire.irene) == []


def test_so_does_one_that_was_resisted(vampire, dice):
    [compel] = teach(vampire, vampire.irene, "compel", leaves="target")
    dice(*hits(3))
    vampire.ana.do("v5.power", power=compel, target=vampire.villain)
    dice(*hits(4))
    vampire.gm.answer("v5.resist", "v5.resist", stands=True)
    vampire.gm.do("v5.bargain", roll=last(vampire, "v5.contest"), reason="Te ven")
    assert conditions(vampire, vampire.villain) == [compel]


def test_a_correction_gives_and_takes_the_condition_and_rouses_no_more(vampire, dice):
    [premonition] = teach(vampire, vampire.irene, "premonition", leaves="user")
    dice(*hits(2), 2)
    roll = vampire.ana.do("v5.power", power=premonition, difficulty=3)
    for difficulty, left in ((2, [premonition]), (4, [])):
        vampire.gm.do("correct", roll=roll, reason="Otra dificultad", difficulty=difficulty, modifier=0)
        assert (conditions(vampire, vampire.irene), vampire.state(vampire.irene)["hunger"]) == (left, 2)


def test_a_stored_power_folds_to_its_name(vampire):
    teach(vampire, vampire.irene, "premonition")
    assert "<summary>Premonición</summary>" in vampire.ana.page(section(vampire, "actions"))


def test_a_dialog_opens_with_the_effect_and_the_odds(vampire):
    awe, gaze = teach(vampire, vampire.irene, "awe", "dread_gaze")
    edit(vampire, vampire.irene, blood_potency=2)
    assert "Persuasión +2" in vampire.ana.page(f"{vampire.move_url('v5.activate')}?power={awe}")
    assert "+1 Potencia de Sangre" in vampire.ana.page(f"{vampire.move_url('v5.power')}?power={gaze}")


def test_the_history_leaves_out_a_new_powers_blanks(vampire):
    teach(vampire, vampire.irene, "premonition")
    page = vampire.ana.page(vampire.irene.get_absolute_url())
    assert "Se tira: Resolución" in page
    assert "Se resiste con" not in page


def test_a_prepared_power_is_not_played_at_hunger_5_and_says_why(vampire):
    [gaze] = teach(vampire, vampire.tomas, "dread_gaze")
    edit(vampire, vampire.irene, traits=sheet_of(vampire.irene).traits | {"composure": 5})
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas])
    vampire.bruno.send("v5.power", power=gaze, target=vampire.villain, prepare=True)
    adjust(vampire, vampire.tomas, hunger=5)
    vampire.ana.send("end_turn", prompt=vampire.ana.awaited("turn")[0])
    assert count(vampire, "v5.challenge") == 0
    assert gettext("Nobody may choose to rouse the blood at Hunger 5.") in vampire.bruno.page()


@pytest.mark.parametrize(("hunger", "warns"), [(4, False), (5, True)])
def test_a_dialog_warns_that_the_blood_cannot_be_roused(vampire, hunger, warns):
    [fleetness] = teach(vampire, vampire.irene, "fleetness", dots=3, rouses=1)
    adjust(vampire, vampire.irene, hunger=hunger)
    assert ("Con Ansia 5" in dialog(vampire.ana, "v5.activate", power=fleetness).text) is warns
