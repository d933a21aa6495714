"""With the same faces, a fight that orders run ends as one in which people tap the same choices."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.models import Character
from characters.v5.profile import Profile
from rolls.engine.chains import Chain
from rolls.models import Fight
from rolls.pace.catching_up import catch_up
from rolls.pace.orders import give_orders
from rolls.swade import orders as swade
from rolls.v5 import orders as v5
from tests.any_play.dice import seed_the_dice
from tests.factories import FighterSheet, VampireSheet
from tests.party import Party
from tests.swade.table import attack, extra

ROUNDS = 3
KEPT = st.integers(0, 2)
SAVAGE_ORDERS = st.builds(
    swade.Orders,
    blow=st.sampled_from(["soak", "take"]),
    soak_from=st.integers(1, 2),
    soak_keeping=KEPT,
    shaken=st.sampled_from(["spend", "stay"]),
    shaken_keeping=KEPT,
    failure=st.sampled_from(["reroll", "survive", "leave"]),
    failure_keeping=KEPT,
)
VAMPIRE_ORDERS = st.builds(
    v5.Orders, attacked=st.just("dodge"), willpower=st.sampled_from(["reroll", "never"]), willpower_keeping=KEPT
)
FEW = settings(max_examples=4, suppress_health_check=list(HealthCheck))


class Brawl:
    """Whoever's turn it is attacks the first foe who is standing. Subclasses tap all the rest as the orders say."""

    def __init__(self, party, orders):
        self.party, self.orders = party, orders
        party.gm.do(
            "fight", combatants=list(Character.objects.exclude(speaker__kind="narrator").order_by("speaker__name"))
        )

    def prompts(self):
        prompts = self.party.scene.prompts.filter(closed_at=None).select_related("speaker", "opened_by")
        return sorted(prompts, key=lambda each: each.kind in ("turn", "round"))

    def member(self, prompt):
        players = {self.party.irene.pk: self.party.ana, self.party.tomas.pk: self.party.bruno}
        return players.get(prompt.speaker_id, self.party.gm)

    def standing(self, *, pcs):
        side = Character.objects.filter(speaker__kind="pc" if pcs else "npc").order_by("speaker__name")
        return [each for each in side if not {"incapacitated", "torpor"} & self.party.state(each).keys()]

    def goes_on(self):
        return Fight.objects.get().round <= ROUNDS

    def act(self, turn):
        foes = self.standing(pcs=not turn.speaker.is_pc)
        if foes:
            self.attack(self.member(turn), turn.speaker.character, foes[0])
        else:
            self.member(turn).do("end_turn", prompt=turn)

    def by_orders(self):
        for speaker in self.party.campaign.speakers.exclude(kind="narrator"):
            give_orders(speaker, self.orders)
        while True:
            # One look at a time, so that it can stop as the last round ends.
            while self.goes_on() and catch_up():
                pass
            turns = [each for each in self.prompts() if each.kind == "turn" and not each.held]
            if not (turns and self.goes_on()):
                return
            self.act(turns[0])

    def by_hand(self):
        while self.goes_on() and (any(self.tap(each) for each in self.prompts()) or self.act_or_deal()):
            pass

    def act_or_deal(self):
        prompts = self.prompts()
        if turns := [each for each in prompts if each.kind == "turn"]:
            self.act(turns[0])
            return True
        is_open = self.standing(pcs=True) and self.standing(pcs=False)
        if (
            is_open
            and {each.kind for each in prompts} <= {"round", "death", "v5.compulsion"}
            and not Fight.objects.get().idle
        ):
            self.party.gm.do("next_round")
            return True
        return False

    def outcome(self):
        rolls = self.party.campaign.entries.exclude(post=None).order_by("seq")
        states = {each.speaker.name: self.party.state(each) for each in Character.objects.all()}
        return states, [(each.kind, each.speaker.name, [step["dice"] for step in each.steps]) for each in rolls]


class SavageBrawl(Brawl):
    def __init__(self, orders):
        party = Party("swade", lambda: FighterSheet(parry=3, toughness=3))
        extra(party)
        for each in (party.irene, party.tomas, party.villain):
            party.gm.do("swade.adjust", speaker=each, bennies=3)
        super().__init__(party, orders)

    def attack(self, member, by, target):
        attack(member, target, speaker=by, on_miss="stand")

    def tap(self, prompt):
        if prompt.speaker.is_narrator:
            return False
        move, fields = self.choice(prompt, self.party.state(prompt.speaker))
        if move:
            self.member(prompt).do(move, **fields)
        return bool(move)

    def choice(self, prompt, state):
        orders, bennies, answering = self.orders, state.get("bennies", 0), {"prompt": prompt}
        theirs = {each.kind for each in self.prompts() if each.speaker == prompt.speaker}
        if prompt.kind == "swade.stand":
            wanted = orders.failure == "reroll" or (orders.failure == "survive" and state.get("incapacitated"))
            if wanted and bennies > orders.failure_keeping:
                return "swade.reroll", {"roll": prompt.opened_by}
            return "swade.stand", answering
        if "swade.stand" in theirs:
            return None, {}
        if prompt.kind == "swade.vigor":
            return "swade.incapacitation", answering
        if prompt.kind == "swade.blow" and not theirs & {"swade.vigor", "death"}:
            wounds = (prompt.data["damage"] - prompt.data["toughness"]) // 4 or int(state.get("shaken", False))
            soaks = orders.blow == "soak" and wounds >= orders.soak_from and bennies > orders.soak_keeping
            return "swade.soak" if soaks else "swade.accept", answering
        if prompt.kind == "turn":
            return self.start_or_end(prompt, state)
        return None, {}

    def start_or_end(self, turn, state):
        done, own = turn.data["done"], {"speaker": turn.speaker}
        if state.get("bleeding"):
            return "swade.bleed", own
        if state.get("shaken") and not done:
            return "swade.unshake", own
        if (
            state.get("shaken")
            and self.orders.shaken == "spend"
            and state.get("bennies", 0) > self.orders.shaken_keeping
        ):
            return "swade.shrug", own
        return ("end_turn", {"prompt": turn}) if state.get("shaken") or "action" in done else (None, {})


class VampireBrawl(Brawl):
    def __init__(self, orders):
        super().__init__(Party("v5", VampireSheet), orders)

    def attack(self, member, by, target):
        member.do("v5.attack", speaker=by, reason="Ataque", targets=[target], weapon="sword")

    def tap(self, prompt):
        move, fields = {"v5.defend": "v5.defend", "v5.blow": "v5.accept"}.get(prompt.kind), {}
        if prompt.kind == "v5.stand":
            roll, rival = (
                Chain.of(prompt.opened_by).standing,
                self.party.campaign.entries.get(pk=prompt.data["against"]),
            )
            lead = roll.result["successes"] - Chain.of(rival).standing.result["successes"]
            is_losing = lead < 0 or (lead == 0 and roll.kind == "v5.answer")
            if not is_losing and len([each for each in self.prompts() if each.kind == "v5.stand"]) > 1:
                return False
            can_pay = Profile(prompt.speaker.character).willpower.unmarked > self.orders.willpower_keeping
            spends = is_losing and can_pay and self.orders.willpower == "reroll" and min(roll.result["regular"]) < 6
            move, fields = ("v5.willpower", {"failures": 1}) if spends else ("v5.stand", {})
        if move:
            self.member(prompt).do(move, prompt=prompt, **fields)
        return bool(move)


def played(brawl, orders, seed, way):
    with transaction.atomic(), pytest.MonkeyPatch.context() as patch:
        seed_the_dice(patch, seed)
        fight = brawl(orders)
        way(fight)
        outcome = fight.outcome()
        transaction.set_rollback(True)
    return outcome


@FEW
@given(orders=SAVAGE_ORDERS, seed=st.integers(0, 2**16))
def test_savage_worlds(db, orders, seed):
    assert played(SavageBrawl, orders, seed, Brawl.by_orders) == played(SavageBrawl, orders, seed, Brawl.by_hand)


@FEW
@given(orders=VAMPIRE_ORDERS, seed=st.integers(0, 2**16))
def test_vampire(db, orders, seed):
    assert played(VampireBrawl, orders, seed, Brawl.by_orders) == played(VampireBrawl, orders, seed, Brawl.by_hand)
