"""The sheet of another system: saved rolls, counters and conditions."""

import json

import pytest

from characters.models import Character
from characters.other.profile import Profile
from characters.porting.reading import read_characters
from games.errors import Refusal
from games.models import Campaign, Entry
from rolls.dialogs.sending import InvalidForm
from tests.forms import open_form, submit
from tests.pages import buttons, card, dialog, press, words


def profile(character):
    return Profile(Character.objects.get(pk=character.pk))


def counts(character):
    return [str(each) for each in profile(character).counters]


def change(member, place, direction, amount, **fields):
    counter = profile(member.character).counters[place].counter
    return member.do("other.count", counter=counter.id, direction=direction, amount=amount, **fields)


def roll_saved(party, member, place=0, **changes):
    saved = profile(member.character).saved_dice[place]
    submit(member, f"{party.move_url('free')}?saved={saved.id}", **changes)
    return Entry.objects.latest("seq")


def test_a_campaign_names_its_own_game(forum):
    fields = {"name": "Arkham", "system": "other"}
    assert "Di a qué jugáis" in submit(forum.gm, "/campaigns/new/", **fields).text
    url = submit(forum.gm, "/campaigns/new/", game="La llamada de Cthulhu", **fields).url
    assert "La llamada de Cthulhu" in forum.gm.page(url)
    submit(forum.gm, f"{url}settings/", game="Cthulhu Pulp")
    assert Campaign.objects.get(system="other").system_name == "Cthulhu Pulp"
    assert "game" not in open_form(forum.gm, f"{forum.url}settings/").fields


def test_its_pages_offer_nothing_of_the_other_games(any_game):
    assert buttons(any_game.ana) == {"free", "other.count"}
    assert "beni" not in words(any_game.gm.page()).lower()
    assert "beni" not in words(any_game.gm.page(f"{any_game.url}settings/")).lower()


def test_a_saved_roll_fills_the_dialog_and_is_found_by_its_name(any_game):
    roll = roll_saved(any_game, any_game.ana)
    assert (roll.reason, roll.input) == ("Descubrir", {"expression": "d100", "target": 45, "under": True})
    assert not roll.typed_over
    assert roll_saved(any_game, any_game.ana, target="90").typed_over
    assert not roll_saved(any_game, any_game.ana, 1, target="6").typed_over
    found = any_game.gm.page(f"{any_game.url}history.csv?trait=descub")
    assert (len(found.splitlines()), "Revólver" in found) == (3, False)


def test_a_comparison_typed_after_the_dice_is_saved_as_the_difficulty(any_game):
    row = {"actions-2-name": "Escuchar", "actions-2-dice": "1d100 <= 30"}
    submit(any_game.ana, f"{any_game.irene.get_absolute_url()}sheet/actions/", **row)
    assert [each.written for each in profile(any_game.irene).saved_dice] == ["d100 ≤ 45", "d10", "d100 ≤ 30"]


def test_each_character_answers_a_request_with_their_own_roll_of_that_name(any_game):
    submit(any_game.bruno, f"{any_game.tomas.get_absolute_url()}sheet/actions/", **{"actions-0-target": "70"})
    newcomer = any_game.invite("carla")
    any_game.cast(newcomer, "Sin ficha", None)
    saved = next(id for id, name in dialog(any_game.gm, "request_dice").context["form"].fields["saved"].choices if id)
    asked = [any_game.irene, any_game.tomas, newcomer.character]
    any_game.gm.do("request_dice", reason="El desván", asked=asked, saved=saved)
    press(any_game.ana, "free")
    press(any_game.bruno, "free")
    newcomer.answer("dice_request", "free", expression="d100<=25")
    assert [each.input["target"] for each in Entry.objects.filter(kind="free").order_by("seq")] == [45, 70, 25]


def test_the_gms_difficulty_for_a_saved_roll_keeps_its_direction(any_game):
    any_game.gm.do("request_dice", reason="A oscuras", asked=[any_game.irene], saved="descubrir", target="22")
    assert any_game.ana.answer("dice_request", "free").input == {"expression": "d100", "target": 22, "under": True}


def test_a_condition_adds_to_a_roll_under_its_name(any_game, dice):
    any_game.gm.do("give_condition", speaker=any_game.irene, name="Asustada", to_0="all_dice", value_0="-2")
    dice(7)
    roll = roll_saved(any_game, any_game.ana, 1)
    assert "−2 Asustada = 5" in card(roll)
    assert "−2 Asustada +1 = 6" in card(any_game.gm.do("correct", roll=roll, modifier="1"))


def test_voiding_a_condition_names_it(any_game):
    given = any_game.gm.do("give_condition", speaker=any_game.irene, name="Cegada")
    assert "Se quita: Cegada" in dialog(any_game.gm, "void", roll=given.seq).text
    assert "Se quita: Cegada" in card(any_game.gm.do("void", roll=given, reason="No era ella"))


def test_a_counter_changes_by_entries_and_stops_at_its_maximum(any_game):
    hurt = change(any_game.ana, 0, "loses", "5", reason="Un mordisco")
    assert "Vida: 12 → 7" in card(hurt)
    change(any_game.ana, 0, "gains", "20")
    assert counts(any_game.irene) == ["Vida 12/12", "Cordura 60"]
    with pytest.raises(Refusal, match="se queda en 12"):
        change(any_game.ana, 0, "gains", "1")
    with pytest.raises(InvalidForm, match="lo contrario"):
        change(any_game.ana, 0, "loses", "+1")


def test_only_a_counter_that_shows_is_known_to_the_table(any_game):
    change(any_game.ana, 1, "loses", "17", reason="El ídolo")
    change(any_game.ana, 0, "loses", "5")
    seen = any_game.bruno.page(f"{any_game.url}ledger.jsonl") + words(any_game.bruno.page())
    assert "Vida 7/12" in seen
    assert "El ídolo" not in seen
    assert profile(any_game.irene).counters[1].counter.id not in seen


def test_voiding_a_change_gives_back_that_counter_alone(any_game):
    hurt = change(any_game.ana, 0, "loses", "5")
    change(any_game.ana, 1, "loses", "3")
    assert "Vida: 7 → 12" in dialog(any_game.gm, "void", roll=hurt.seq).text
    assert "Vida: 7 → 12" in card(any_game.gm.do("void", roll=hurt, reason="Falló"))
    assert counts(any_game.irene) == ["Vida 12/12", "Cordura 57"]


def test_a_counter_added_in_play_starts_at_its_maximum_and_editing_resets_none(any_game):
    change(any_game.ana, 0, "loses", "5")
    rows = {"counters-0-maximum": "14", "counters-2-name": "Balas", "counters-2-maximum": "6"}
    submit(any_game.ana, f"{any_game.irene.get_absolute_url()}sheet/counters/", **rows)
    assert counts(any_game.irene) == ["Vida 7/14", "Cordura 60", "Balas 6/6"]
    assert "Balas: 6 → 5" in card(change(any_game.ana, 2, "loses", "1"))


def test_a_sheet_is_exported_and_imported_whole(any_game):
    change(any_game.ana, 0, "loses", "5")
    submit(any_game.ana, f"{any_game.irene.get_absolute_url()}sheet/text/", text="**FUE** 55")
    export = any_game.ana.page(f"{any_game.irene.get_absolute_url()}export/")
    [imported] = read_characters(export, system="other")
    assert imported.character.sheet == json.loads(export)["sheet"]
    assert [str(each) for each in Profile(imported.character).counters] == ["Vida 7/12", "Cordura 60"]
    assert (imported.sheet.text, imported.warnings) == ("**FUE** 55", [])


def test_a_quick_npc_has_its_hit_points_and_its_rolls(any_game):
    submit(any_game.gm, f"{any_game.url}characters/npc/", name="Gul", health="13", attack="d100<=40", damage="1d6+1")
    ghoul = profile(Character.objects.get(speaker__name="Gul"))
    assert [each.written for each in ghoul.saved_dice] == ["d100 ≤ 40", "d6+1"]
    assert counts(ghoul.character) == ["Puntos de vida 13/13"]


def test_a_request_tells_apart_the_rolls_of_two_copies_of_a_sheet(any_game):
    carla = any_game.invite("carla")
    copy = any_game.cast(carla, "Gemela", profile(any_game.irene).sheet)
    rows = {"actions-0-name": "Escuchar", "actions-0-target": "20"}
    rows |= {"actions-2-name": "Descubrir", "actions-2-dice": "d100<=70"}
    submit(carla, f"{copy.get_absolute_url()}sheet/actions/", **rows)
    any_game.gm.do("request_dice", reason="Un ruido", asked=[any_game.irene, copy], saved="escuchar")
    assert carla.answer("dice_request", "free").input["target"] == 20
    with pytest.raises(InvalidForm):
        any_game.ana.answer("dice_request", "free")
