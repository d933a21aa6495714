from hypothesis import given
from hypothesis import strategies as st

from rules.actions import run
from rules.swade.cards import DECK, is_joker
from tests.rules.helpers import SeededDice, cases, pick, play, seeded

HERO, THUG = {"id": "hero", "player": True}, {"id": "thug"}


@cases(
    "dealt, combatants, faces, expected",
    suits_break_ties=([], [HERO, THUG], [3, 3], {"cards": {"hero": "2H", "thug": "2S"}, "order": ["thug", "hero"]}),
    only_a_players_joker_pays=([], [HERO, THUG], [53, 53], {"bennies": 1, "order": ["thug", "hero"]}),
    both_jokers_in_one_hand=([], [HERO | {"draw": 2}], [54, 53], {"bennies": 1, "cards": {"hero": "joker_red"}}),
    dealt_cards_stay_out=(["2C", "2D"], [HERO], [1], {"reshuffled": False, "dealt": ["2C", "2D", "2H"]}),
    shuffled_after_a_joker=(["2C", "joker_red"], [HERO], [1], {"reshuffled": True, "dealt": ["2C"]}),
    last_two_cards=(list(DECK[:52]), [HERO, THUG], [2, 1], {"reshuffled": False, "order": ["hero", "thug"]}),
    quick_redraws_a_five=([], [HERO | {"redraw": 5}], [16, 16], {"cards": {"hero": "6C"}, "dealt": ["5S", "6C"]}),
    quick_leaves_others_a_card=(
        list(DECK[2:52]),
        [HERO | {"redraw": 5}, THUG | {"draw": 3}],
        [1, 1, 1, 1],
        {"cards": {"hero": "2C", "thug": "joker_red"}},
    ),
    hesitant_keeps_the_lower=([], [HERO | {"draw": 2, "hesitant": True}], [52, 1], {"cards": {"hero": "2C"}}),
    but_not_under_a_joker=([], [HERO | {"draw": 2, "hesitant": True}], [54, 1], {"cards": {"hero": "joker_red"}}),
    too_few_left=(list(DECK[:52]), [HERO | {"draw": 3}], [1, 1, 1], {"reshuffled": True, "cards": {"hero": "2H"}}),
)
def test_deal(dealt, combatants, faces, expected):
    assert pick(play("swade.deal", {"dealt": dealt, "combatants": combatants}, faces), expected) == expected


@seeded
@given(draws=st.lists(st.integers(1, 3), min_size=1, max_size=12), seed=st.integers())
def test_no_card_is_dealt_twice_between_shuffles(draws, seed):
    combatants = [{"id": str(index), "draw": draw} for index, draw in enumerate(draws)]
    dice, dealt = SeededDice(seed), []
    for _ in range(10):
        result = run("swade.deal", {"dealt": dealt, "combatants": combatants}, dice)
        assert result["reshuffled"] or not any(map(is_joker, dealt))
        still_out = [] if result["reshuffled"] else dealt
        dealt = result["dealt"]
        assert len(set(dealt)) == len(dealt) == len(still_out) + sum(draws)
        assert set(result["cards"].values()) <= set(dealt) - set(still_out)
