"""Whatever buttons are pressed, in whatever order and with whatever dice, the table stays sound."""

from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from accounts.models import User
from characters.models import Character
from characters.swade.sheet import State
from config.demo import salvaje
from games.errors import Refusal
from games.ledger import format
from games.reading.stage import Stage
from rolls.cards.drawing import card_of
from rolls.engine.chains import Chain
from rolls.engine.table import Table
from rolls.registry import Offer
from rolls.review.audit import audit
from rolls.scene import offers
from rolls.scene.panel import Panel
from tests.factories import FighterSheet
from tests.party import Party
from tests.swade.table import extra

MENDING = ("void", "correct")


def seed_the_dice(patch, seed):
    """The same faces on every run, and the same again when the ledger is verified."""
    chance, drawn = Random(seed), {}

    def draw(seed, nonce, counter, sides):
        return drawn.setdefault((seed, nonce, counter), (chance.randint(1, sides), counter + 1))

    patch.setattr(format, "draw", draw)


def buttons_of(member):
    """By part of the page, so that the few buttons that move play on are not lost among the rest."""
    table = Table(Stage(member.reader, member.party.scene))
    panel = Panel(table)
    latest = table.reader.entries().exclude(post=None).exclude(speaker=None).order_by("-seq")[:3]
    chains = [Chain.of(entry) for entry in latest if table.reader.controls(entry.speaker)]
    pending = [offer for each in offers.pending_at(table) for offer in each.offers]
    parts = [
        *[[offer for offer in pending if offer.move != "dismiss"]] * 3,
        [offer for chain in chains for offer in offers.for_chain(table, chain)],
        [offer for chain in chains for offer in offers.for_mending(table.reader, chain) if offer.move in MENDING],
        [offer for row in panel.characters() for offer in row.offers],
        [offer for row in panel.tracker() for offer in row.offers] + (panel.fight_offers() if table.fight else []),
        [Offer("fight")] if table.reader.is_gm and not table.fight else [],
    ]
    return [part for part in parts if part]


def typed(offer, cast, chance):
    """Something valid for every field that any dialog has."""
    others = [each for each in cast if str(each.pk) != str(offer.params.get("speaker"))]
    by_move = {
        "swade.attack": {"target": chance.choice(others), "rate_of_fire": chance.randint(1, 3), "wild": True},
        "swade.trait": {"trait": "notice", "wild": True, "visibility": chance.choice(["open", "private", "blind"])},
        "swade.grenade": {"damage": "3d6", "countdown": chance.random() < 0.5},
        "swade.area": {"victims": chance.sample(cast, 2)},
        "swade.hurt": {"damage": chance.randint(5, 25), "toughness": 5},
        "swade.heal": {"healed": 1},
        "swade.adjust": {"bennies": chance.randint(0, 2), "fatigue": chance.randint(0, 2)},
        "fight": {"combatants": chance.sample(cast, 4), "squads": True, "free_order": chance.random() < 0.5},
        "correct": {"modifier": chance.randint(-4, 4), "toughness_0": 5},
    }
    return {"reason": "Porque sí", **by_move.get(offer.move, {}), **offer.params}


def check_the_ledger(campaign):
    out = []
    for entry in campaign.entries.order_by("seq"):
        assert card_of(entry).title
        assert all(effect["to"] >= 0 for effect in entry.data["effects"] if effect["field"] == "bennies")
        if entry.kind == "swade.attack":
            assert sum(shot["hit"] for shot in entry.result["shots"]) <= entry.input["rate_of_fire"]
        elif entry.kind == "swade.deal":
            out = [] if entry.result["reshuffled"] else out
            out += entry.result["dealt"][-len(entry.data["steps"][0]["dice"]) :]
            assert len(out) == len(set(out))
        elif entry.kind == "fight_ended":
            out = []
    assert (result := audit(campaign)).passed, result


@settings(max_examples=4, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(seed=st.integers(0, 2**32))
def test_any_sequence_of_buttons_keeps_the_invariants(db, seed):
    chance = Random(seed)
    with pytest.MonkeyPatch.context() as patch, transaction.atomic():
        seed_the_dice(patch, seed)
        party = Party("swade", FighterSheet)
        guards = [extra(party, "Guardia 1"), extra(party, "Guardia 2", secret_defences=True)]
        cast = [party.irene, party.tomas, party.villain, *guards]
        party.gm.do("swade.session")
        party.gm.do("fight", combatants=cast, squads=True)
        refused = 0
        for _ in range(presses := 45):
            member = chance.choice([party.gm, party.gm, party.ana, party.bruno])
            if parts := buttons_of(member):
                offer = chance.choice(chance.choice(parts))
                try:
                    member.do(offer.move, **typed(offer, cast, chance))
                except Refusal:
                    refused += 1
            for character in Character.objects.all():
                State.model_validate(character.state)
        assert refused < presses / 4
        check_the_ledger(party.campaign)
        assert audit(party.campaign, party.ana.reader).passed
        transaction.set_rollback(True)


@pytest.mark.parametrize("seed", range(3))
def test_the_demo_shows_a_whole_fight_whatever_the_dice(db, monkeypatch, seed):
    seed_the_dice(monkeypatch, seed)
    users = {name: User.objects.create(username=name) for name in ("directora", "ana", "bruno")}
    salvaje.play(users)
    campaign = users["ana"].seats.get().campaign
    shown = {kind.removeprefix("swade.") for kind in campaign.entries.values_list("kind", flat=True)}
    assert shown >= {"deal", "throw", "attack", "soak", "incapacitation", "stabilize"}
    assert shown & {"blast", "escaped"}
    assert campaign.entries.filter(links_out__relation="repeats")
    check_the_ledger(campaign)
