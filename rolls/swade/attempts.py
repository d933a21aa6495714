"""Trait rolls that do something to someone: opposed rolls, Tests, Support, and actions that are no attack."""

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.bonuses import Bonus
from characters.conditions import Condition, Until
from characters.models import Character
from characters.swade import known, names
from characters.swade.profile import Profile
from characters.swade.sheet import Action
from games.lazy_text import LazyText
from games.ledger.draft import Draft, use
from games.models import Entry, Prompt
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, joined, name_in
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.engine import conditions
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, Roll, follows, plays, settles
from rolls.engine.table import Table
from rolls.pace import fallbacks
from rolls.swade import commands, details, prompts
from rolls.swade.dice import cautions_for_an_action, meet, trait_dice
from rolls.swade.powers import declare, leave_condition, pay_the_rest, pay_to_try, stock_condition
from rolls.swade.trait_cards import trait_card, trait_name
from rolls.swade.traits import TraitPlan, known_trait, one_tap
from rolls.swade.turns import record_action
from rules.swade import actions
from rules.swade.shapes import TraitResult
from rules.swade.trait import STANDARD_TARGET

AttemptPlan = Plan[details.Attempt, TraitResult]
HIGHEST_TARGET = 100
# By outcome. A raise doubles the first.
SUPPORT = {"success": 1, "critical_failure": -2}
PURPOSES: dict[str, LazyText] = {"opposed": _("Opposed roll"), "test": _("Test"), "support": _("Support"), "action": ""}


def saved_action(profile: Profile, id: str) -> Action:
    for action in profile.sheet.actions:
        if action.id == id and not action.damage:
            return action
    raise BadCommand("action", _("That action is no longer on the sheet."))


def plan_attempt(table: Table, intent: Intent, command: commands.Attempt) -> AttemptPlan:
    actor, profile = intent.actor, Profile(intent.actor)
    action = saved_action(profile, command.action) if isinstance(command, commands.Use) else None
    trait = action.trait if action else known_trait(profile, command.trait)
    target = _target(table, actor, command, may_be_oneself=bool(action and not action.resisted_by))
    dice = trait_dice(table, actor, trait, command, imposed=bool(trait), kinds=["actions", action.id if action else ""])
    detail = _purpose(command, trait, target)
    if action:
        detail.action, detail.resisted_by = action.id, action.resisted_by
        declare(detail, dice, action)
    if command.on_miss:
        detail.on_miss = command.on_miss
    if detail.resisted_by:
        dice.modifiers |= meet(dice, target)
    call = actions.TRAIT({**dice.input(), "target": STANDARD_TARGET})
    return Plan(
        call=call,
        foreseen=call,
        detail=dice.describe(detail, cautions_for_an_action(table, actor)),
        reason=command.reason or (action.name if action else ""),
        named=[target.speaker],
        labels=dice.labels() | ({action.id: action.name} if action else {}),
        hints=dice.hints() + _what_resists(detail),
    )


def _target(table: Table, actor: Character, command: commands.Attempt, *, may_be_oneself: bool) -> Character:
    if may_be_oneself and command.target in (None, actor.pk):
        return actor
    if not command.target:
        raise BadCommand("target", _("Say whom it is for."))
    return table.chosen([command.target], table.others(actor), "target")[0]


def _purpose(command: commands.Attempt, trait: str, target: Character) -> details.Attempt:
    id = str(target.pk)
    if isinstance(command, commands.Oppose):
        return details.Attempt(purpose="opposed", target=id, resisted_by=_standard(command.against, "against"))
    if isinstance(command, commands.Test):
        attribute = names.LINKED.get(trait, "smarts")
        return details.Attempt(purpose="test", target=id, resisted_by=attribute, leaves=stock_condition(command.leaves))
    if isinstance(command, commands.Support):
        bonus = Bonus(to=_standard(command.helps, "helps"), value=SUPPORT["success"])
        help = Condition(key=known.SUPPORTED, bonuses=[bonus], until=Until.TURN_END, once=True)
        return details.Attempt(purpose="support", target=id, leaves=help, doubles=True)
    return details.Attempt(purpose="action", target=id)


def _standard(trait: str, field: str) -> str:
    if trait not in names.TRAITS:
        raise BadCommand(field, _("«%(text)s» is not a trait.") % {"text": trait})
    return trait


def _what_resists(detail: details.Attempt) -> list[str]:
    if not detail.resisted_by:
        return []
    return [str(_("Then it must beat their %(trait)s") % {"trait": names.TRAITS[detail.resisted_by]})]


@plays(commands.Oppose, commands.Test, commands.Support, commands.Use)
def attempt(play: Play, command: commands.Attempt) -> None:
    plan = plan_attempt(play, play.intent, command)
    if play.automatic and not isinstance(command, commands.HostileAttempt):
        _require_a_standing_target(play, plan.detail)
    play.speak(play.actor, play.intent.recipients.including(play.actor.speaker, *plan.named))
    draft = play.roll(plan)
    pay_to_try(play, draft, plan.detail)
    record_action(play, draft)


def _require_a_standing_target(table: Table, detail: details.Attempt) -> None:
    """It was prepared earlier. A power that nobody resists may well be meant for the fallen."""
    target = table.character(detail.target)
    if (detail.resisted_by or detail.purpose == "support") and not fallbacks.is_standing(table, target):
        raise fallbacks.no_other_target(target)


@settles(details.Attempt)
def settle_attempt(play: Play, draft: Draft, roll: Roll[details.Attempt]) -> None:
    result, detail = roll.result_of(actions.TRAIT), roll.detail
    target, outcome = play.character(detail.target), result["outcome"]
    pay_the_rest(draft, roll.character, detail, outcome)
    if outcome == "success" and detail.resisted_by:
        play.ask(prompts.Resist(trait=detail.resisted_by, against=result["total"]), target)
    elif outcome == "success":
        leave_condition(
            play, draft, target, detail, raised=result["raises"] > 0, name=draft.labels.get(detail.action, "")
        )
    elif outcome == "critical_failure" and detail.purpose == "support" and detail.leaves:
        hindrance = [each.model_copy(update={"value": SUPPORT[outcome]}) for each in detail.leaves.bonuses]
        conditions.give(play, draft, target, detail.leaves.model_copy(update={"bonuses": hindrance}))


@draws(details.Attempt)
def attempt_card(entry: Entry) -> Card:
    card, detail = trait_card(entry), details.Attempt.of(entry)
    card.subtitle = joined(trait_name(entry), _aimed_at(entry, detail))
    card.title = entry.reason or PURPOSES[detail.purpose]
    if entry.reason:
        card.subtitle = joined(PURPOSES[detail.purpose], card.subtitle)
    if detail.resisted_by and entry.outcome == "success":
        # Reaching 4 wins nothing yet.
        card.verdict = _("Opposed by %(trait)s") % {"trait": names.TRAITS[detail.resisted_by]}
        card.tone, card.lines[0].note = "plain", ""
    return card


def _aimed_at(entry: Entry, detail: details.Attempt) -> str:
    if detail.target == entry.data["character"]:
        return ""
    name = name_in(entry, detail.target)
    if detail.resisted_by:
        return _("against %(name)s") % {"name": name}
    if detail.purpose == "support" and detail.leaves:
        trait = names.TRAITS[detail.leaves.bonuses[0].to]
        return _("for %(name)s's %(trait)s") % {"name": name, "trait": trait}
    return _("for %(name)s") % {"name": name}


# The answer


@summary_of(prompts.Resist)
def what_is_resisted(asked: OpenPrompt) -> str:
    terms = prompts.Resist.of(asked.prompt)
    return joined(names.TRAITS[terms.trait], _("against %(target)d") % {"target": terms.against})


@buttons_for(prompts.Resist)
def resist_offers(asked: OpenPrompt) -> list[Offer]:
    return [one_tap(commands.Resist, asked.character)]


def plan_resistance(table: Table, intent: Intent, command: commands.Resist) -> TraitPlan:
    terms = intent.terms(prompts.Resist)
    dice = trait_dice(table, intent.actor, terms.trait, command, imposed=True)
    call = actions.TRAIT({**dice.input(), "target": min(terms.against, HIGHEST_TARGET)})
    return Plan(
        call=call, foreseen=call, detail=dice.describe(details.Resist()), labels=dice.labels(), hints=dice.hints()
    )


@plays(commands.Resist)
def resist(play: Play, command: commands.Resist) -> None:
    draft = play.roll(plan_resistance(play, play.intent, command))
    play.record(draft)


@draws(details.Resist)
def resist_card(entry: Entry) -> Card:
    card = trait_card(entry)
    card.verdict, card.tone = (_("Resists"), "good") if entry.outcome == "success" else (_("Does not resist"), "bad")
    return card


@follows(details.Resist)
def compare_totals(play: Play, resistance: Entry) -> None:
    """In an entry of the resister's chain, so that their benny undoes it."""
    attempt = Prompt.objects.get(closed_by=resistance.chain_id).opened_by
    assert attempt
    detail, target = details.Attempt.of(attempt), play.character(resistance.speaker_id)
    a, b = attempt.result_of(actions.TRAIT)["total"], resistance.result_of(actions.TRAIT)["total"]
    uses = [use(attempt, "total", "a")]
    if resistance.outcome == "critical_failure" and b >= a:
        # It fails whatever its total.
        b = a - 1
    else:
        uses.append(use(resistance, "total", "b"))
    meeting = details.Opposed(a=str(attempt.speaker_id), b=str(target.pk), consequence=True)
    draft = play.draft(meeting, by=play.narrator, root=resistance.root or resistance)
    draft.keep_names(play.character(attempt.speaker_id).speaker, target.speaker)
    result = draft.run(actions.OPPOSED({"a": a, "b": b}), uses=uses)
    if result["winner"] == "a":
        name = attempt.words["labels"].get(detail.action, "…")
        leave_condition(play, draft, target, detail, raised=result["raises"] > 0, name=name)
        if detail.purpose == "test" and result["raises"]:
            effects.set_state(draft, target, shaken=True)
    play.record(draft)


@draws(details.Opposed)
def opposed_card(entry: Entry) -> Card:
    result, meeting = entry.result_of(actions.OPPOSED), details.Opposed.of(entry)
    winner = {"name": name_in(entry, meeting.a if result["winner"] == "a" else meeting.b)}
    verdict = _("%(name)s wins, with a raise") if result["raises"] else _("%(name)s wins")
    totals = _("%(a)d against %(b)d") % entry.input_of(actions.OPPOSED)
    return Card(subtitle=totals, verdict=verdict % winner, gist=totals, gist_lists_effects=True)
