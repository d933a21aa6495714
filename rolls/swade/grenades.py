"""A grenade's countdown and throw. `blasts` and `ducking` have the rest."""

from typing import cast

from django.utils.translation import gettext as _
from pydantic import JsonValue

from characters.models import Character
from characters.swade.profile import Profile
from characters.swade.sheet import Weapon
from games.ledger.draft import Draft
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, Roll, plays, settles
from rolls.engine.table import Table
from rolls.swade import commands, details, prompts
from rolls.swade.aiming import damage_kinds
from rolls.swade.ammunition import require_ammunition, spend_ammunition
from rolls.swade.dice import cautions_for_an_action, joker_bonus, trait_dice
from rolls.swade.traits import TraitPlan
from rolls.swade.turns import record_action
from rules.limits import MAX_DICE
from rules.notation import Damage, parse_damage, parse_die
from rules.swade import actions
from rules.swade.attack import RANGES
from rules.swade.shapes import AttackInput, AttackResult
from rules.swade.trait import STANDARD_TARGET

ThrowPlan = Plan[details.Throw, AttackResult]
KINDS_OF_A_THROW = ("actions", "attacks", "shots")


def _carried(thrower: Character, command: commands.Grenade) -> Weapon | None:
    carried = {each.id: each for each in Profile(thrower).sheet.weapons}
    if command.weapon and command.weapon not in carried:
        raise BadCommand(None, _("That weapon is no longer on the sheet."))
    return carried.get(command.weapon)


def _damage_and_ap(carried: Weapon | None, command: commands.Grenade) -> tuple[Damage, int]:
    """The sheet's, wherever the command gives none."""
    text, ap = command.damage, command.ap
    if carried:
        text, ap = text or carried.damage, carried.ap if ap is None else ap
    damage = parse_damage(text) if text else None
    # Whoever covers it takes twice the dice.
    if not damage or damage.strength or len(damage.dice) > MAX_DICE // 2:
        raise BadCommand("damage", _("A grenade's damage is dice alone, 50 at most, such as 3d6."))
    return damage, ap or 0


def plan_throw(table: Table, intent: Intent, command: commands.Grenade) -> ThrowPlan:
    actor, carried = intent.actor, _carried(intent.actor, command)
    damage, ap = _damage_and_ap(carried, command)
    dice = trait_dice(table, actor, "athletics", command, imposed=True, kinds=[*KINDS_OF_A_THROW, command.weapon])
    named, range = dice.named(*damage_kinds(dice.kinds)), command.range or "short"
    bonus = joker_bonus(table, actor) + sum(named.values())
    charge = prompts.Charge(
        damage=str(damage), ap=ap, bonus=bonus, damage_bonuses=named, fuse="normal", thrower=str(actor.pk)
    )
    if carried:
        require_ammunition(dice.profile, carried, 1)
    call = actions.ATTACK(
        {**dice.input(), "difficulty": STANDARD_TARGET, "toughness": None, "armor": 0, "range": range}
    )
    detail = dice.describe(details.Throw(grenade=charge), cautions_for_an_action(table, actor))
    hints = dice.hints({"range": RANGES[range]})
    return Plan(call=call, foreseen=call, detail=detail, reason=command.reason, labels=dice.labels(), hints=hints)


def plan_countdown(table: Table, intent: Intent, command: commands.Grenade) -> TraitPlan:
    """It keeps the throw that is to follow it."""
    throw = plan_throw(table, intent, command)
    profile = Profile(intent.actor)
    die = parse_die(command.smarts) if command.smarts and not profile.has_traits else profile.die("smarts")
    # The typed modifier and the chips are for the throw.
    thinking = commands.DiceRoll(die=str(die), wild=command.wild)
    dice = trait_dice(table, intent.actor, "smarts", thinking, imposed=True)
    planned = details.PlannedThrow(input=cast(dict[str, JsonValue], throw.call.input), modifiers=throw.detail.modifiers)
    detail = dice.describe(details.Countdown(grenade=throw.detail.grenade, throw=planned))
    call = actions.COUNTDOWN({**dice.input()})
    return Plan(call=call, foreseen=call, detail=detail, reason=command.reason, labels=throw.labels | dice.labels())


@plays(commands.Grenade)
def grenade(play: Play, command: commands.Grenade) -> None:
    if command.countdown:
        draft = play.roll(plan_countdown(play, play.intent, command))
    else:
        draft = play.roll(plan_throw(play, play.intent, command))
    if carried := _carried(play.actor, command):
        spend_ammunition(play, draft, carried, 1)
    record_action(play, draft)


def _landed(charge: prompts.Charge, *, hit: bool, raised: bool) -> prompts.Area:
    return prompts.Area(**charge.model_dump(), hit=hit, raised=raised)


@settles(details.Countdown)
def settle_countdown(play: Play, draft: Draft, roll: Roll[details.Countdown]) -> None:
    charge = roll.detail.grenade.model_copy(update={"fuse": roll.result_of(actions.COUNTDOWN)["fuse"]})
    throw = roll.detail.throw
    if charge.fuse == "in_hand":
        play.ask(_landed(charge, hit=True, raised=False), roll.character, for_gm=True)
    else:
        play.ask(prompts.Throw(grenade=charge, input=throw.input, modifiers=throw.modifiers), roll.character)


@buttons_for(prompts.Throw)
def throw_offers(asked: OpenPrompt) -> list[Offer]:
    return [Offer(commands.Throw, primary=True)]


@plays(commands.Throw)
def throw(play: Play, command: commands.Throw) -> None:
    terms = play.intent.terms(prompts.Throw)
    detail = details.Throw(trait="athletics", modifiers=terms.modifiers, grenade=terms.grenade)
    draft = play.draft(detail, is_roll=True, reason=play.intent.reason)
    draft.labels |= play.answering.cause.words["labels"]
    draft.run(actions.ATTACK(cast(AttackInput, terms.input)))
    play.record(draft)


@settles(details.Throw)
def settle_throw(play: Play, draft: Draft, roll: Roll[details.Throw]) -> None:
    (shot,) = roll.result_of(actions.ATTACK)["shots"]
    play.ask(_landed(roll.detail.grenade, hit=shot["hit"], raised=shot["raise"]), roll.character, for_gm=True)
