import pytest

from characters.services import edit_page
from rolls.models import Orders
from tests.forms import open_form, submit
from tests.pace.table import MISS, answer, awaited, mark, order, play, since, work
from tests.pages import card, words
from tests.swade.table import extra, hurt, set_state, whose_turn
from tests.v5.helpers import adjust, hits, marks

SOAKED = (5, 1)


@pytest.mark.parametrize(
    ("orders", "damage", "faces", "steps"),
    [
        ({"blow": "soak"}, 9, SOAKED, ["soak ordered", "wound ordered"]),
        ({"blow": "soak"}, 5, (), ["wound forced"]),
        ({"blow": "soak", "soak_from": 2}, 9, (), ["wound ordered"]),
        ({"blow": "soak", "soak_keeping": 3}, 9, (), ["wound ordered"]),
        ({"blow": "take"}, 9, (), ["wound ordered"]),
        ({"blow": "ask"}, 9, (), []),
    ],
)
def test_a_blow_is_met_as_ordered(savage, dice, orders, damage, faces, steps):
    set_state(savage, savage.irene, bennies=3)
    order(savage.ana, **orders)
    seq = hurt(savage, savage.irene, damage).seq
    dice(*faces)
    work()
    assert since(savage, seq) == steps


@pytest.mark.parametrize(
    ("orders", "wounds", "rolls", "asked"),
    [
        ({"failure": "ask"}, 0, 1, True),
        ({"failure": "leave"}, 0, 1, False),
        ({"failure": "survive"}, 0, 1, False),
        ({"failure": "reroll"}, 0, 3, False),
        ({"failure": "reroll", "failure_keeping": 1}, 0, 2, False),
    ],
)
def test_a_failed_soak_is_rerolled_as_ordered(savage, dice, orders, wounds, rolls, asked):
    set_state(savage, savage.irene, bennies=3, wounds=wounds)
    order(savage.ana, blow="soak", **orders)
    hurt(savage, savage.irene, 9)
    dice(*MISS * rolls)
    work()
    assert (savage.state(savage.irene).get("bennies", 0), bool(awaited(savage.ana))) == (3 - rolls, asked)


def test_the_usual_orders_reroll_to_stay_alive(savage, dice):
    set_state(savage, savage.irene, bennies=2, wounds=3)
    order(savage.ana, usual="")
    hurt(savage, savage.irene, 9)
    dice(*MISS, 6, 1, 2)
    work()
    assert savage.state(savage.irene) == {"wounds": 3}


@pytest.mark.parametrize(
    ("orders", "state", "turn"),
    [
        ({"shaken": "spend"}, {}, "Irene"),
        ({"shaken": "spend", "shaken_keeping": 1}, {"bennies": 1, "shaken": True}, "Orduña"),
        ({"shaken": "stay"}, {"bennies": 1, "shaken": True}, "Orduña"),
        ({"shaken": "ask"}, {"bennies": 1, "shaken": True}, "Irene"),
    ],
)
def test_a_failed_spirit_roll_goes_as_ordered(fight, dice, orders, state, turn):
    order(fight.ana, **orders)
    set_state(fight, fight.irene, bennies=1, shaken=True)
    dice(*MISS)
    work()
    assert (fight.state(fight.irene), whose_turn(fight)) == (state, [turn])


def test_a_requested_roll_keeps_the_audience_that_the_gm_gave_it(savage, dice):
    order(savage.ana, request="roll")
    dice(5, 1)
    play(
        savage.gm, "swade.request", reason="Shh", asked=[savage.irene, savage.tomas], trait="notice", visibility="blind"
    )
    roll = savage.campaign.entries.latest("seq")
    assert (roll.visibility, roll.speaker.name, awaited(savage.bruno)) == ("blind", "Irene", [("request", "Tomás")])
    assert "orden permanente" in card(roll)


def test_the_usual_orders_are_offered_at_the_first_fight_and_read_back(fight):
    scene = fight.scene.get_absolute_url()
    assert "usual-orders" not in fight.gm.page()
    submit(fight.ana, scene, "usual-orders/")
    submit(fight.bruno, scene, "usual-orders/", ask="")
    assert "usual-orders" not in fight.ana.page() + fight.bruno.page()
    sentences = (
        "Absorbe cualquier herida. Gasta un beni en recuperarse si falla Espíritu, guardándose 1 beni. "
        "Repite si le va la vida en ello. Evade las granadas."
    )
    for reader in (fight.ana, fight.gm):
        assert sentences in words(reader.page(fight.irene.get_absolute_url()))
    assert "Aún no hay ninguna" in fight.bruno.page(fight.tomas.get_absolute_url())


def test_a_stale_offer_of_the_usual_orders_overwrites_none(fight):
    offer = open_form(fight.ana, fight.scene.get_absolute_url(), "usual-orders/")
    order(fight.ana, blow="take")
    offer.send()
    assert Orders.objects.get().data["blow"] == "take"


def test_two_open_forms_keep_each_others_changes(savage):
    older = open_form(savage.ana, f"{savage.irene.get_absolute_url()}orders/", "orders/")
    order(savage.ana, blow="take")
    older.send(grenade="evade")
    assert Orders.objects.get().data.items() >= {"blow": "take", "grenade": "evade"}.items()


def test_only_its_player_gives_a_characters_orders(savage):
    url = f"{savage.irene.get_absolute_url()}orders/"
    assert savage.bruno.client.post(url, {"usual": ""}).status_code == 404
    assert savage.gm.client.post(url, {"usual": ""}).status_code == 409
    assert not Orders.objects.exists()


def test_orders_do_not_bind_the_next_player(savage):
    set_state(savage, savage.irene, bennies=1)
    order(savage.ana, blow="soak")
    edit_page(seat=savage.gm.seat, character=savage.irene, player=savage.bruno.seat)
    hurt(savage, savage.irene, 9)
    work()
    assert awaited(savage.bruno) == [("blow", "Irene")]
    assert "Absorbe" not in savage.bruno.page(savage.irene.get_absolute_url())


def test_the_gm_gives_orders_to_a_whole_band(savage):
    guards = [extra(savage, name) for name in ("Guardia 1", "Guardia 2", "Guardiana 1")]
    order(savage.gm, guards[0], blow="ask")
    assert {each.speaker.name for each in Orders.objects.all()} == {"Guardia 1", "Guardia 2"}


# Vampire


def attack(party, dice, *faces, **fields):
    dice(*faces)
    play(party.ana, "v5.attack", reason="Ataque", targets=[party.villain], **fields)


def test_an_exchange_is_one_visit(vampire, dice):
    order(vampire.gm, vampire.villain, usual="")
    before = mark(vampire)
    attack(vampire, dice, *hits(3), *hits(1))
    assert since(vampire, before)[1:] == ["challenge tapped", "answer ordered", "clash forced", "damage forced"]
    assert marks(vampire, vampire.villain) == (1, 0)


def test_an_npc_is_asked_until_the_gm_says_otherwise(vampire, dice):
    attack(vampire, dice, *hits(3))
    assert ("defend", "Orduña") in awaited(vampire.gm)
    dice(*hits(1))
    submit(vampire.gm, vampire.scene.get_absolute_url(), "usual-orders/")
    work()
    assert marks(vampire, vampire.villain) == (1, 0)


@pytest.mark.parametrize(
    ("orders", "reroll", "asked"),
    [
        ({"willpower": "losing"}, (), True),
        ({"willpower": "never"}, (), False),
        ({"willpower": "reroll", "willpower_keeping": 3}, (3, 3), False),
        ({"willpower": "reroll", "willpower_keeping": 4}, (), False),
    ],
)
def test_willpower_is_spent_as_ordered_when_losing(vampire, dice, orders, reroll, asked):
    order(vampire.gm, vampire.villain, usual="")
    order(vampire.ana, **orders)
    attack(vampire, dice, *hits(1), *hits(2), *reroll)
    assert (marks(vampire, vampire.irene, "willpower"), ("stand", "Irene") in awaited(vampire.ana)) == (
        (len(reroll) // 2, 0),
        asked,
    )


@pytest.mark.parametrize(("successes", "is_asked"), [(5, True), (6, False)])
def test_a_stake_that_wins_by_too_little_may_be_rerolled(vampire, dice, successes, is_asked):
    order(vampire.gm, vampire.villain, usual="")
    dice(*hits(successes, of=8), *hits(1))
    play(vampire.ana, "v5.attack", reason="Estaca", targets=[vampire.villain], move="stake", pool=10)
    assert (("stand", "Irene") in awaited(vampire.ana)) is is_asked


def test_the_winner_is_asked_only_once_the_loser_has_turned_it_round(vampire, dice):
    order(vampire.bruno, attacked="dodge")
    dice(*hits(2), *hits(1))
    play(vampire.ana, "v5.attack", reason="Ataque", targets=[vampire.tomas])
    assert (awaited(vampire.ana), awaited(vampire.bruno)[-1]) == ([], ("stand", "Tomás"))
    dice(7, 7)
    answer(vampire.bruno, "v5.stand", "v5.willpower", failures=1)
    assert awaited(vampire.ana) == [("stand", "Irene")]


def test_an_npc_fights_back_with_its_turn_and_then_dodges(vampire, dice):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas, vampire.villain], gm_deals=True)
    order(vampire.gm, vampire.villain, attacked="fight", weapon="club")
    attack(vampire, dice, *hits(0), *hits(3), stands=True)
    assert marks(vampire, vampire.irene) == (3, 0)
    dice(*hits(0), *hits(0, of=3))
    play(vampire.bruno, "v5.attack", reason="Ataque", targets=[vampire.villain], stands=True)
    assert vampire.campaign.entries.filter(kind="v5.answer").latest("seq").data["detail"]["side"]["stance"] == "dodge"


def test_an_npc_takes_half(vampire, dice):
    order(vampire.gm, vampire.villain, attacked="half")
    attack(vampire, dice, *hits(4))
    assert vampire.campaign.entries.get(kind="v5.answer").result["successes"] == 2


def test_someone_in_torpor_is_not_waited_for(vampire, dice):
    adjust(vampire, vampire.tomas, torpor=True)
    dice(*hits(4))
    play(vampire.ana, "v5.attack", reason="Ataque", targets=[vampire.tomas])
    assert marks(vampire, vampire.tomas) == (2, 0)


def test_an_extended_test_does_not_roll_on_for_ever(vampire, dice):
    dice(*hits(1))
    fields = {"reason": "Cavar", "type": "race", "count": "cascade", "goal_1": 30, "pool_1": "fue + atl"}
    play(vampire.gm, "v5.task", team=[vampire.villain], **fields)
    assert awaited(vampire.gm) == [("effort", "Orduña")]
