"""Extended tests. Each round prompts the team and the blockers, and is counted when all have let their rolls stand."""

from django.utils.translation import gettext_lazy as _

from characters.v5.profile import Profile
from games.ledger.draft import use
from games.models import Entry, Relation, Visibility
from games.services.posting import Address
from rolls.cards.parts import Card, Line, joined, name_in
from rolls.engine.chains import Chain
from rolls.engine.play import Play, new_group
from rolls.engine.sequels import answers_in
from rolls.registry import GROUPS, KINDS, Asked, Kind, Offer, move, prompt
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
    play.speak(play.narrator, including(play.intent.address, play.characters([*typed["team"], *typed["blockers"]])))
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
    parts = [
        (plan["team"], plan["stages"][stage]),
        (plan["blockers"], plan["blocking"] | {"difficulty": None, "blocks": True}),
    ]
    for members, terms in parts:
        for character in map(play.character, members):
            if character in play.cast and not Profile(character).is_down:
                play.ask("v5.effort", character, data=terms | shared, group=group, opened_by=cause)


def _progress(asked: Asked) -> str:
    return joined(asked.reason, "{progress} / {goal}".format(**asked.prompt.data))


@prompt("v5.effort", _("%(name)s is to roll in an extended test"), detail=_progress)
def effort_offers(asked: Asked) -> list[Offer]:
    roll = request_offer(asked, "v5.effort")
    options = [Offer("v5.effort", _("With a modifier…"))] if roll.one_tap else []
    return [roll, *options, *([Offer("v5.abandon")] if asked.is_gm else [])]


@move("v5.effort", _("Extended test"), form=PoolForm, answers=("v5.effort",))
def make_an_effort(play: Play, form: PoolForm) -> None:
    draft = begin_roll(play, form, "v5.effort")
    draft.detail |= {
        "group": play.answering.prompt.group,
        "task": play.intent.terms["task"],
        "stands": not play.actor.speaker.is_pc,
    }
    draft.run("v5.pool", form.pool_input())
    pay_for_surge(play, form, play.record(draft))


@move("v5.abandon", _("Call off the test"), answers=("v5.effort",), gm_only=True)
def abandon(play: Play) -> None:
    play.record(play.draft("v5.abandoned", by=play.narrator, reason=play.intent.reason))
    play.call_off(play.answering.prompt.group)


def count_round(play: Play, group: str) -> None:
    answers = answers_in(play.scene, group, "v5.effort")
    team = [chain.standing for asked, chain in answers if not asked.data.get("blocks")]
    blocks = [chain.standing for asked, chain in answers if asked.data.get("blocks")]
    if not team or any(entry.detail.get("resolves") for entry in answers[0][1].built_on):
        return
    terms, cause = answers[0][0].data, answers[0][0].opened_by
    task = play.campaign.entries.get(seq=terms["task"])
    if Chain.of(task).is_void or not (cause and task.post) or Chain.of(cause).is_void:
        return
    stages, stage = task.detail["stages"], terms["stage"]
    play.speak(play.narrator, Address.of(task.post))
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
    for stage in plan["stages"]:
        difficulty = stage["difficulty"] and _("difficulty %(difficulty)d") % stage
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
