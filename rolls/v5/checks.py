"""The rouse and remorse checks, and what every control check shares."""

from typing import cast

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.ledger.draft import Draft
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


def require_blood_to_rouse(table: Table, actor: Character) -> None:
    # At Hunger 5 it can only be forced, which is the GM's doing.
    if Profile(actor).hunger == MAX_HUNGER and not table.reader.is_gm:
        raise Refusal(_("Nobody may choose to rouse the blood at Hunger 5."))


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
    require_vampire(play)
    require_blood_to_rouse(play, play.actor)
    draft = play.roll(plan_rouse(play, play.intent, command))
    effects.set_state(draft, play.actor, **_after_rousing(cast(RouseResult, draft.steps[0]["result"])))
    play.record(draft)


def roll_rouse(play: Play, by: Character, *, paying_for: Entry, two_dice: bool = False) -> None:
    """What a Blood Surge or a power costs. It joins that roll's chain, and is refunded if the roll is voided."""
    visibility = check_visibility(by, paying_for)
    draft = play.draft(details.Rouse(), by=by, visibility=visibility, is_roll=True, root=paying_for)
    pay_in_blood(play, draft, by, checks=1, two_dice=two_dice)
    play.record(draft)


def pay_in_blood(play: Play, draft: Draft, by: Character, *, checks: int, two_dice: bool = False) -> None:
    """Make rouse checks, each as a step of the entry, whose cost is the Hunger that they bring."""
    hunger = Profile(by).hunger
    cost: dict[str, int] = {}
    for _check in range(checks):
        result = draft.run(actions.ROUSE({"hunger": hunger, "two_dice": two_dice}))
        hunger = result["hunger"]
        cost |= _after_rousing(result)
    play.pay(draft, by, **cost)


def _after_rousing(result: RouseResult) -> dict[str, int]:
    changes = {"hunger": result["hunger"]}
    if result["frenzy_test"]:
        changes["frenzy_due"] = HUNGER_FRENZY
    return changes


@draws(details.Rouse)
def rouse_card(entry: Entry) -> Card:
    return cards.rouses_card(entry)


@plays(commands.Remorse)
def remorse(play: Play, command: commands.Remorse) -> None:
    if not Profile(play.actor).state.stains:
        raise Refusal(_("%(name)s has no stains.") % {"name": play.actor})
    roll_remorse(play, play.actor, check_visibility(play.actor))


def roll_remorse(play: Play, by: Character, visibility: str) -> None:
    state = Profile(by).state
    draft = play.draft(details.Remorse(), by=by, visibility=visibility, is_roll=True)
    result = draft.run(actions.REMORSE({"humanity": state.humanity, "stains": state.stains}))
    effects.set_state(draft, by, humanity=result["humanity"], stains=result["stains"])
    play.record(draft)


@draws(details.Remorse)
def remorse_card(entry: Entry) -> Card:
    result = entry.result_of(actions.REMORSE)
    verdict = _("Humanity holds") if result["passed"] else _("Humanity falls to %(humanity)d") % result
    return cards.check_card(entry, verdict)
