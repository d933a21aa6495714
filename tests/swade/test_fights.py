import pytest

from games.errors import Refusal
from tests.factories import FighterSheet
from tests.pages import buttons, card, words
from tests.swade.table import cards_held, extra, picking, rewrite, set_state, start_fight, whose_turn, wound

FIRST_DEAL = ("AS", "KH", "5C")


@pytest.fixture
def fight(savage, dice):
    start_fight(savage, dice, dict(zip((savage.irene, savage.tomas, savage.villain), FIRST_DEAL, strict=True)))
    return savage


def next_round(party, dice, *cards):
    dice(*picking(*cards, dealt=FIRST_DEAL))
    return party.gm.do("next_round", skip=True)


def test_turns_go_from_the_highest_card_and_then_the_gm_is_asked_to_deal(fight):
    for member, name in ((fight.ana, "Irene"), (fight.bruno, "Tomás"), (fight.gm, "Orduña")):
        assert whose_turn(fight) == [name]
        member.answer("turn", "end_turn")
    assert [prompt.kind for prompt in fight.gm.awaited()] == ["round"]


def test_the_tracker_shows_cards_and_who_has_acted(fight):
    fight.ana.answer("turn", "end_turn")
    tracker = words(fight.bruno.page().partition('id="tracker"')[2])
    assert "A♠ picas Irene ha actuado K♥" in tracker


def test_in_free_order_everyone_ahead_of_the_next_npc_acts_at_once(savage, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "KH", savage.villain: "5C"}, free_order=True)
    assert whose_turn(savage) == ["Irene", "Tomás"]


def test_free_order_does_not_pass_an_npc(savage, dice):
    start_fight(savage, dice, {savage.irene: "AS", savage.tomas: "2H", savage.villain: "5C"}, free_order=True)
    assert whose_turn(savage) == ["Irene"]


def test_the_next_round_comes_from_the_same_deck(fight, dice):
    assert next_round(fight, dice, "2C", "3C", "4C").result["dealt"] == [*FIRST_DEAL, "2C", "3C", "4C"]
    assert whose_turn(fight) == ["Orduña"]


@pytest.mark.parametrize(("holder", "state"), [("irene", {"bennies": 1}), ("villain", {})])
def test_a_players_joker_gives_everyone_a_benny_and_any_joker_shuffles(savage, dice, holder, state):
    start_fight(savage, dice, {getattr(savage, holder): "joker_black"})
    assert (savage.state(savage.irene), savage.state(savage.tomas)) == (state, state)
    assert "se barajó" in card(savage.gm.do("next_round", skip=True))


def test_extras_of_one_name_share_a_card_and_a_wild_card_does_not(savage, dice):
    one, two = extra(savage, "Guardia 1"), extra(savage, "Guardia 2")
    start_fight(savage, dice, {one: "9D", two: None}, squads=True)
    late, chief = extra(savage, "Guardia 3"), savage.npc("Guardia 4", sheet=FighterSheet())
    dice(*picking("2C", dealt=["9D"]))
    savage.gm.do("fight", combatants=[one, two, late, chief], squads=True)
    assert cards_held() == {"Guardia 1": "9D", "Guardia 2": "9D", "Guardia 3": "9D", "Guardia 4": "2C"}
    savage.gm.answer("turn", "end_squad_turn")
    assert whose_turn(savage) == ["Guardia 4"]


def test_an_edge_draws_two_cards_and_keeps_the_higher(savage, dice):
    rewrite(savage, savage.irene, action_cards=2)
    dice(*picking("QS", "3D"))
    savage.gm.do("fight", combatants=[savage.irene])
    assert cards_held() == {"Irene": "QS"}


@pytest.mark.parametrize(("drawn", "kept"), [("AH", "AH"), ("2C", "KH")])
def test_the_gm_deals_another_card(fight, dice, drawn, kept):
    assert "swade.draw" in buttons(fight.gm)
    dice(*picking(drawn, dealt=FIRST_DEAL))
    fight.gm.do("swade.draw", speaker=fight.tomas)
    assert cards_held()["Tomás"] == kept


def test_with_a_joker_on_the_table_nothing_is_dealt_until_the_shuffle(savage, dice):
    start_fight(savage, dice, {savage.villain: "joker_red"})
    savage.gm.do("fight", combatants=[savage.villain, savage.irene])
    with pytest.raises(Refusal):
        savage.gm.do("swade.draw", speaker=savage.irene)
    assert cards_held() == {"Orduña": "joker_red", "Irene": ""}
    savage.gm.answer("turn", "end_turn")
    assert whose_turn(savage) == ["Irene"]


def test_the_turn_passes_from_someone_who_leaves(fight):
    fight.gm.do("fight", combatants=[fight.tomas, fight.villain])
    assert whose_turn(fight) == ["Tomás"]


def test_a_hold_lasts_across_rounds_with_no_card_and_then_interrupts(fight, dice):
    fight.ana.answer("turn", "swade.hold")
    next_round(fight, dice, "2C", "3C")
    assert (cards_held()["Irene"], whose_turn(fight)) == ("", ["Orduña"])
    fight.ana.do("swade.interrupt")
    assert whose_turn(fight) == ["Irene"]


def test_being_shaken_ends_a_hold(fight):
    fight.ana.answer("turn", "swade.hold")
    assert "swade.interrupt" in buttons(fight.ana)
    wound(fight.ana, 5)
    with pytest.raises(Refusal):
        fight.ana.do("swade.interrupt")


def test_the_spirit_roll_comes_once_as_the_turn_starts(fight, dice):
    wound(fight.bruno, 5)
    with pytest.raises(Refusal):
        fight.bruno.do("swade.unshake")
    fight.ana.answer("turn", "end_turn")
    assert "swade.unshake" in buttons(fight.bruno)
    dice(2, 1)
    fight.bruno.do("swade.unshake")
    assert "swade.unshake" not in buttons(fight.bruno)
    with pytest.raises(Refusal):
        fight.bruno.do("swade.unshake")
    assert fight.gm.do("swade.unshake", speaker=fight.tomas).by_proxy


def test_the_incapacitated_are_dealt_in_and_passed_over(fight, dice):
    set_state(fight, fight.irene, incapacitated=True)
    next_round(fight, dice, "AH", "3C", "2C")
    assert (cards_held()["Irene"], whose_turn(fight)) == ("AH", ["Tomás"])


def test_someone_bleeding_cannot_skip_the_roll_and_their_turn_ends_with_it(fight, dice):
    set_state(fight, fight.irene, incapacitated=True, bleeding=True)
    assert buttons(fight.ana) & {"swade.bleed", "end_turn"} == {"swade.bleed"}
    with pytest.raises(Refusal):
        fight.ana.answer("turn", "end_turn")
    dice(4, 1)
    fight.ana.do("swade.bleed")
    assert whose_turn(fight) == ["Tomás"]
    assert "Dar primeros auxilios a Irene" in fight.bruno.page().partition('id="panel"')[0]


def test_ending_the_fight_leaves_nothing_waiting(fight):
    fight.gm.do("end_fight")
    assert (whose_turn(fight), cards_held()) == ([], {})
    with pytest.raises(Refusal):
        fight.gm.do("next_round", skip=True)
