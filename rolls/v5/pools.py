"""A pool against a difficulty, and a manoeuvre's bonus."""

from typing import cast

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters import effects
from characters.fields import NumberField
from characters.v5.profile import Profile
from games.ledger.draft import Draft
from games.models import Entry
from rolls.catalogue.commands import Correct
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine.chains import Chain
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, Roll, plays, settles
from rolls.engine.table import Table
from rolls.scene.offers import offers_after
from rolls.v5 import commands, details, prompts, turns
from rolls.v5.bargains import bargain_offers
from rolls.v5.castings import leave_condition
from rolls.v5.checks import roll_rouse
from rolls.v5.compulsions import ask_about_compulsion
from rolls.v5.dice import RolledT, can_read, count_dice, hand_of
from rolls.v5.holds import spend_surprise
from rolls.v5.rerolls import willpower_offers
from rules.v5 import actions
from rules.v5.shapes import PoolInput, PoolResult


def throw(play: Play, plan: Plan[details.Rolled, PoolResult]) -> Draft:
    """Any pool uses up the dice that a manoeuvre won."""
    draft = play.roll(plan)
    play.pay(draft, play.actor, bonus=0)
    return draft


def pay_for_surge(play: Play, command: commands.Dice, roll: Entry) -> None:
    """After the roll, so that the Hunger that it may bring does not enter the pool."""
    if command.surge:
        roll_rouse(play, play.actor, paying_for=roll)


def called_for(intent: Intent) -> prompts.CalledPool | None:
    return intent.terms(prompts.CalledPool) if intent.prompt else None


def pool_modes(table: Table, intent: Intent) -> list[str]:
    if intent.is_answering(prompts.Effort):
        return []
    return ["automatic", "half"] if table.reader.is_gm else ["automatic"]


def _as_called_for(intent: Intent, command: commands.AgainstDifficulty) -> commands.AgainstDifficulty:
    """What the GM fixed takes the place of what the roller chose."""
    if not (called := called_for(intent)):
        return command
    profile = Profile(intent.actor)
    fixed: dict[str, object] = {"difficulty": called.difficulty}
    if not intent.is_answering(prompts.Effort):
        fixed["modifier"] = called.modifier
    if called.pool and can_read(profile, called.pool):
        fixed["pool"] = called.pool
        if profile.is_vampire:
            fixed["hunger"] = profile.hunger
    return command.model_copy(update=fixed)


def plan_against_difficulty(
    table: Table, intent: Intent, command: commands.AgainstDifficulty, detail: RolledT
) -> Plan[RolledT, PoolResult]:
    command, modes = _as_called_for(intent, command), pool_modes(table, intent)
    hand = hand_of(table, intent.actor, command, modes=modes)
    hand.circumstances["difficulty"] = command.difficulty
    plan = hand.plan(detail)
    plan.reason, plan.visibility = intent.heading(command.reason, command.visibility)
    if command.mode == "automatic":
        if not command.difficulty:
            raise BadCommand("difficulty", _("An automatic win needs a difficulty."))
        # The rules refuse it if the pool is too small.
        actions.POOL.work_out(hand.input)
    if modes and command.difficulty and count_dice(hand.input)["dice"] >= 2 * command.difficulty:
        plan.hints.append(str(_("May win without rolling")))
    return plan


def plan_pool(table: Table, intent: Intent, command: commands.RollPool) -> Plan[details.PoolRoll, PoolResult]:
    detail = details.PoolRoll()
    if command.manoeuvre and not intent.prompt:
        detail.manoeuvre = True
    return plan_against_difficulty(table, intent, command, detail)


@plays(commands.RollPool)
def roll_pool(play: Play, command: commands.RollPool) -> None:
    plan = plan_pool(play, play.intent, command)
    draft = throw(play, plan)
    if not play.intent.prompt:
        spend_surprise(play, draft, attacked=())
    roll = play.record(draft)
    pay_for_surge(play, command, roll)
    if plan.detail.manoeuvre:
        turns.note(play, play.actor, roll, "manoeuvre")


@settles(details.PoolRoll)
def settle_pool(play: Play, draft: Draft, roll: Roll[details.PoolRoll]) -> None:
    result = roll.result_of(actions.POOL)
    difficulty = cast(PoolInput, roll.step["input"]).get("difficulty")
    if roll.detail.casting and result["successes"] >= (difficulty or 1):
        leave_condition(play, draft, roll.character, roll.detail.casting)
    ask_about_compulsion(play, draft, roll.character, result.get("outcome", ""))
    if roll.detail.manoeuvre:
        play.ask(prompts.Manoeuvre(), roll.character, for_gm=True)


@offers_after(details.PoolRoll)
def pool_offers(table: Table, chain: Chain) -> list[Offer]:
    offers = willpower_offers(table, chain)
    if table.reader.is_gm and not chain.standing.input_of(actions.POOL).get("difficulty"):
        offers.append(Offer(Correct, _("Set the difficulty")))
    return offers + bargain_offers(table, chain)


@summary_of(prompts.Manoeuvre, prompts.Concession)
def reason_of(asked: OpenPrompt) -> str:
    return asked.prompt.reason


@buttons_for(prompts.Manoeuvre)
def manoeuvre_offers(asked: OpenPrompt) -> list[Offer]:
    offers = []
    for dice in (1, 2, 3):
        label = ngettext("Grant %d die", "Grant %d dice", dice) % dice
        offers.append(Offer(commands.GrantAdvantage, label, {"dice": dice}, one_tap=True))
    return offers


@dialog(commands.GrantAdvantage)
class AdvantageForm(MoveForm):
    dice = NumberField(label=_("Dice for the next roll"), min_value=1, max_value=commands.MAX_BONUS, empty=1)


@plays(commands.GrantAdvantage)
def grant_advantage(play: Play, command: commands.GrantAdvantage) -> None:
    play.speak(play.narrator, play.intent.recipients)
    draft = play.draft(details.Advantage())
    effects.set_state(draft, play.actor, bonus=command.dice)
    play.record(draft)
