"""Who is asked about Willpower, when steps happen by themselves."""

import pytest

from tests.pace.table import answer, awaited, order, play
from tests.v5.helpers import hits, marks


def exchange(party, dice, irene, tomas, answering="dodge", **fields):
    dice(*hits(irene), *hits(tomas))
    play(party.ana, "v5.attack", reason="Ataque", targets=[party.tomas], **fields)
    answer(party.bruno, "v5.defend", "v5.defend", stance=answering)


def asked(party):
    return [member.character.speaker.name for member in (party.ana, party.bruno) if is_asked(member)]


def is_asked(member):
    return any(kind == "stand" for kind, _name in awaited(member))


def test_an_all_out_attacks_extra_success_decides_who_is_losing(vampire, dice):
    exchange(vampire, dice, 1, 2, stance="all_out_attack")
    assert asked(vampire) == ["Tomás"]
    assert "Éxitos: 2 contra 1 · cuentan como 2 contra 2" in vampire.bruno.page()


def test_no_willpower_is_spent_by_order_on_an_all_out_attack_that_hits(vampire, dice):
    order(vampire.ana, willpower="reroll", willpower_keeping=0)
    order(vampire.bruno, willpower="never")
    exchange(vampire, dice, 1, 2, stance="all_out_attack")
    assert (marks(vampire, vampire.irene, "willpower"), marks(vampire, vampire.tomas)) == ((0, 0), (1, 0))


@pytest.mark.parametrize(("answering", "losing"), [("dodge", ["Irene"]), ("attack", ["Irene", "Tomás"])])
def test_with_no_successes_on_either_side_whoever_attacks_is_losing(vampire, dice, answering, losing):
    exchange(vampire, dice, 0, 0, answering)
    assert asked(vampire) == losing


def test_a_called_shot_that_counts_for_nothing_is_losing(vampire, dice):
    exchange(vampire, dice, 1, 0, aim=1)
    assert asked(vampire) == ["Irene"]
