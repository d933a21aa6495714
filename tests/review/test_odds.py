import pytest


def odds(member, move, **fields):
    return member.client.post(f"{member.party.move_url(move)}odds/", fields)


def percents(member, move, **fields):
    return [chance.percent for chance in odds(member, move, **fields).context["forecast"].chances]


def test_a_wild_card_s_chances_before_the_reason_is_written(forum):
    reaching = {"d4-2": 32.29, "d4": 62.5, "d6": 75, "d8": 81.25, "d10": 85, "d12": 87.5}
    for die, percent in reaching.items():
        assert sum(percents(forum.ana, "swade.trait", die=die, wild="on")[2:]) == pytest.approx(percent, abs=0.005)
    for die, shown in {"d6": "25,85", "d8": "24,65"}.items():
        assert f"{shown}&nbsp;%" in odds(forum.ana, "swade.trait", die=die, wild="on").text


def test_an_attack_has_four_outcomes(forum):
    chances = percents(forum.ana, "swade.attack", die="d8", wild="on", difficulty=4, damage="2d6", toughness=5)
    assert (len(chances), chances[0], sum(chances)) == (4, pytest.approx(18.75), pytest.approx(100))


def test_a_pool_has_each_outcome(vampire):
    chances = percents(vampire.ana, "v5.pool", pool=5, difficulty=3)
    assert (len(chances), sum(chances)) == (6, pytest.approx(100))


def test_a_dialog_opens_with_the_sheet_s_odds(savage):
    assert "25,85" in savage.ana.page(f"{savage.move_url('swade.trait')}?trait=athletics")


def test_a_remote_chance_is_not_shown_as_none(forum):
    assert "&lt;&nbsp;0,01" in odds(forum.ana, "swade.trait", die="d4", target=40).text


def test_a_field_that_cannot_be_read_shows_no_odds(forum):
    assert percents(forum.ana, "swade.trait", die="d7x") == []
