"""Using a power from the sheet: with no roll, against a difficulty, or against whoever resists it."""

from uuid import UUID

from django.utils.translation import gettext as _

from characters.conditions import Until
from characters.models import Character
from characters.v5.pools import Pool
from characters.v5.profile import Profile
from characters.v5.sheet import Power
from games.models import Entry
from rolls.cards.drawing import draws
from rolls.cards.parts import Card
from rolls.catalogue.offers import Offer
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.v5 import cards, commands, details, prompts, turns
from rolls.v5.castings import leave_condition, pay_for_power
from rolls.v5.challenges import SealedPlan, challenge, sealed
from rolls.v5.checks import check_visibility, pay_in_blood
from rolls.v5.dice import Hand, hand_of
from rolls.v5.holds import spend_surprise
from rolls.v5.pools import pay_for_surge, throw
from rules.v5 import blood
from rules.v5.shapes import PoolResult
from rules.v5.tables import MAX_HUNGER

# The rest are a tap away, on the sheet.
MOST_BUTTONS = 6


def power_offers(character: Character) -> list[Offer]:
    profile, offers = Profile(character), []
    for power in profile.sheet.actions[:MOST_BUTTONS]:
        if power.rouses and profile.hunger == MAX_HUNGER:
            continue
        command = commands.RollPower if power.traits else commands.Activate
        # An open roll or a condition would give an NPC away, so its dialog lets the GM think again.
        may_show = bool(power.traits or power.leaves)
        needs_dialog = power.has_target or (may_show and not character.speaker.is_pc)
        offers.append(Offer(command, power.name, {"power": power.id}, one_tap=not needs_dialog))
    return offers


def find_power(actor: Character, id: str, *, rolled: bool) -> Power:
    for power in Profile(actor).sheet.actions:
        if power.id == id and bool(power.traits) == rolled:
            return power
    raise BadCommand(None, _("That power has changed, or is no longer on the sheet."))


def _target(table: Table, actor: Character, power: Power, id: UUID | None) -> Character | None:
    if not power.has_target:
        return None
    if not id:
        raise BadCommand("target", _("Say whom it is used on."))
    [target] = table.chosen([id], table.others(actor), "target")
    return target


def plan_casting(table: Table, actor: Character, power: Power, target_id: UUID | None) -> details.Casting:
    profile, target = Profile(actor), _target(table, actor, power, target_id)
    if power.discipline and power.discipline not in profile.disciplines:
        raise BadCommand(None, _("That power's discipline is no longer on the sheet."))
    rouses = profile.rouses_for(power)
    if rouses and profile.hunger == MAX_HUNGER and not table.reader.is_gm:
        raise BadCommand(None, _("Nobody may choose to rouse the blood at Hunger 5."))
    bearer = {"user": actor, "target": target}.get(power.leaves)
    return details.Casting(
        power=power.id,
        rouses=rouses,
        two_dice=blood.rouses_with_two_dice(profile.sheet.blood_potency, power.level),
        bearer=str(bearer.pk) if bearer else "",
        bonuses=profile.left_by(power),
        until=Until(power.until),
    )


# With no pool


@plays(commands.Activate)
def activate(play: Play, command: commands.Activate) -> None:
    user = play.actor
    power = find_power(user, command.power, rolled=False)
    casting = plan_casting(play, user, power, command.target)
    detail = details.Activation(casting=casting)
    draft = play.draft(detail, visibility=check_visibility(user), reason=power.name, is_roll=bool(casting.rouses))
    pay_in_blood(play, draft, user, checks=casting.rouses, two_dice=casting.two_dice)
    leave_condition(play, draft, user, casting)
    play.record(draft)


@draws(details.Activation)
def activation_card(entry: Entry) -> Card:
    return cards.rouses_card(entry) if entry.steps else Card()


# With a pool


def _hand(table: Table, actor: Character, command: commands.RollPower, power: Power) -> Hand:
    its_own = command.model_copy(update={"pool": Pool(power.traits), "reason": power.name})
    hand = hand_of(table, actor, its_own, modes=[], kind="using_powers")
    dice = blood.POWER_DICE[hand.profile.sheet.blood_potency]
    # A saved roll that belongs to no discipline owes nothing to the blood.
    if dice and power.discipline and hand.profile.is_vampire:
        hand.modifiers["blood_potency"] = dice
    return hand


def _plan_resisted(table: Table, intent: Intent, command: commands.RollPower, power: Power) -> SealedPlan:
    casting = plan_casting(table, intent.actor, power, command.target)
    terms = prompts.Challenged(purpose="contest", **prompts.fields_of(Pool(power.resisted_with)))
    plan = sealed(_hand(table, intent.actor, command, power), command, table.character(command.target), terms)
    plan.detail.casting = casting
    return plan


def _plan_unresisted(
    table: Table, intent: Intent, command: commands.RollPower, power: Power
) -> Plan[details.PoolRoll, PoolResult]:
    casting = plan_casting(table, intent.actor, power, command.target)
    hand = _hand(table, intent.actor, command, power)
    hand.circumstances["difficulty"] = command.difficulty or power.difficulty
    plan = hand.plan(details.PoolRoll(casting=casting))
    plan.reason, plan.visibility = intent.heading(power.name, command.visibility)
    return plan


def plan_power(table: Table, intent: Intent, command: commands.RollPower) -> Plan[details.Rolled, PoolResult]:
    power = find_power(intent.actor, command.power, rolled=True)
    if power.resisted_with:
        return _plan_resisted(table, intent, command, power)
    return _plan_unresisted(table, intent, command, power)


@plays(commands.RollPower)
def roll_power(play: Play, command: commands.RollPower) -> None:
    power = find_power(play.actor, command.power, rolled=True)
    if power.resisted_with:
        # Its cost waits until the rolls have met, since Hunger shows at the table.
        [roll] = challenge(play, [_plan_resisted(play, play.intent, command, power)])
        turns.note(play, play.actor, roll, "contest", play.character(command.target))
        return
    draft = throw(play, _plan_unresisted(play, play.intent, command, power))
    spend_surprise(play, draft, attacked=())
    roll = play.record(draft)
    pay_for_surge(play, command, roll)
    pay_for_power(play, play.actor, roll)
    turns.note(play, play.actor, roll, "power")
