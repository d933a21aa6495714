"""The rouse and remorse checks, and what every control check shares."""

from typing import cast

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.models import Entry, Visibility
from rolls.cards.drawing import draws
from rolls.cards.parts import Card
from rolls.dialogs.forms import MoveForm, ReasonField
from rolls.dialogs.registry import dialog
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.v5 import cards, commands, details
from rules.v5 import actions
from rules.v5.shapes import RouseResult
from rules.v5.tables import MAX_HUNGER

HUNGER_FRENZY = 4


def require_vampire(play: Play) -> Profile:
    profile = Profile(play.actor)
    if not profile.is_vampire:
        raise Refusal(_("Only a vampire makes that check."))
    return profile


def check_visibility(by: Character, paying_for: Entry | None = None) -> str:
    """An NPC's checks would tell the table its Hunger, Willpower and Humanity."""
    pays_for_hidden_roll = paying_for and paying_for.visibility in (Visibility.PRIVATE, Visibility.BLIND)
    return Visibility.PRIVATE if pays_for_hidden_roll or not by.speaker.is_pc else Visibility.OPEN


def plan_rouse(table: Table, intent: Intent, command: commands.Rouse) -> Plan[details.Rouse, RouseResult]:
    call = actions.ROUSE({"hunger": Profile(intent.actor).hunger, "two_dice": command.two_dice})
    visibility = check_visibility(intent.actor)
    return Plan(call=call, foreseen=call, detail=details.Rouse(), reason=command.reason, visibility=visibility)


@dialog(commands.Rouse, plan=plan_rouse)
class RouseForm(MoveForm):
    submit = _("Roll")

    reason = ReasonField(required=False)
    two_dice = forms.BooleanField(label=_("Two dice"), required=False, help_text=_("Where Blood Potency allows it."))


@plays(commands.Rouse)
def rouse(play: Play, command: commands.Rouse) -> None:
    # At Hunger 5 it can only be forced, which is the GM's doing.
    if require_vampire(play).hunger == MAX_HUNGER and not play.reader.is_gm:
        raise Refusal(_("Nobody may choose to rouse the blood at Hunger 5."))
    draft = play.roll(plan_rouse(play, play.intent, command))
    effects.set_state(draft, play.actor, **_after_rousing(cast(RouseResult, draft.steps[0]["result"])))
    play.record(draft)


def roll_rouse(play: Play, by: Character, *, paying_for: Entry) -> None:
    """The check that a Blood Surge costs. It joins that roll's chain, and is refunded if the roll is voided."""
    visibility = check_visibility(by, paying_for)
    draft = play.draft(details.Rouse(), by=by, visibility=visibility, is_roll=True, root=paying_for)
    result = draft.run(actions.ROUSE({"hunger": Profile(by).hunger, "two_dice": False}))
    play.pay(draft, by, **_after_rousing(result))
    play.record(draft)


def _after_rousing(result: RouseResult) -> dict[str, int]:
    changes = {"hunger": result["hunger"]}
    if result["frenzy_test"]:
        changes["frenzy_due"] = HUNGER_FRENZY
    return changes


@draws(details.Rouse)
def rouse_card(entry: Entry) -> Card:
    result = entry.result_of(actions.ROUSE)
    if result["frenzy_test"]:
        return cards.check_card(entry, _("Hunger can rise no further: a frenzy check is due"))
    return cards.check_card(entry, _("Hunger holds") if result["passed"] else _("Hunger rises to %(hunger)d") % result)


@plays(commands.Remorse)
def remorse(play: Play, command: commands.Remorse) -> None:
    state = Profile(play.actor).state
    if not state.stains:
        raise Refusal(_("%(name)s has no stains.") % {"name": play.actor})
    draft = play.draft(details.Remorse(), visibility=check_visibility(play.actor), is_roll=True)
    result = draft.run(actions.REMORSE({"humanity": state.humanity, "stains": state.stains}))
    effects.set_state(draft, play.actor, humanity=result["humanity"], stains=result["stains"])
    play.record(draft)


@draws(details.Remorse)
def remorse_card(entry: Entry) -> Card:
    result = entry.result_of(actions.REMORSE)
    verdict = _("Humanity holds") if result["passed"] else _("Humanity falls to %(humanity)d") % result
    return cards.check_card(entry, verdict)
