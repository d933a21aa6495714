import pytest

from tests.pages import dialog, words


def odds(member, move, **fields):
    return member.client.post(f"{member.party.move_url(move)}odds/", fields)


def percents(member, move, **fields):
    return [chance.percent for chance in odds(member, move, **fields).context["forecast"].chances]


def test_a_wild_card_s_chances_before_the_reason_is_written(forum):
    reaching = {"d4-2": 32.29, "d4": 62.5, "d6": 75, "d8": 81.25, "d10": 85, "d12": 87.5}
    for die, percent in reaching.items():
        assert sum(percents(forum.ana, "swade.trait", die=die, wild="on")[2:]) == pytest.approx(percent, abs=0.005)


def test_an_attack_has_four_outcomes(forum):
    chances = percents(forum.ana, "swade.attack", die="d8", wild="on", difficulty=4, damage="2d6", toughness=5)
    assert (len(chances), chances[0], sum(chances)) == (4, pytest.approx(18.75), pytest.approx(100))


def test_a_pool_has_each_outcome(vampire):
    chances = percents(vampire.ana, "v5.pool", pool=5, difficulty=3)
    assert (len(chances), sum(chances)) == (6, pytest.approx(100))


def test_a_dialog_opens_with_the_sheet_s_odds(savage):
    assert "Éxito el 75 % de las veces" in words(dialog(savage.ana, "swade.trait", trait="athletics").text)


@pytest.mark.parametrize(
    ("move", "fields", "line"),
    [
        ("trait", {"die": "d8", "wild": "on"}, "Éxito el 81 % de las veces; aumento, el 25 %"),
        ("trait", {"die": "d4", "target": 100}, "Éxito menos del 1 % de las veces; aumento, menos del 1 %"),
        ("trait", {"die": "d4", "modifier": 3}, "Éxito el 100 % de las veces; aumento, el 25 %"),
        ("attack", {"die": "d8"}, "Impacta el 62 % de las veces; aumento, el 12 %"),
        ("attack", {"die": "d6", "damage": "9", "toughness": 5}, "Impacta el 50 % de las veces; hiere el 50 %"),
        (
            "attack",
            {"die": "d12", "wild": "on", "rate_of_fire": 6, "modifier": 7},
            "Impacta más del 99 % de las veces; aumento, más del 99 %",
        ),
        ("hurt", {"damage": "d6", "toughness": 4}, "Aturde el 50 % de las veces; hiere el 14 %"),
    ],
)
def test_savage_worlds_says_its_odds_in_one_line(forum, move, fields, line):
    response = odds(forum.gm, f"swade.{move}", speaker=forum.villain.pk, **fields)
    assert words(response.text).endswith(line)


@pytest.mark.parametrize(
    ("fields", "line"),
    [
        ({"pool": 2, "hunger": 0, "difficulty": 1}, "Éxito el 75 % de las veces"),
        ({"pool": 1, "hunger": 1, "difficulty": 1}, "Éxito el 50 % de las veces; la Bestia asoma el 10 %"),
        ({"pool": 60, "hunger": 0, "difficulty": 1}, "Éxito más del 99 % de las veces"),
        ({"pool": 4, "hunger": 0, "difficulty": 8}, "Éxito menos del 1 % de las veces"),
        ({"pool": 2, "difficulty": 5}, "Con estos dados no se alcanza esa dificultad"),
        ({"pool": 2}, "Algún éxito el 75 % de las veces"),
    ],
)
def test_vampire_says_its_odds_in_one_line(vampire, fields, line):
    assert words(odds(vampire.ana, "v5.pool", **fields).text).endswith(line)


def test_what_the_move_would_refuse_is_told_in_place_of_the_odds(vampire):
    told = words(odds(vampire.ana, "v5.pool", pool=3, difficulty=2, mode="automatic").text)
    refused = vampire.ana.send("v5.pool", reason="Salto", pool=3, difficulty=2, mode="automatic")
    assert refused.context["form"].non_field_errors() == [told]
    assert words(refused.text).count(told) == 1


def test_a_field_that_cannot_be_read_shows_no_odds(forum):
    assert percents(forum.ana, "swade.trait", die="d7x") == []
