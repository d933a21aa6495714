"""Extended tests. Each round prompts the team and the blockers, and is counted when all have let their rolls stand."""

from django.utils.translation import gettext as _

from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.ledger.draft import use
from games.models import Entry, Prompt, Relation, Visibility
from games.services.posting import Recipients
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, Line, joined, name_in
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.engine.chains import Chain
from rolls.engine.errors import BadCommand
from rolls.engine.follow_ups import answers_in
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, follows, plays, resolves
from rolls.engine.table import Table
from rolls.v5 import commands, details, prompts, words
from rolls.v5.cards import successes_of
from rolls.v5.compulsions import ask_about_compulsion
from rolls.v5.orders import never_rerolls
from rolls.v5.pools import pay_for_surge, plan_against_difficulty, throw
from rolls.v5.requests import request_offer
from rolls.v5.rerolls import ask_to_stand
from rules.v5 import actions
from rules.v5.shapes import ExtendedInput, PoolResult

MAX_TEAM = 30
MAX_BLOCKED = 120


def sides_of(table: Table, command: commands.StartTask) -> tuple[list[Character], list[Character]]:
    """The team and the blockers."""
    team = table.chosen(command.team, table.scene_view.cast, "team")
    blockers = table.chosen(command.blockers, table.scene_view.cast, "blockers")
    if set(team) & set(blockers) or len(team) > MAX_TEAM:
        raise BadCommand("team", _("A team has 30 members at most, and none of them blocks."))
    if down := [each for each in team if Profile(each).is_down]:
        raise BadCommand("team", _("%(name)s is out of action.") % {"name": down[0]})
    return team, blockers


@plays(commands.StartTask)
def start_task(play: Play, command: commands.StartTask) -> None:
    team, blockers = sides_of(play, command)
    if command.count == "individual" and not all(stage.difficulty for stage in command.stages):
        raise BadCommand("stages", _("Rolls that count as one need a difficulty."))
    detail = details.Task(
        type=command.type,
        count=command.count,
        stages=command.stages,
        team=[str(each.pk) for each in team],
        blockers=[str(each.pk) for each in blockers],
        blocking=prompts.NamesPool(**prompts.fields_of(command.blocking_pool)),
    )
    speakers = [each.speaker for each in (*team, *blockers)]
    play.speak(play.narrator, play.intent.recipients.including(*speakers))
    draft = play.draft(detail, by=play.narrator, reason=command.reason)
    draft.keep_names(*speakers)
    task = play.record(draft)
    _ask_for_a_round(play, task, task, stage=0, progress=0)


def _ask_for_a_round(play: Play, task: Entry, cause: Entry, *, stage: int, progress: int) -> None:
    plan, group = details.Task.of(task), prompts.TASK.new()
    so_far = prompts.TaskSoFar(task=task.seq, stage=stage, progress=progress, goal=plan.stages[stage].goal)
    team = _able(play, plan.team)
    if not team:
        _stall(play, cause, so_far)
        return
    effort = _effort(so_far, plan.stages[stage], plan.difficulty(stage))
    for character in team:
        play.ask(effort, character, group=group, opened_by=cause)
    block = _effort(so_far, plan.blocking, None)
    block.blocks = True
    for character in _able(play, plan.blockers):
        play.ask(block, character, group=group, opened_by=cause)


def _effort(so_far: prompts.TaskSoFar, pool: prompts.NamesPool, difficulty: int | None) -> prompts.Effort:
    return prompts.Effort(
        traits=pool.traits,
        flat=pool.flat,
        difficulty=difficulty,
        modifier=0,
        visibility=Visibility.OPEN.value,
        **so_far.model_dump(),
    )


def _able(play: Play, ids: list[str]) -> list[Character]:
    return [each for each in map(play.character, ids) if each in play.cast and not Profile(each).is_down]


def _stall(play: Play, cause: Entry, so_far: prompts.TaskSoFar) -> None:
    play.ask(prompts.Stalled(**so_far.model_dump()), play.narrator, for_gm=True, opened_by=cause)


@summary_of(prompts.Effort, prompts.Stalled)
def progress_summary(asked: OpenPrompt) -> str:
    so_far = prompts.TaskSoFar.of(asked.prompt)
    return joined(asked.prompt.reason, f"{so_far.progress} / {so_far.goal}")


@buttons_for(prompts.Effort)
def effort_offers(asked: OpenPrompt) -> list[Offer]:
    offers = [request_offer(asked, commands.Effort)]
    if offers[0].one_tap:
        offers.append(Offer(commands.Effort, _("Roll with a modifier…")))
    if asked.is_gm:
        offers.append(Offer(commands.AbandonTask))
    return offers


def plan_effort(table: Table, intent: Intent, command: commands.Effort) -> Plan[details.Effort, PoolResult]:
    assert intent.prompt
    task = intent.terms(prompts.Effort).task
    detail = details.Effort(group=intent.prompt.group, task=task, stands=never_rerolls(intent.actor))
    return plan_against_difficulty(table, intent, command, detail)


@plays(commands.Effort)
def make_an_effort(play: Play, command: commands.Effort) -> None:
    draft = throw(play, plan_effort(play, play.intent, command))
    roll = play.record(draft)
    pay_for_surge(play, command, roll)


@follows(details.Effort)
def offer_willpower(play: Play, effort: Entry) -> None:
    ask_to_stand(play, effort)


def is_goal_secured(table: Table, roll: Entry) -> bool:
    """Whether this roll is for a team that has enough already, whatever is still to be rolled in its round."""
    group = roll.detail.group
    answers = answers_in(table.scene, group, prompts.Effort)
    team, blocks = _rolls_by_side(answers)
    if roll not in team:
        return False
    so_far = prompts.TaskSoFar.of(answers[0][0])
    plan = details.Task.of(table.campaign.entries.get(seq=so_far.task))
    if any(each.group == group and str(each.speaker_id) in plan.blockers for each in table.prompts):
        return False
    return actions.EXTENDED.work_out(_round(plan, so_far, team, blocks))["done"]


def _rolls_by_side(answers: list[tuple[Prompt, Chain]]) -> tuple[list[Entry], list[Entry]]:
    """The team's, and the blockers'."""
    team = [chain.standing for asked, chain in answers if not prompts.Effort.of(asked).blocks]
    blocks = [chain.standing for asked, chain in answers if prompts.Effort.of(asked).blocks]
    return team, blocks


@buttons_for(prompts.Stalled)
def stalled_offers(asked: OpenPrompt) -> list[Offer]:
    return [Offer(commands.ResumeTask, primary=True), Offer(commands.AbandonTask)]


@plays(commands.ResumeTask)
def resume(play: Play, command: commands.ResumeTask) -> None:
    so_far = play.intent.terms(prompts.Stalled)
    task = play.campaign.entries.get(seq=so_far.task)
    if not _able(play, details.Task.of(task).team):
        raise Refusal(_("Nobody of the team is in the scene and able to roll."))
    _ask_for_a_round(play, task, play.answering.cause, stage=so_far.stage, progress=so_far.progress)


@plays(commands.AbandonTask)
def abandon(play: Play, command: commands.AbandonTask) -> None:
    play.announce(details.Abandoned(), by=play.narrator, reason=play.intent.reason)
    if group := play.answering.prompt.group:
        play.call_off(group)


@resolves(prompts.TASK)
def count_round(play: Play, group: str) -> None:
    answers = answers_in(play.scene, group, prompts.Effort)
    if any(entry.detail.resolves for _asked, chain in answers for entry in chain.built_on):
        return
    efforts = play.scene.prompts.filter(kind=prompts.Effort.key())
    first = efforts.filter(group=group).earliest("id")
    so_far, cause = prompts.TaskSoFar.of(first), first.opened_by
    task = play.campaign.entries.get(seq=so_far.task)
    if Chain.of(task).is_void or not (cause and task.post) or Chain.of(cause).is_void:
        return
    if efforts.filter(opened_by=cause, id__gt=first.id).exclude(group=group).exists():
        # A voided roll reopened a round that the GM had already started afresh.
        return
    play.close(play.scene.prompts.filter(kind=prompts.Stalled.key(), opened_by=cause))
    team, blocks = _rolls_by_side(answers)
    if not team:
        _stall(play, cause, so_far)
        return

    plan = details.Task.of(task)
    members = [play.character(roll.speaker_id).speaker for roll in team]
    detail = details.Progress(
        resolves=group, stage=so_far.stage, stages=len(plan.stages), team=[str(each.id) for each in members]
    )
    play.speak(play.narrator, Recipients.of(task.post))
    draft = play.draft(detail, by=play.narrator, reason=task.reason)
    draft.keep_names(*members)
    draft.link(Relation.BUILDS_ON, *team, *blocks)
    uses = [use(roll, "successes", f"successes.{index}") for index, roll in enumerate(team)]
    if so_far.progress:
        uses.append(use(cause, "progress", "progress"))
    result = draft.run(actions.EXTENDED(_round(plan, so_far, team, blocks)), uses=uses)
    for roll in (*team, *blocks):
        ask_about_compulsion(play, draft, play.character(roll.speaker_id), roll.outcome)
    entry = play.record(draft)

    if result["reset"]:
        # A total failure starts the whole task over, and not only its stage.
        _ask_for_a_round(play, task, entry, stage=0, progress=result["progress"])
    elif not result["done"]:
        _ask_for_a_round(play, task, entry, stage=so_far.stage, progress=result["progress"])
    elif so_far.stage + 1 < len(plan.stages):
        _ask_for_a_round(play, task, entry, stage=so_far.stage + 1, progress=0)


def _round(plan: details.Task, so_far: prompts.TaskSoFar, team: list[Entry], blocks: list[Entry]) -> ExtendedInput:
    return ExtendedInput(
        goal=so_far.goal,
        difficulty=plan.stages[so_far.stage].difficulty,
        count=plan.count,
        progress=so_far.progress,
        successes=[successes_of(roll) for roll in team],
        blocked=min(MAX_BLOCKED, sum(successes_of(roll) for roll in blocks)),
    )


@draws(details.Task)
def task_card(entry: Entry) -> Card:
    plan = details.Task.of(entry)
    lines = [Line(_("Who rolls"), tags=[name_in(entry, id) for id in plan.team])]
    if plan.blockers:
        lines.append(Line(_("Who blocks"), tags=[name_in(entry, id) for id in plan.blockers]))
    for number, stage in enumerate(plan.stages):
        difficulty = plan.difficulty(number) and _("difficulty %(difficulty)d") % {"difficulty": stage.difficulty}
        lines.append(Line(_("Goal"), note=joined(str(stage.goal), stage.written(), difficulty)))
    subtitle = joined(words.TYPES[plan.type], words.COUNTS[plan.count])
    return Card(subtitle=subtitle, lines=lines)


@draws(details.Progress)
def progress_card(entry: Entry) -> Card:
    step, result = entry.input_of(actions.EXTENDED), entry.result_of(actions.EXTENDED)
    detail = details.Progress.of(entry)
    tags = [f"{name_in(entry, id)}: {count}" for id, count in zip(detail.team, step["successes"], strict=True)]
    if step["blocked"]:
        tags.append(_("blocked: %(blocked)d") % step)
    card = Card(lines=[Line(_("Successes"), tags=tags)], progress=(result["progress"], step["goal"]))
    if detail.stages > 1:
        card.subtitle = _("Stage %(stage)d of %(stages)d") % {"stage": detail.stage + 1, "stages": detail.stages}
    if result["reset"]:
        card.verdict, card.tone = _("Total failure: it starts over"), "dire"
    elif result["done"]:
        card.verdict = _("Done") if detail.stage + 1 == detail.stages else _("Stage complete")
        card.tone = "great"
    return card
