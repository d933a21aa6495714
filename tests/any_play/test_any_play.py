"""Whatever buttons are pressed, by whom, how often and how late, the table stays sound."""

import os
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import timedelta
from random import Random
from typing import get_args

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from characters.models import Character
from characters.services import edit_page
from games.audience import Reader, open_seats
from games.errors import Refusal
from games.ledger.draft import new_nonce
from games.locking import stamp
from games.models import Campaign
from games.reading.scene_view import SceneView
from games.services import casting
from rolls.dialogs.sending import InvalidForm, submit
from rolls.engine.chains import Chain
from rolls.engine.table import Table
from rolls.pace.catching_up import catch_up
from rolls.pace.orders import ORDER_FORMS, give_orders
from rolls.pace.preparing import prepare
from rolls.pace.steps import carry_on
from rolls.review.audit import audit
from rolls.scene import offers
from rolls.scene.panel import Panel
from rolls.scene.pending import pending_at
from tests.any_play import invariants
from tests.any_play.dialogs import fields_for
from tests.any_play.dice import seed_the_dice
from tests.factories import FighterSheet, InvestigatorSheet, VampireSheet
from tests.pace.table import with_story
from tests.party import Party, as_fields
from tests.v5.helpers import teach

# For a longer search, set it higher.
GAMES = int(os.environ.get("CUBILETE_TEST_GAMES", 3))
# Each picks who acts, which button, and what they type.
PICKS = st.integers(0, 2**16)


def savage_party():
    party = Party("swade", lambda: FighterSheet(power_points=10))
    guards = [
        party.npc("Guardia 1", sheet=FighterSheet(wild_card=False)),
        party.npc("Guardia 2", sheet=FighterSheet(wild_card=False), secret_defences=True),
    ]
    cast = [party.irene, party.tomas, party.villain, *guards]
    party.gm.do("swade.session")
    party.gm.do("fight", combatants=cast, squads=True)
    return party, cast


def vampire_party():
    party = Party("v5", VampireSheet)
    others = [party.npc("Sereno", sheet=VampireSheet(vampire=False, armor="vest")), party.npc("Forastero")]
    teach(party, party.irene, "fleetness", "premonition", "dread_gaze", leaves="user")
    cast = [party.irene, party.tomas, party.villain, *others]
    party.gm.do("fight", combatants=cast)
    return party, cast


def other_party():
    party = Party("other", InvestigatorSheet)
    cultists = [party.npc("Sectario 1", sheet=InvestigatorSheet()), party.npc("Sectario 2")]
    cast = [party.irene, party.tomas, party.villain, *cultists]
    party.gm.do("other.fight", combatants=cast, squads=True, usual="d20")
    return party, cast


def awaited(table):
    return [each for pending in pending_at(table) for each in pending.offers if each.move.name != "dismiss"]


def dismissals(table):
    return [each for pending in pending_at(table) for each in pending.offers if each.move.name == "dismiss"]


def upcoming(table):
    return [each for row in Panel(table).ahead.upcoming for each in row.offers]


def own_actions(table):
    own = [character for character in table.cast if table.reader.controls(character.speaker)]
    return [each for character in own for each in Panel(table).member(character).offers]


def attacks(table):
    return [each for each in own_actions(table) if each.move.name.endswith(".attack")]


def tools(table):
    panel = Panel(table)
    in_the_fight = [each for row in panel.fighting() for member in row.members for each in member.offers]
    if table.fight:
        in_the_fight += panel.fight_offers()
    return in_the_fight + (panel.gm_offers() if table.reader.is_gm else [])


def latest_chains(table):
    entries = table.reader.entries().exclude(post=None).exclude(speaker=None).order_by("-seq")[:6]
    return [Chain.of(entry) for entry in entries if table.reader.controls(entry.speaker)]


def rerolls(table):
    return [each for chain in latest_chains(table) for each in offers.for_chain(table, chain)]


def mendings(table):
    return [each for chain in latest_chains(table) for each in offers.for_mending(table.reader, chain)]


def voidings(table):
    return [each for each in mendings(table) if each.move.name == "void"]


class AnyPlay(RuleBasedStateMachine):
    def __init__(self, gather, played):
        super().__init__()
        self.gather, self.played, self.undo = gather, played, ExitStack()
        self.party = self.last_sent = None
        self.prepared_texts = []
        self.left_open = []

    @initialize(seed=PICKS)
    def sit_down(self, seed):
        self.undo.enter_context(transaction.atomic())
        self.undo.callback(transaction.set_rollback, True)
        seed_the_dice(self.undo.enter_context(pytest.MonkeyPatch.context()), seed)
        self.clock = self.undo.enter_context(time_machine.travel(timezone.now()))
        self.party, self.cast = self.gather()
        self.members = [self.party.gm, self.party.ana, self.party.bruno]

    def teardown(self):
        with self.undo:
            if self.party:
                invariants.check_the_ledger(self.party.campaign)
                assert audit(self.party.campaign, self.party.ana.reader).passed
                assert self.party.gm.page()
                assert all(member.page("/") for member in self.members)

    def find(self, buttons, pick):
        """One of these buttons on the page of someone who has any, filled in."""
        chance = Random(pick)
        for member in chance.sample(self.members, len(self.members)):
            reader = Reader(open_seats(member.user).get())
            scene_view = SceneView(reader, self.party.scene)
            if not scene_view.why_read_only and (offered := buttons(Table(scene_view))):
                offer = chance.choice(offered)
                fields = fields_for(self.party.campaign.system, offer, self.cast, chance)
                return member, offer.move.name, {"nonce": new_nonce(), "seen": reader.seen, **fields}
        return None

    def send(self, member, move, fields):
        try:
            member.do(move, **fields)
        except (Refusal, InvalidForm):
            return False
        self.played[move] += 1
        return True

    def press(self, buttons, pick):
        if (form := self.find(buttons, pick)) and self.send(*form):
            self.last_sent = form

    def written(self):
        return self.party.campaign.entries.count()

    @rule(pick=PICKS)
    def act(self, pick):
        self.press(own_actions, pick)

    @rule(picks=st.lists(PICKS, min_size=1, max_size=3))
    def answer(self, picks):
        for pick in picks:
            self.press(awaited, pick)

    @rule(buttons=st.sampled_from([tools, rerolls, mendings, voidings, dismissals]), pick=PICKS)
    def meddle(self, buttons, pick):
        self.press(buttons, pick)

    @rule(buttons=st.sampled_from([own_actions, awaited, tools, rerolls]), pick=PICKS)
    def press_on_an_old_page(self, buttons, pick):
        """Open one page now, and press the button of the one that was opened before."""
        if self.left_open:
            self.send(*self.left_open.pop())
        if form := self.find(buttons, pick):
            self.left_open.append(form)

    @precondition(lambda self: self.last_sent)
    @rule()
    def send_again(self):
        """The same form again, and then a second tap on the same button."""
        (member, move, fields), before = self.last_sent, self.written()
        self.last_sent = None
        member.do(move, **fields)
        assert self.written() == before
        answered = self.party.campaign.prompts.filter(pk=fields.get("prompt"), closed_at=None).exists()
        first = self.party.campaign.entries.filter(nonce=fields["nonce"]).first()
        in_secret = first and first.visibility == "blind" and first.by_proxy
        if first and not in_secret and not answered:
            assert not self.send(member, move, fields | {"nonce": new_nonce()}), move

    @rule(pick=PICKS)
    def hand_over_or_recast(self, pick):
        chance, party = Random(pick), self.party
        if chance.random() < 0.5:
            player = chance.choice([party.ana.seat, party.bruno.seat, None])
            edit_page(seat=party.gm.seat, character=chance.choice(self.cast[:2]), player=player)
        else:
            present = chance.sample(self.cast, chance.choice([4, 5, 5]))
            casting.save_scene(seat=party.gm.seat, scene=party.scene, cast=[each.speaker for each in present])

    @rule(pick=PICKS)
    def give_any_orders(self, pick):
        chance = Random(pick)
        character = Character.objects.get(pk=chance.choice(self.cast).pk)
        shape = ORDER_FORMS[self.party.campaign.system].orders
        chosen = {
            name: chance.choice(get_args(field.annotation) or [field.default])
            for name, field in shape.model_fields.items()
        }
        give_orders(character.speaker, shape(**chosen))

    @rule(pick=PICKS)
    def prepare_a_turn(self, pick):
        if form := self.find(upcoming, pick):
            member, move, fields = form
            fields |= with_story(member.character or self.party.villain, f"Turno {pick}")
            send = prepare if move != "band_attack" else submit
            with suppress(Refusal, InvalidForm):
                send(seat=member.seat, scene=self.party.scene, move=move, fields=as_fields(fields))
                self.played["prepared"] += 1
                self.prepared_texts.append(f"Turno {pick}")

    @rule(days=st.integers(0, 2))
    def let_time_pass(self, days):
        Campaign.objects.update(pace_days=1)
        stamp(self.party.campaign)
        self.clock.shift(timedelta(days=days))
        assert any(not catch_up() for _look in range(20)), "The steps never end."
        before = self.written()
        carry_on(self.party.scene)
        assert self.written() == before
        self.last_sent = None

    @invariant()
    def is_sound(self):
        invariants.check_someone_is_asked(self.party, self.members)
        invariants.check_no_flow_is_stranded(self.party)
        invariants.check_resources(self.party)
        invariants.check_no_text_is_lost(self.prepared_texts)


@pytest.mark.parametrize("gather", [savage_party, vampire_party, other_party])
def test_any_sequence_of_buttons_keeps_the_table_sound(db, gather):
    played = Counter()
    limits = settings(max_examples=GAMES, stateful_step_count=40, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(lambda: AnyPlay(gather, played), settings=limits)
    assert played


@pytest.mark.parametrize("gather", [savage_party, vampire_party])
def test_a_game_that_uses_every_rule_plays_many_kinds_of_move(db, gather):
    """Hypothesis leaves some rules out of each game, so a short search may never get far into a fight."""
    played, chance = Counter(), Random(1)
    game = AnyPlay(gather, played)
    game.sit_down(seed=1)
    try:
        for turn, buttons in enumerate([tools, rerolls, tools, mendings, voidings, dismissals] * 4):
            game.act(pick=chance.random())
            game.answer(picks=[chance.random(), chance.random()])
            game.meddle(buttons=buttons, pick=chance.random())
            game.press_on_an_old_page(buttons=awaited, pick=chance.random())
            if game.last_sent:
                game.send_again()
            if turn % 3 == 2:
                # Among so many buttons, chance alone may leave the site nothing to do.
                game.press(attacks, pick=turn)
                game.give_any_orders(pick=chance.random())
                game.prepare_a_turn(pick=chance.random())
                # A deadline starts at one pass of the worker, and runs out at a later one.
                game.let_time_pass(days=0)
                game.let_time_pass(days=2)
            if turn % 8 == 7:
                game.hand_over_or_recast(pick=chance.random())
            game.is_sound()
        reasons = {each.detail.automatic for each in game.party.campaign.entries.all()}
    finally:
        game.teardown()
    assert len(played) > 10, played
    assert len(reasons - {None}) > 1, reasons
