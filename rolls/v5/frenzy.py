"""The frenzy check: by choice, at the GM's call, or when Hunger can rise no further."""

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.fields import NumberField
from characters.v5.profile import Profile
from characters.v5.sheet import MAX_BOXES
from games.ledger.draft import Draft
from games.models import Entry, Visibility
from games.services.posting import Recipients
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, joined
from rolls.catalogue.base import prompt_kind_of
from rolls.catalogue.commands import Dismiss
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.dialogs.forms import MoveForm, ReasonField, ReasonForm, SummoningForm
from rolls.dialogs.registry import dialog
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, Roll, plays, settles
from rolls.engine.table import Table
from rolls.moves.requests import request_card
from rolls.v5 import cards, commands, details, prompts
from rolls.v5.checks import check_visibility, require_vampire
from rolls.v5.commands import USUAL_FRENZY
from rolls.v5.dice import house_rules
from rolls.v5.forms.dice import difficulty_field
from rules.v5 import actions
from rules.v5.shapes import CheckResult


def _difficulty_due(intent: Intent) -> int:
    """0 when the check is made by choice."""
    if intent.is_answering(prompts.Provoked):
        return intent.terms(prompts.Provoked).difficulty
    return Profile(intent.actor).state.frenzy_due


def plan_frenzy(table: Table, intent: Intent, command: commands.Frenzy) -> Plan[details.Frenzy, CheckResult]:
    profile = Profile(intent.actor)
    willpower = profile.willpower.unmarked if profile.has_willpower else command.willpower
    if willpower is None:
        raise BadCommand("willpower", _("Say how much Willpower is unmarked."))
    call = actions.FRENZY(
        {
            "willpower": willpower,
            "humanity": profile.state.humanity,
            "difficulty": _difficulty_due(intent) or command.difficulty,
            "frenzy_pairs": house_rules(table).frenzy_pairs,
        }
    )
    return Plan(
        call=call,
        foreseen=call,
        detail=details.Frenzy(provoked=intent.is_answering(prompts.Provoked)),
        reason=command.reason or intent.reason,
        visibility=check_visibility(intent.actor),
    )


@dialog(commands.Frenzy, plan=plan_frenzy)
class FrenzyForm(MoveForm):
    submit = _("Roll")

    reason = ReasonField(required=False)
    difficulty = difficulty_field(usual=USUAL_FRENZY)
    willpower = NumberField(label=_("Unmarked Willpower"), max_value=MAX_BOXES, required=True)

    def prepare(self) -> None:
        if due := _difficulty_due(self.intent):
            self.fix(difficulty=due)
        if Profile(self.actor).has_willpower:
            self.drop("willpower")


@plays(commands.Frenzy)
def frenzy(play: Play, command: commands.Frenzy) -> None:
    require_vampire(play)
    draft = play.roll(plan_frenzy(play, play.intent, command))
    play.record(draft)


@settles(details.Frenzy)
def settle_frenzy(play: Play, draft: Draft, roll: Roll[details.Frenzy]) -> None:
    frenzied = Profile(roll.character).state.frenzied or not roll.result_of(actions.FRENZY)["passed"]
    if not roll.detail.provoked:
        effects.set_state(draft, roll.character, frenzy_due=0)
    effects.set_state(draft, roll.character, frenzied=frenzied)


def _against(difficulty: int) -> str:
    return _("difficulty %(difficulty)d") % {"difficulty": difficulty}


@draws(details.Frenzy)
def frenzy_card(entry: Entry) -> Card:
    verdict = _("The Beast is held back") if entry.result_of(actions.FRENZY)["passed"] else _("Frenzy")
    return cards.check_card(entry, verdict, _against(entry.input_of(actions.FRENZY)["difficulty"]))


@buttons_for(prompts.Frenzy, prompts.Provoked)
def frenzy_offers(asked: OpenPrompt) -> list[Offer]:
    if not Profile(asked.character).is_vampire:
        return [Offer(Dismiss)] if asked.is_gm and prompt_kind_of(asked.prompt).derived else []
    return [Offer(commands.Frenzy, primary=True, one_tap=Profile(asked.character).has_willpower)]


@summary_of(prompts.Provoked)
def provocation_summary(asked: OpenPrompt) -> str:
    return joined(asked.prompt.reason, _against(prompts.Provoked.of(asked.prompt).difficulty))


@dialog(commands.Provoke)
class ProvokeForm(SummoningForm, ReasonForm):
    submit = _("Ask")
    difficulty = difficulty_field(usual=USUAL_FRENZY)


@plays(commands.Provoke)
def provoke(play: Play, command: commands.Provoke) -> None:
    require_vampire(play)
    vampire = play.actor.speaker
    terms = prompts.Provoked(difficulty=command.difficulty, visibility=Visibility.OPEN.value)
    play.speak(play.narrator, play.intent.recipients.including(vampire) if vampire.is_pc else Recipients.only())
    detail = details.Provocation(terms=terms, asked=[str(vampire.id)])
    draft = play.draft(detail, by=play.narrator, reason=command.reason)
    draft.keep_names(vampire)
    play.ask(terms, play.actor)
    play.record(draft)


@draws(details.Provocation)
def provocation_card(entry: Entry) -> Card:
    detail = details.Provocation.of(entry)
    return request_card(entry, detail.asked, detail.terms, joined(_("Frenzy check"), _against(detail.terms.difficulty)))
