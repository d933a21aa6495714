"""Steps that nobody has to tap for.

Each is decided and made in one transaction under the campaign's lock, from what is stored then. So whoever carries a
scene on, however many do and wherever one of them is killed, a step is made once.
"""

import logging
from datetime import datetime

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F, Q
from django.utils import translation
from django.utils.translation import gettext as _

from characters.rule_errors import explain
from games.audience import Reader
from games.errors import Refusal
from games.ledger.format import digest
from games.ledger.shapes import Automatic
from games.locking import lock_campaign, stamp
from games.models import Campaign, Prompt, Scene, Seat
from games.reading.scene_view import SceneView
from rolls.catalogue.commands import NextRound
from rolls.catalogue.prompts import FIGHT_PROMPTS
from rolls.engine import performing
from rolls.engine.intent import MoveContext
from rolls.engine.play import Play
from rolls.engine.table import Table, load_causes
from rolls.pace import deadlines, prepared
from rolls.pace.cases import CAUTIOUS_ANSWERS, DECIDERS, Case, Decision, Step, Wait
from rolls.pace.orders import OrderBook
from rules.errors import RuleError

logger = logging.getLogger(__name__)

# In one go. The worker takes up the rest.
MOST_STEPS = 60


def carry_on(scene: Scene) -> None:
    """Make every step that needs nobody, up to the end of the round."""
    for _count in range(MOST_STEPS):
        step = _take_next_step(scene)
        if not step or isinstance(step.command, NextRound):
            return


def carry_on_after_move(scene: Scene, began: datetime) -> None:
    """So that its maker sees at once what it set off. Whatever this misses or fails at, the worker does."""
    stirred = Q(opened_at__gte=began) | Q(closed_at__gte=began) | Q(closed_at=None, kind__in=FIGHT_PROMPTS)
    try:
        if scene.prompts.filter(stirred).exists():
            carry_on(scene)
    except DatabaseError as error:
        logger.warning("The steps after a move are left to the worker: %s", error)


@transaction.atomic
def _take_next_step(known: Scene) -> Step | None:
    campaign = lock_campaign(known.campaign)
    scene = campaign.scenes.filter(pk=known.pk).first()
    if not scene:
        return None
    table = Table(SceneView(Reader.as_gm(campaign), scene))
    if not campaign.is_running or scene.closed or table.scene_view.is_put_away:
        deadlines.stop_clocks(table.prompts)
        return None
    load_causes(table.prompts)
    book = OrderBook(campaign.system, [prompt.speaker for prompt in table.prompts])
    held = []
    # A blow lands before the next turn begins.
    for prompt in sorted(table.prompts, key=lambda each: each.kind in FIGHT_PROMPTS):
        decision = _decide(Case(table, prompt, book))
        if isinstance(decision, Step):
            _make(scene, prompt, decision)
            return decision
        if decision is Wait.HELD:
            held.append(prompt)
    were_marked = _mark_held(table.prompts, held)
    were_set = deadlines.set_clocks(campaign, table.prompts)
    if were_marked or were_set:
        stamp(campaign)
    return None


def awaiting_a_person(scene: Scene) -> set[int]:
    """The ids of the open prompts that no step is about to answer or hold."""
    table = Table(SceneView(Reader.as_gm(scene.campaign), scene))
    load_causes(table.prompts)
    book = OrderBook(scene.campaign.system, [prompt.speaker for prompt in table.prompts])
    return {prompt.id for prompt in table.prompts if _decide(Case(table, prompt, book)) is Wait.ASK}


def _decide(case: Case) -> Decision:
    prompt = case.prompt
    if prompt.absent or prompt.unfit:
        return Wait.ASK
    decision: Decision = Wait.ASK
    if prompt.kind in DECIDERS and not prompt.by_hand:
        decision = DECIDERS[prompt.kind](case)
    if decision is Wait.ASK and prompt.kind in CAUTIOUS_ANSWERS and deadlines.has_lapsed(case.table.campaign, prompt):
        answer = CAUTIOUS_ANSWERS[prompt.kind](case)
        return Step(Automatic.OVERDUE, answer) if answer else Wait.ASK
    return decision


def _mark_held(prompts: list[Prompt], held: list[Prompt]) -> bool:
    changed = [prompt for prompt in prompts if prompt.held != (prompt in held)]
    for prompt in changed:
        prompt.held = not prompt.held
    Prompt.objects.bulk_update(changed, ["held"])
    return bool(changed)


def _make(scene: Scene, prompt: Prompt, step: Step) -> None:
    seat = _seat_for(scene.campaign, prompt, step)
    # A retry after a crash has the same nonce, and so the same dice.
    nonce = digest("nonce", f"{step.why}:{prompt.id}:{prompt.steps}")
    Prompt.objects.filter(pk=prompt.pk).update(steps=F("steps") + 1)
    language = seat.user.language if seat.user else ""
    with translation.override(language or settings.LANGUAGE_CODE):
        play = Play(SceneView(Reader(seat), scene), nonce, step.why)
        if problem := _attempt(play, prompt, step):
            _fall_back_to_asking(scene, prompt, step, problem)


def _seat_for(campaign: Campaign, prompt: Prompt, step: Step) -> Seat:
    seats = campaign.seats.filter(closed_at=None).select_related("user")
    if not step.command:
        return seats.get(pk=prepared.moves_of(prompt)[0].turn.author_id)
    if prompt.awaits_gm:
        return seats.filter(role=Seat.Role.GM).earliest("joined_at")
    return seats.get(speakers=prompt.speaker_id)


def _attempt(play: Play, prompt: Prompt, step: Step) -> str:
    """Give the reason why the step could not be made, if it could not. Nothing of it is then stored."""
    try:
        with transaction.atomic():
            if step.command:
                performing.run(play, step.command, _context(prompt, step))
            else:
                prepared.play_turn(play, prompt)
            performing.finish(play)
    except Refusal as refusal:
        return str(refusal)
    except RuleError as error:
        return explain(error)
    except DatabaseError:
        raise
    except Exception:
        # One step with a fault in it must not stop the table, nor be tried for ever.
        logger.exception("An automatic step failed on prompt %d.", prompt.id)
        return _("Something went wrong on the server.")
    return ""


def _context(prompt: Prompt, step: Step) -> MoveContext:
    assert step.command
    if step.roll:
        return MoveContext(roll=step.roll)
    if step.command.spec.can_answer(prompt):
        return MoveContext(prompt=prompt.id)
    return MoveContext(speaker=prompt.speaker_id)


def _fall_back_to_asking(scene: Scene, prompt: Prompt, step: Step, problem: str) -> None:
    if step.command:
        Prompt.objects.filter(pk=prompt.pk).update(by_hand=True, due_at=None, lapsed=False)
    else:
        prepared.give_up(prompt, problem)
    stamp(scene.campaign)
