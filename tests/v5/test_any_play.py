"""Whatever buttons are tapped, in whatever order, nothing crashes and no track overflows."""

import re
from html import unescape
from random import Random
from urllib.parse import parse_qsl, urlsplit

from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.reading.stage import Stage
from rolls.cards.drawing import card_of
from rolls.engine.chains import Chain
from rolls.engine.play import InvalidForm
from rolls.engine.table import Table
from rolls.review.audit import audit
from rolls.scene import offers
from rolls.scene.panel import Panel
from tests.factories import VampireSheet
from tests.v5.helpers import attack, defend, hits

STEPS = 30


def buttons(member):
    """What is awaited of them, and everything else."""
    table = Table(Stage(member.reader, member.party.scene))
    panel = Panel(table)
    pending = [offer for each in offers.pending_at(table) if each.prompt.kind != "turn" for offer in each.offers]
    others = [offer for row in [*panel.characters(), *panel.tracker()] for offer in row.offers]
    others += panel.fight_offers() if table.fight else []
    others += panel.gm_offers() if table.reader.is_gm else []
    for entry in table.reader.entries().exclude(post=None).order_by("-seq")[:3]:
        if table.reader.controls(entry.speaker):
            chain = Chain.of(entry)
            others += offers.for_chain(table, chain) + offers.for_mending(table.reader, chain)
    return pending, others


def typed(rng, cast):
    """Something plausible for the fields of any dialog."""
    some = rng.sample(cast, rng.choice([1, 1, 2]))
    choices = {
        "pool": [2, 9, "Fuerza + Pelea"],
        "stance": ["attack", "all_out_attack", None],
        "move": ["strike", "bite", "grapple", "stake"],
        "weapon": ["fists", "shotgun", "huge"],
        "purpose": ["contest", "surprise", "conflict"],
        "difficulty": [2, 5],
        "modifier": [0, 2, -1],
        "surge": [True, False],
        "amount": [1, 4, 11],
        "track": ["health", "willpower"],
        "stains": [1, 6],
        "positions": [[0], [0, 1]],
    }
    fields = {name: rng.choice(values) for name, values in choices.items()}
    people = {"targets": some, "opponent": some[0], "team": some, "asked": some, "combatants": cast}
    return {"reason": "Porque sí", "goal_1": 5, "pool_1": 3, **people, **fields}


def tap(member, offer, rng, cast):
    fields = typed(rng, cast) if offer.opens_dialog else {}
    fields["type"] = "race" if offer.move == "v5.task" else rng.choice(["lethal", "fire", "superficial"])
    try:
        member.do(offer.move, **{**fields, **offer.params})
    except (Refusal, InvalidForm):
        return False
    return True


def test_any_sequence_of_buttons(vampire):
    mortal = vampire.npc("Sereno", sheet=VampireSheet(vampire=False, armor="vest"))
    cast = [vampire.irene, vampire.tomas, vampire.villain, mortal, vampire.npc("Forastero")]
    members, played = [vampire.gm, vampire.gm, vampire.ana, vampire.bruno], set()
    assert all(member.page() for member in members)

    @settings(max_examples=3, suppress_health_check=list(HealthCheck))
    @given(st.integers())
    def play(seed):
        rng = Random(seed)
        with transaction.atomic():
            for _ in range(STEPS):
                member = rng.choice(members)
                pending, others = buttons(member)
                choices = pending if pending and rng.random() < 0.7 else others
                if choices and tap(member, offer := rng.choice(choices), rng, cast):
                    played.add(offer.move)
                for character in Character.objects.filter(speaker__campaign=vampire.campaign):
                    profile = Profile(character)
                    assert not profile.sheet.misfit(character.state)
            assert all(card_of(entry).title for entry in vampire.campaign.entries.all())
            assert vampire.gm.page()
            assert audit(vampire.campaign).passed
            transaction.set_rollback(True)

    play()
    assert len(played) > 10


def test_every_dialog_that_a_page_links_to_opens(vampire, dice):
    vampire.gm.do("fight", combatants=[vampire.irene, vampire.tomas, vampire.villain])
    vampire.gm.do("v5.task", reason="El portón", type="race", goal_1=6, team=[vampire.irene])
    dice(*hits(1))
    attack(vampire.gm, vampire.irene, speaker=vampire.villain)
    dice(*hits(1))
    defend(vampire.ana, stands=False)
    attack(vampire.gm, vampire.tomas, speaker=vampire.villain)
    for member in (vampire.gm, vampire.ana, vampire.bruno):
        links = {unescape(link) for link in re.findall(r'href="([^"]+/do/v5[^"]+)"', member.page())}
        assert links
        # One of each move and set of parameters is enough.
        shapes = {(urlsplit(link).path, *dict(parse_qsl(urlsplit(link).query))): link for link in sorted(links)}
        for link in shapes.values():
            assert member.client.get(link).status_code == 200, link
