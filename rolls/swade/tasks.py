"""Dramatic tasks. Each round deals the team a card each and asks for their rolls, and is counted once those stand."""

from typing import cast

from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.swade import names
from characters.swade.profile import Profile
from games.errors import Refusal
from games.lazy_text import LazyText
from games.ledger.draft import Draft
from games.ledger.shapes import Step
from games.models import Entry, Prompt, Relation
from games.services.posting import Recipients
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, Line, Tone, joined, name_in
from rolls.catalogue.base import Fitness
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.engine.chains import Chain
from rolls.engine.errors import BadCommand
from rolls.engine.follow_ups import answers_in
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, plays, resolves
from rolls.engine.table import Table
from rolls.swade import commands, details, prompts
from rolls.swade.cards import playing_card
from rolls.swade.dice import JOKER_BONUS, cautions_for_a_roll, trait_dice
from rolls.swade.traits import TraitPlan, known_trait, one_tap
from rules.swade import actions
from rules.swade.cards import is_club, is_joker
from rules.swade.shapes import DealResult, EffortInput, HandInput

COMPLICATION = -2
FATES: dict[str, tuple[LazyText, Tone]] = {"done": (_("Done"), "great"), "failed": (_("The task has failed"), "dire")}


@plays(commands.StartTask)
def start_task(play: Play, command: commands.StartTask) -> None:
    team = play.chosen(command.team, play.scene_view.living, "team")
    if down := [each for each in team if play.system.fitness(each) < Fitness.ABLE]:
        raise BadCommand("team", _("%(name)s is out of action.") % {"name": down[0]})
    if command.trait not in names.TRAITS:
        raise BadCommand("trait", _("«%(text)s» is not a trait.") % {"text": command.trait})
    ids = [str(each.pk) for each in team]
    detail = details.Task(team=ids, usual_trait=command.trait, goal=command.goal, rounds=command.rounds)
    play.speak(play.narrator, play.intent.recipients.including(*(each.speaker for each in team)))
    draft = play.draft(detail, by=play.narrator, reason=command.reason)
    cards = _deal(draft, team)
    task = play.record(draft)
    _ask_for_rolls(play, task, cards, prompts.TaskSoFar(task=task.seq, round=1, tokens=0), opened_by=task)


def _deal(draft: Draft, team: list[Character]) -> dict[str, str]:
    draft.keep_names(*(each.speaker for each in team))
    hands = [HandInput(id=str(each.pk), player=False, draw=1) for each in team]
    return draft.run(actions.DEAL({"dealt": [], "combatants": hands}))["cards"]


def _ask_for_rolls(
    play: Play, task: Entry, cards: dict[str, str], so_far: prompts.TaskSoFar, *, opened_by: Entry
) -> None:
    group, plan = prompts.TASK.new(), details.Task.of(task)
    for id, card in cards.items():
        effort = prompts.Effort(
            **so_far.model_dump(), goal=plan.goal, rounds=plan.rounds, trait=plan.usual_trait, card=card
        )
        play.ask(effort, play.character(id), group=group, opened_by=opened_by)


@summary_of(prompts.Effort)
def how_it_stands(asked: OpenPrompt) -> str:
    terms = prompts.Effort.of(asked.prompt)
    so_far = _("round %(round)d of %(rounds)d, %(tokens)d of %(goal)d tokens") % terms.model_dump()
    warning = _("a complication: −2, and failing it fails the task") if is_club(terms.card) else ""
    return joined(asked.prompt.reason, so_far, playing_card(terms.card).value, warning)


@buttons_for(prompts.Effort)
def effort_offers(asked: OpenPrompt) -> list[Offer]:
    label = _("Roll %(trait)s") % {"trait": names.TRAITS[prompts.Effort.of(asked.prompt).trait]}
    offers = [one_tap(commands.Effort, asked.character, label)]
    if offers[0].one_tap:
        offers.append(Offer(commands.Effort, _("Roll another trait…")))
    return [*offers, Offer(commands.AbandonTask)] if asked.is_gm else offers


def plan_effort(table: Table, intent: Intent, command: commands.Effort) -> TraitPlan:
    terms = intent.terms(prompts.Effort)
    trait = known_trait(Profile(intent.actor), command.trait) or terms.trait
    dice = trait_dice(table, intent.actor, trait, command, imposed=True, kinds=["actions"])
    dice.add("complication", COMPLICATION if is_club(terms.card) else 0)
    dice.add("joker", JOKER_BONUS if is_joker(terms.card) else 0)
    call, detail = (
        actions.TRAIT({**dice.input()}),
        dice.describe(details.Effort(), cautions_for_a_roll(table, intent.actor)),
    )
    return Plan(call=call, foreseen=call, detail=detail, labels=dice.labels(), hints=dice.hints())


@plays(commands.Effort)
def make_an_effort(play: Play, command: commands.Effort) -> None:
    draft = play.roll(plan_effort(play, play.intent, command))
    play.record(draft)


@resolves(prompts.TASK)
def ask_to_count(play: Play, group: str) -> None:
    """Counting is a step of its own, which leaves time for a benny."""
    first = play.scene.prompts.filter(group=group).select_related("opened_by").earliest("id")
    was_asked = play.scene.prompts.filter(kind=prompts.Count.key(), data__group=group).exists()
    if first.opened_by and not was_asked and not Chain.of(first.opened_by).is_void:
        count = prompts.Count(**prompts.TaskSoFar.of(first).model_dump(), group=group)
        play.ask(count, play.narrator, for_gm=True, opened_by=first.opened_by)


def has_every_roll(count: Prompt) -> bool:
    """A voided one has to be made again."""
    return not count.scene.prompts.filter(group=prompts.Count.of(count).group, closed_at=None).exists()


@buttons_for(prompts.Count)
def count_offers(asked: OpenPrompt) -> list[Offer]:
    counting = [Offer(commands.CountRound, primary=True)] if has_every_roll(asked.prompt) else []
    return [*counting, Offer(commands.AbandonTask)]


@plays(commands.CountRound)
def count_round(play: Play, command: commands.CountRound) -> None:
    if not has_every_roll(play.answering.prompt):
        raise Refusal(_("Someone of the team has yet to roll."))
    so_far = play.intent.terms(prompts.Count)
    task = play.campaign.entries.get(seq=so_far.task)
    plan, answers = details.Task.of(task), answers_in(play.scene, so_far.group, prompts.Effort)
    team = [each for each in play.cast if str(each.pk) in plan.team and play.system.fitness(each) == Fitness.ABLE]
    assert task.post
    play.speak(play.narrator, Recipients.of(task.post))
    draft = play.draft(details.Progress(round=so_far.round), by=play.narrator, reason=task.reason)
    draft.link(Relation.BUILDS_ON, *(chain.standing for _asked, chain in answers))
    efforts = [_effort(asked, chain.standing) for asked, chain in answers]
    rounds_left = plan.rounds - so_far.round if team else 0
    result = draft.run(
        actions.TASK({"tokens": so_far.tokens, "goal": plan.goal, "rounds_left": rounds_left, "efforts": efforts})
    )
    cards = _deal(draft, team) if result["fate"] == "going" else {}
    progress = play.record(draft)
    next_round = prompts.TaskSoFar(task=task.seq, round=so_far.round + 1, tokens=result["tokens"])
    _ask_for_rolls(play, task, cards, next_round, opened_by=progress)


def _effort(asked: Prompt, roll: Entry) -> EffortInput:
    result = roll.result_of(actions.TRAIT)
    return {"outcome": result["outcome"], "raises": result["raises"], "club": is_club(prompts.Effort.of(asked).card)}


@plays(commands.AbandonTask)
def abandon(play: Play, command: commands.AbandonTask) -> None:
    task = play.intent.terms(prompts.TaskSoFar).task
    play.announce(details.Abandoned(), by=play.narrator)
    play.close(
        play.scene.prompts.filter(kind__in=[prompts.Effort.key(), prompts.Count.key()], data__task=task), resolve=False
    )
    play.call_off(play.answering.prompt.group or prompts.Count.of(play.answering.prompt).group)


def _cards_dealt(entry: Entry, step: Step) -> list[Line]:
    cards = cast(DealResult, step["result"])["cards"]
    return [Line(dice=[[playing_card(card)]], note=name_in(entry, id)) for id, card in cards.items()]


@draws(details.Task)
def task_card(entry: Entry) -> Card:
    task = details.Task.of(entry)
    terms = _("Tokens: %(goal)d · rounds: %(rounds)d") % {"goal": task.goal, "rounds": task.rounds}
    subtitle = joined(details.Task.spec.label, names.TRAITS[task.usual_trait], terms)
    return Card(subtitle=subtitle, lines=_cards_dealt(entry, entry.steps[0]))


@draws(details.Progress)
def progress_card(entry: Entry) -> Card:
    result, goal = entry.result_of(actions.TASK), entry.input_of(actions.TASK)["goal"]
    round = _("Round %d") % details.Progress.of(entry).round
    card = Card(joined(entry.reason, round), gist=round, progress=(result["tokens"], goal))
    if result["fate"] == "going":
        card.lines = _cards_dealt(entry, entry.steps[1])
    else:
        card.verdict, card.tone = FATES[result["fate"]]
    return card
