"""Extended tests. Each round prompts the team and the blockers, and is counted when all have let their rolls stand."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.ledger.draft import use
from games.models import Entry, Relation, Visibility
from games.services.posting import Recipients
from rolls.cards.parts import Card, Line, joined, name_in
from rolls.engine.chains import Chain
from rolls.engine.play import Play, new_group
from rolls.engine.sequels import answers_in
from rolls.registry import GROUPS, KINDS, Asked, Fitness, Kind, Offer, move, prompt
from rolls.v5 import cards
from rolls.v5.corrections import PoolCorrection
from rolls.v5.forms.dice import pool_terms, written
from rolls.v5.forms.pool import PoolForm
from rolls.v5.forms.task import COUNTS, TYPES, TaskForm
from rolls.v5.pools import begin_roll, including, pay_for_surge
from rolls.v5.requests import request_offer
from rolls.v5.rerolls import ask_to_stand


@move("v5.task", _("Extended test"), form=TaskForm, gm_only=True)
def start_task(play: Play, form: TaskForm) -> None:
    typed = form.cleaned_data
    play.speak(play.narrator, including(play.intent.recipients, play.characters([*typed["team"], *typed["blockers"]])))
    draft = play.draft("v5.task", by=play.narrator, reason=typed["reason"])
    draft.detail |= {
        "type": typed["type"],
        "count": typed["count"],
        "stages": form.stages(),
        "team": [draft.name(speaker) for speaker in typed["team"]],
        "blockers": [draft.name(speaker) for speaker in typed["blockers"]],
        "blocking": pool_terms(typed["blocking_pool"]),
    }
    task = play.record(draft)
    _ask_for_a_round(play, task, task, stage=0, progress=0)


def _ask_for_a_round(play: Play, task: Entry, cause: Entry, *, stage: int, progress: int) -> None:
    plan, group = task.detail, new_group("task")
    shared = {"task": task.seq, "stage": stage, "progress": progress, "goal": plan["stages"][stage]["goal"]}
    shared |= {"modifier": 0, "visibility": str(Visibility.OPEN)}
    terms = plan["stages"][stage] | {"difficulty": _difficulty(plan, stage)}
    team = _able(play, plan["team"])
    if not team:
        _stall(play, cause, shared)
        return
    for character in team:
        play.ask("v5.effort", character, data=terms | shared, group=group, opened_by=cause)
    blocking = plan["blocking"] | {"difficulty": None, "blocks": True}
    for character in _able(play, plan["blockers"]):
        play.ask("v5.effort", character, data=blocking | shared, group=group, opened_by=cause)


def _difficulty(plan: dict[str, Any], stage: int) -> int | None:
    """Where successes add up, no roll passes or fails by itself."""
    return plan["stages"][stage]["difficulty"] if plan["count"] == "individual" else None


def _able(play: Play, ids: list[str]) -> list[Character]:
    return [each for each in map(play.character, ids) if each in play.cast and not Profile(each).is_down]


def _stall(play: Play, cause: Entry, terms: dict[str, Any]) -> None:
    where = {key: terms[key] for key in ("task", "stage", "progress", "goal")}
    play.ask("v5.stalled", play.narrator, for_gm=True, data=where, opened_by=cause)


def _progress(asked: Asked) -> str:
    return joined(asked.reason, "{progress} / {goal}".format(**asked.prompt.data))


@prompt("v5.effort", _("%(name)s is to roll in an extended test"), detail=_progress)
def effort_offers(asked: Asked) -> list[Offer]:
    roll = request_offer(asked, "v5.effort")
    options = [Offer("v5.effort", _("With a modifier…"))] if roll.one_tap else []
    return [roll, *options, *([Offer("v5.abandon")] if asked.is_gm else [])]


@move("v5.effort", _("Extended test"), form=PoolForm, answers=("v5.effort",), needs=Fitness.ABLE)
def make_an_effort(play: Play, form: PoolForm) -> None:
    draft = begin_roll(play, form, "v5.effort")
    draft.detail |= {
        "group": play.answering.prompt.group,
        "task": play.intent.terms["task"],
        "stands": not play.actor.speaker.is_pc,
    }
    draft.run("v5.pool", form.pool_input())
    pay_for_surge(play, form, play.record(draft))


@prompt("v5.stalled", _("Nobody of the team has rolled in an extended test"), detail=_progress, dismissal="")
def stalled_offers(asked: Asked) -> list[Offer]:
    return [Offer("v5.resume", primary=True), Offer("v5.abandon")]


@move("v5.resume", _("Ask for the rolls again"), answers=("v5.stalled",), gm_only=True)
def resume(play: Play) -> None:
    terms = play.intent.terms
    task = play.campaign.entries.get(seq=terms["task"])
    if not _able(play, task.detail["team"]):
        raise Refusal(_("Nobody of the team is in the scene and able to roll."))
    _ask_for_a_round(play, task, play.answering.cause, stage=terms["stage"], progress=terms["progress"])


@move("v5.abandon", _("Call off the test"), answers=("v5.effort", "v5.stalled"), gm_only=True)
def abandon(play: Play) -> None:
    play.record(play.draft("v5.abandoned", by=play.narrator, reason=play.intent.reason))
    if group := play.answering.prompt.group:
        play.call_off(group)


def count_round(play: Play, group: str) -> None:
    answers = answers_in(play.scene, group, "v5.effort")
    team = [chain.standing for asked, chain in answers if not asked.data.get("blocks")]
    blocks = [chain.standing for asked, chain in answers if asked.data.get("blocks")]
    if any(entry.detail.get("resolves") for _asked, chain in answers for entry in chain.built_on):
        return
    first = play.scene.prompts.filter(group=group, kind="v5.effort").earliest("id")
    terms, cause = first.data, first.opened_by
    task = play.campaign.entries.get(seq=terms["task"])
    if Chain.of(task).is_void or not (cause and task.post) or Chain.of(cause).is_void:
        return
    asked_again = play.scene.prompts.filter(kind="v5.effort", opened_by=cause, id__gt=first.id).exclude(group=group)
    if asked_again.exists():
        # A voided roll reopened a round that the GM had already started afresh.
        return
    play.close(play.scene.prompts.filter(kind="v5.stalled", opened_by=cause))
    if not team:
        _stall(play, cause, terms)
        return
    stages, stage = task.detail["stages"], terms["stage"]
    play.speak(play.narrator, Recipients.of(task.post))
    detail = {"resolves": group, "stage": stage, "stages": len(stages)}
    draft = play.draft("v5.progress", by=play.narrator, reason=task.reason, detail=detail)
    draft.detail["team"] = [draft.name(play.character(roll.speaker_id).speaker) for roll in team]
    draft.link(Relation.BUILDS_ON, *team, *blocks)
    step = {key: stages[stage][key] for key in ("goal", "difficulty")} | {
        "count": task.detail["count"],
        "progress": terms["progress"],
        "successes": [roll.result["successes"] for roll in team],
        "blocked": min(120, sum(roll.result["successes"] for roll in blocks)),
    }
    uses = [use(roll, "successes", f"successes.{index}") for index, roll in enumerate(team)]
    result = draft.run(
        "v5.extended", step, uses=uses + ([use(cause, "progress", "progress")] if terms["progress"] else [])
    )
    entry = play.record(draft)
    # A total failure starts the whole task over, and not only its stage.
    stage = 0 if result["reset"] else stage + result["done"]
    if stage < len(stages):
        _ask_for_a_round(play, task, entry, stage=stage, progress=0 if result["done"] else result["progress"])


def _task_card(entry: Entry) -> Card:
    plan = entry.detail
    lines = [Line(_("Who rolls"), tags=[name_in(entry, id) for id in plan["team"]])]
    lines += [Line(_("Who blocks"), tags=[name_in(entry, id) for id in plan["blockers"]])] if plan["blockers"] else []
    for number, stage in enumerate(plan["stages"]):
        difficulty = _difficulty(plan, number) and _("difficulty %(difficulty)d") % stage
        lines.append(Line(_("Goal"), note=joined(str(stage["goal"]), written(stage), difficulty)))
    return Card(
        subtitle=joined(TYPES[plan["type"]], COUNTS[plan["count"]]),
        lines=lines,
        progress=(0, plan["stages"][0]["goal"]),
    )


def _progress_card(entry: Entry) -> Card:
    step, result, detail = entry.input, entry.result, entry.detail
    tags = [f"{name_in(entry, id)}: {count}" for id, count in zip(detail["team"], step["successes"], strict=True)]
    tags += [_("blocked: %(blocked)d") % step] if step["blocked"] else []
    stage = _("Stage %(stage)d of %(stages)d") % {"stage": detail["stage"] + 1, "stages": detail["stages"]}
    card = Card(subtitle=stage if detail["stages"] > 1 else "", lines=[Line(_("Successes"), tags=tags)])
    card.progress = (result["progress"], step["goal"])
    if result["reset"]:
        card.verdict, card.tone = _("Total failure: it starts over"), "dire"
    elif result["done"]:
        card.verdict, card.tone = _("Done") if detail["stage"] + 1 == detail["stages"] else _("Stage complete"), "great"
    return card


GROUPS["task"] = count_round
KINDS["v5.task"] = Kind(_("Extended test"), _task_card)
KINDS["v5.effort"] = Kind(
    _("Roll in an extended test"), cards.pool_card, follow=ask_to_stand, correction=PoolCorrection
)
KINDS["v5.progress"] = Kind(_("Progress"), _progress_card)
KINDS["v5.abandoned"] = Kind(_("The test is called off"), voidable=False)
