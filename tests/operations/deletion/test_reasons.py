"""Erasing follows a reason from its author to its copies, and nowhere else."""

import pytest

from accounts.models import User
from games.models import Campaign, Entry
from operations.deletion.accounts import delete_account
from rolls.review.audit import audit
from tests.forms import submit
from tests.swade.test_grenades import land, set_off
from tests.v5.helpers import attack, defend, hits, last
from tests.v5.test_tasks import play_round, start


def leave(member):
    delete_account(user=member.user, hand_over=True)


def erased(party):
    return list(party.campaign.entries.filter(text=None).order_by("seq"))


def saying(party, reason):
    return [entry for entry in party.campaign.entries.order_by("seq") if entry.reason == reason]


def erase(party, entry):
    assert submit(party.gm, f"{entry.get_absolute_url()}erase/").status_code == 302


@pytest.fixture
def asked(savage):
    """A request, Ana's answer, the GM's correction of it, and Bruno's answer."""
    request = savage.gm.do("swade.request", reason="Un ruido", trait="notice", asked=[savage.irene, savage.tomas])
    anas = savage.ana.answer("request", "swade.trait")
    return [
        request,
        anas,
        savage.gm.do("correct", roll=anas, modifier=1),
        savage.bruno.answer("request", "swade.trait"),
    ]


def test_a_player_who_leaves_takes_no_word_of_a_request(savage, asked):
    own = savage.ana.do("swade.trait", reason="Un ruido", trait="notice")
    correction = savage.gm.do("correct", roll=own, modifier=1)
    savage.gm.do("annotate", roll=own, reason="Un ruido")
    leave(savage.ana)
    assert erased(savage) == [own, correction]


def test_a_gm_who_leaves_takes_the_request_s_copies_and_no_player_s_reason(savage, asked):
    own = savage.ana.do("swade.trait", reason="Trepar", trait="athletics")
    savage.gm.do("correct", roll=own, modifier=1)
    leave(savage.gm)
    assert erased(savage) == asked


def test_pointing_at_an_answer_spares_the_request_and_the_other_answers(savage, asked):
    request, anas, correction, _brunos = asked
    page = savage.gm.page(f"{anas.get_absolute_url()}erase/")
    assert "escrito por gm_swade" in page
    assert f"{request.get_absolute_url()}erase/" in page
    erase(savage, anas)
    assert erased(savage) == [anas, correction]
    erase(savage, request)
    assert erased(savage) == asked


def test_erasing_a_post_spares_the_words_that_its_roll_borrowed(savage, asked):
    url = asked[1].post.get_absolute_url()
    submit(savage.ana, f"{url}edit/", story="Un insulto")
    submit(savage.gm, f"{url}erase/")
    assert "Un insulto" not in savage.gm.page()
    assert erased(savage) == []


@pytest.mark.parametrize("pointed", range(4))
def test_each_card_of_a_roll_s_page_erases_its_own_words(savage, pointed):
    roll = savage.ana.do("swade.trait", reason="Palabras 0", trait="notice")
    submit(savage.ana, f"{roll.post.get_absolute_url()}edit/", story="Mi relato")
    cards = [
        roll,
        savage.bruno.do("appeal", roll=roll, reason="Palabras 1"),
        savage.gm.do("annotate", roll=roll, reason="Palabras 2"),
        savage.gm.do("void", roll=roll, reason="Palabras 3"),
    ]
    card = cards[pointed]
    url = f"{card.get_absolute_url()}erase/"
    assert url in savage.gm.page(roll.get_absolute_url())
    assert "erase/" not in savage.ana.page(roll.get_absolute_url())
    page = savage.gm.page(url)
    assert f"<blockquote>Palabras {pointed}</blockquote>" in page
    assert f"escrito por {card.seat.name}" in page
    erase(savage, card)
    assert erased(savage) == [card]
    assert "Mi relato" in savage.bruno.page()


@pytest.mark.parametrize("who", ["gm", "ana", "bruno"])
def test_a_grenade_s_reason_is_its_thrower_s_to_the_end(savage, dice, who):
    dice(4, 1, 4, 1)
    savage.ana.do("swade.grenade", reason="Toma", damage="d6", countdown=True)
    savage.ana.answer("swade.throw", "swade.throw")
    land(savage, savage.tomas)
    savage.bruno.answer("swade.duck", "swade.brace")
    set_off(savage)
    copies = saying(savage, "Toma")
    assert len(copies) == 4
    leave(getattr(savage, who))
    assert erased(savage) == (copies if who == "ana" else [])


def test_a_grenade_thrown_back_keeps_its_author(savage, dice):
    dice(4, 1, 6, 2, 1, 2)
    savage.ana.do("swade.grenade", reason="Toma", damage="d6")
    land(savage, savage.tomas)
    savage.bruno.answer("swade.duck", "swade.hot_potato")
    assert set_off(savage).kind == "swade.returned"
    land(savage, savage.villain)
    savage.gm.answer("swade.duck", "swade.brace")
    set_off(savage)
    leave(savage.gm)
    assert erased(savage) == []


@pytest.mark.parametrize("who", ["ana", "bruno"])
def test_a_clash_is_the_attacker_s_though_the_defender_typed_the_same(vampire, dice, who):
    dice(*hits(2), *hits(1))
    challenge = attack(vampire.ana, vampire.tomas)
    defence = defend(vampire.bruno, reason="Ataque")
    leave(getattr(vampire, who))
    assert erased(vampire) == {"ana": [challenge, last(vampire, "v5.clash")], "bruno": [defence]}[who]


def test_the_parts_of_a_split_attack_go_together(vampire):
    first = attack(vampire.ana, vampire.tomas, vampire.villain, reason="Un insulto")
    erase(vampire, first)
    assert len(erased(vampire)) == 2


def test_an_extended_test_is_the_gm_s_through_every_round(vampire, dice):
    start(vampire, goal_1=20)
    for _ in range(2):
        play_round(vampire, dice, 2, 1)
    vampire.ana.answer("v5.effort", "v5.effort")
    vampire.gm.do("v5.abandon", prompt=vampire.bruno.awaited("v5.effort")[0])
    copies = saying(vampire, "El portón")
    erase(vampire, copies[1])
    leave(vampire.bruno)
    leave(vampire.ana)
    assert erased(vampire) == [copies[1]]
    leave(vampire.gm)
    assert erased(vampire) == copies


@pytest.mark.parametrize("typed", ["", "Aprieto los dientes"])
def test_a_frenzy_check_repeats_the_gm_unless_its_player_types(vampire, typed):
    vampire.gm.do("v5.provoke", speaker=vampire.irene, reason="Fuego")
    check = vampire.ana.answer("v5.provoked", "v5.frenzy", reason=typed)
    leave(vampire.ana)
    assert erased(vampire) == ([check] if typed else [])


@pytest.mark.parametrize("username", ["ana", "bruno", "directora"])
def test_in_the_first_release_s_entries_a_reason_goes_with_whoever_first_said_it(first_release, username):
    """No two people typed the same there."""
    before = [entry for entry in Entry.objects.order_by("id") if not entry.is_erased]
    authors = {}
    for entry in before:
        if entry.reason:
            authors.setdefault((entry.campaign_id, entry.reason), entry.seat.name)
    theirs = {entry for entry in before if authors.get((entry.campaign_id, entry.reason)) == username}
    delete_account(user=User.objects.get(username=username), hand_over=True)
    assert set(before) & set(Entry.objects.filter(text=None)) == theirs != set()
    assert all(audit(campaign).passed for campaign in Campaign.objects.all())
