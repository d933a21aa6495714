from collections import Counter
from itertools import product
from math import comb, prod

import pytest

from rolls.review.luck import Faces, Successes
from rolls.review.statistics import chi_squared_tail, is_rarer_than, wins_tail


def luck(member, **query):
    return member.client.get(f"{member.party.url}luck/", query).context["luck"]


@pytest.mark.parametrize(("misfit", "freedom"), [(6.635, 1), (9.210, 2), (11.345, 3), (15.086, 5), (36.191, 19)])
def test_the_textbook_s_one_percent_points(misfit, freedom):
    assert chi_squared_tail(misfit, freedom) == pytest.approx(0.01, rel=1e-3)


def test_the_tail_of_wins_is_exact():
    chances, spread = [0.3, 0.625, 0.75, 0.9, 1.0, 0.0], Counter()
    for wins in product((0, 1), repeat=len(chances)):
        spread[sum(wins)] += prod(chance if win else 1 - chance for chance, win in zip(chances, wins, strict=True))
    for won in range(7):
        tails = sum(spread[n] for n in range(won + 1)), sum(spread[n] for n in range(won, 7))
        assert wins_tail(chances, won) == pytest.approx(min(1, 2 * min(tails)))
    binomial = 2 * sum(comb(1000, n) for n in range(540, 1001)) / 2**1000
    assert wins_tail([0.5] * 1000, 540) == pytest.approx(binomial, rel=1e-4)


@pytest.mark.parametrize("chances", [[0.5] * 300, [0.02] * 300, [0.97, 0.6, 1.0] * 100, [1.0, 0.0]])
def test_the_bell_curve_never_changes_a_verdict(chances):
    for won in range(0, len(chances) + 1, 3):
        assert is_rarer_than(0.01, chances, won) == (wins_tail(chances, won) < 0.01)


@pytest.mark.parametrize(
    ("chance", "rolls", "won", "verdict"),
    [
        (0.75, 0, 0, "too_few"),
        (0.75, 8, 8, "too_few"),
        (0.32, 12, 12, "unusual"),
        (0.75, 40, 34, "ordinary"),
        (0.75, 40, 39, "unusual"),
        (0.75, 40, 20, "unusual"),
    ],
)
def test_the_verdict_on_successes(chance, rolls, won, verdict):
    assert Successes([chance] * rolls, won).verdict == verdict


@pytest.mark.parametrize(
    ("counts", "verdict"), [((0, 0, 0, 9), "too_few"), ((8, 12, 9, 11), "ordinary"), ((5, 5, 5, 25), "unusual")]
)
def test_the_verdict_on_faces(counts, verdict):
    assert Faces(4, Counter(dict(enumerate(counts, 1)))).verdict == verdict


def test_every_die_counts_once_for_whoever_threw_it(forum, roll):
    first = roll(forum.ana, 6, 2, 3)
    forum.gm.do("correct", roll=first, modifier=-6)
    forum.gm.do("void", roll=roll(forum.bruno, 2, 3, die="d8"), reason="No")
    table, own = luck(forum.bruno), luck(forum.bruno, player=forum.ana.seat.id)
    assert table.faces == {6: {6: 1, 2: 1, 3: 2}, 8: {2: 1}}
    assert (table.successes.won, table.successes.chances) == (0, pytest.approx([0.8125, 1 - (1 - 3 / 36) ** 2]))
    assert (own.faces, own.successes.rolls) == ({6: {6: 1, 2: 1, 3: 1}}, 1)


def test_a_pool_has_odds_only_against_a_difficulty(vampire, dice):
    for difficulty in (1, None):
        dice(7, 2)
        vampire.ana.do("v5.pool", reason="Otear", pool=2, difficulty=difficulty)
    table = luck(vampire.ana)
    assert (table.faces[10].total(), table.successes.won, table.successes.chances) == (4, 1, [pytest.approx(0.75)])


def test_a_pool_that_the_gm_gives_a_difficulty_counts_once_for_its_roller_as_it_stands(vampire, dice):
    dice(7, 2)
    pool = vampire.ana.do("v5.pool", reason="Otear", pool=2)
    vampire.gm.do("correct", roll=pool, difficulty=2)
    dice(3)
    vampire.gm.do("correct", roll=pool, difficulty=1, modifier=1)
    page = vampire.gm.client.get(f"{vampire.url}luck/").context
    [(seat, own)] = page["seats"]
    assert seat == vampire.ana.seat
    assert (own.successes.won, own.successes.chances) == (1, [pytest.approx(0.875)])
    assert own.faces == page["luck"].faces == {10: {7: 1, 2: 1, 3: 1}}


def test_a_correction_after_willpower_is_not_a_second_roll(vampire, dice):
    dice(2, 2)
    pool = vampire.ana.do("v5.pool", reason="Otear", pool=2, difficulty=2)
    dice(8)
    vampire.ana.do("v5.willpower", roll=pool, positions=[0])
    vampire.gm.do("correct", roll=pool, difficulty=1)
    own = luck(vampire.gm, player=vampire.ana.seat.id)
    assert (own.successes.won, own.successes.chances, own.faces) == (1, [pytest.approx(0.75)], {10: {2: 2, 8: 1}})


def test_correcting_a_benny_s_reroll_leaves_the_first_throw_as_it_was(savage, roll, dice):
    savage.gm.do("swade.session")
    first = roll(savage.ana, 1, 2)
    dice(3, 2)
    savage.ana.do("swade.reroll", roll=first)
    savage.gm.do("correct", roll=first, modifier=1)
    own = luck(savage.gm, player=savage.ana.seat.id)
    assert (own.successes.won, own.successes.chances) == (1, pytest.approx([8 / 9, 0.75]))


def test_what_was_read_for_the_gm_does_not_count_for_a_player(forum, roll):
    roll(forum.ana, 5, 2, visibility="private")
    roll(forum.ana, 3, 3)
    assert luck(forum.gm).faces == {6: {5: 1, 2: 1, 3: 2}}
    assert luck(forum.bruno).faces == {6: {3: 2}}
