"""The first half of an opposed roll: one side rolls sealed, and the other is asked to answer."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from characters import effects
from characters.models import Character
from characters.v5.pools import Pool
from characters.v5.profile import Profile
from games.ledger.draft import Draft
from games.models import Entry, Speaker, Visibility
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, Roll, plays, settles
from rolls.engine.table import Table
from rolls.moves.fights import join_fight
from rolls.v5 import commands, details, prompts, turns
from rolls.v5.dice import Hand, challenging_modes, count_dice, hand_of, house_rules
from rolls.v5.footing import Footing, add_footing, declare, footing_in, require_free_turn
from rolls.v5.holds import has_surprised, spend_surprise
from rolls.v5.pools import throw
from rules.v5 import actions
from rules.v5.shapes import PoolInput, PoolResult
from rules.v5.tables import split_hunger

SNEAKING = Pool(("dexterity", "stealth"))
WATCHING = Pool(("wits", "awareness"))
SWAYING = Pool(("manipulation", "persuasion"))
KEEPING_FACE = Pool(("composure", "insight"))
SealedPlan = Plan[details.Challenge, PoolResult]


def sealed(hand: Hand, command: commands.Dice, opponent: Character, terms: prompts.Challenged) -> SealedPlan:
    plan = hand.plan(details.Challenge(opponent=str(opponent.pk), terms=terms, surged=command.surge))
    plan.visibility = Visibility.SEALED
    plan.named.append(opponent.speaker)
    return plan


def challenge(play: Play, plans: Sequence[SealedPlan], attacked: Collection[Character] = ()) -> list[Entry]:
    """A roll against each opponent. They are one group, since each part of a split pool would give away the rest."""
    group, entries = prompts.CONTEST.new(), []
    opponents = [play.character(plan.detail.opponent).speaker for plan in plans]
    play.speak(play.actor, play.intent.recipients.including(play.actor.speaker, *opponents))
    for plan in plans:
        plan.detail.group = group
        draft = throw(play, plan)
        spend_surprise(play, draft, attacked)
        entry = play.record(draft)
        entries.append(entry)
    return entries


@settles(details.Challenge)
def await_answer(play: Play, draft: Draft, roll: Roll[details.Challenge]) -> None:
    opponent, side = play.character(roll.detail.opponent), roll.detail.side
    terms = roll.detail.terms.stored() | {"by": str(roll.character.pk)}
    if not side:
        play.ask(prompts.Resist.model_validate(terms), opponent, group=roll.detail.group)
        return
    attack = prompts.Defend.model_validate(terms)
    own_post = draft.root.post if draft.root else draft.post
    if has_surprised(play, roll.character, opponent, before=own_post) and side.stance != "all_out_attack":
        effects.set_state(draft, opponent, surprised_by=None)
        attack.surprised = True
    attack.off_guard = turns.is_off_guard(play, opponent, attack.by)
    play.ask(attack, opponent, group=roll.detail.group)


# Contests


def possible_allies(table: Table, actor: Character, purpose: str) -> list[Speaker]:
    """Only the GM reads other sheets. A player adds their allies' dice as a modifier."""
    if purpose != "conflict" or not table.reader.is_gm:
        return []
    return [each.speaker for each in table.cast if each != actor and Profile(each).has_traits]


def add_allies(table: Table, hand: Hand, command: commands.Contesting, purpose: str) -> None:
    allies = table.chosen(command.allies, possible_allies(table, hand.profile.character, purpose), "allies")
    if allies and not hand.pool.traits:
        raise BadCommand("pool", _("Name the traits, so that each ally's can be added."))
    if allies:
        hand.modifiers["allies"] = sum(Profile(ally).dice(Pool(hand.pool.traits)) for ally in allies)


def plan_contest(table: Table, intent: Intent, command: commands.Contest) -> SealedPlan:
    [opponent] = table.chosen([command.opponent], table.others(intent.actor), "opponent")
    purpose = command.purpose or "contest"
    usual, their_pool = None, command.their_pool
    if purpose == "surprise":
        usual, their_pool = SNEAKING, WATCHING
    elif purpose == "social":
        usual = SWAYING
    hand = hand_of(table, intent.actor, command, modes=challenging_modes(table), usual=usual)
    add_allies(table, hand, command, purpose)
    terms = prompts.Challenged(purpose=purpose, **prompts.fields_of(their_pool))
    if purpose == "social":
        terms.onlookers = command.onlookers
    plan = sealed(hand, command, opponent, terms)
    plan.detail.stands = command.stands
    return plan


@plays(commands.Contest)
def contest(play: Play, command: commands.Contest) -> None:
    plan = plan_contest(play, play.intent, command)
    [entry] = challenge(play, [plan])
    turns.note(play, play.actor, entry, "contest", play.character(command.opponent))


# Attacks


def plan_attack(table: Table, intent: Intent, command: commands.Attack) -> list[SealedPlan]:
    """A plan for each target."""
    attacker = intent.actor
    targets = table.chosen(command.targets, table.others(attacker), "targets")
    footing = footing_in(command, attacker)
    if not footing.attacks:
        raise BadCommand("stance", _("That stance only defends."))
    hand = hand_of(
        table, attacker, command, modes=challenging_modes(table), usual=footing.usual_pool, kind=footing.kind_of_pool
    )
    if footing.stance == "all_out_attack" and any(has_surprised(table, attacker, each) for each in targets):
        raise BadCommand("stance", _("An all-out attack cannot come with surprise."))
    require_free_turn(table, attacker, footing)
    add_footing(hand, footing, command, targets)
    hand.circumstances["both_exposed"] = command.both_exposed and house_rules(table).shared_exposure
    plans = [sealed(hand, command, target, _terms_of_attack(footing, command)) for target in targets]
    for plan in plans:
        declare(plan, footing, command)
    if len(targets) == 1 and not command.split:
        return plans
    shares = _shares(count_dice(hand.input)["dice"], len(targets), command.split)
    return plans if len(targets) == 1 else _split(hand, plans, shares)


def _terms_of_attack(footing: Footing, command: commands.Attack) -> prompts.Challenged:
    return prompts.Challenged(
        purpose="combat",
        # Whoever is shot at from someone else's melee is still under fire from afar.
        ranged=footing.shoots or footing.engaged == "other",
        gun_in_melee=footing.engaged == "foe",
        exposed=footing.cover(command.cover) == "none",
    )


def _shares(dice: int, count: int, chosen: list[int]) -> list[int]:
    each, left_over = divmod(dice, count)
    shares = chosen or [each + 1] * left_over + [each] * (count - left_over)
    if len(shares) != count or sum(shares) != dice or min(shares) < 1:
        message = _("Share the %(dice)d dice among the %(count)d opponents, at least one each.")
        raise BadCommand("split", message % {"dice": dice, "count": count})
    return shares


def _split(hand: Hand, plans: list[SealedPlan], shares: list[int]) -> list[SealedPlan]:
    """The modifiers went into the whole pool, so each part is a bare number of dice."""
    whole, parts = hand.input, []
    for plan, dice, hunger in zip(plans, shares, split_hunger(hand.hunger, shares), strict=True):
        input = PoolInput(pool=dice, hunger=hunger)
        if "bestial_only_on_zero" in whole:
            input["bestial_only_on_zero"] = True
        if "mode" in whole:
            input["mode"] = whole["mode"]
        plan.detail.split_from = sum(shares)
        plan.detail.before_split = [details.Added(**each) for each in hand.added(whole)]
        plan.detail.modifiers = {}
        parts.append(replace(plan, call=actions.POOL(input), foreseen=None))
    return parts


def _join_fight(play: Play, targets: list[Character]) -> None:
    """Turns are what further defences and holds are counted by."""
    # The attacker's words wait for their roll, or the heading of the first turn would come between the two.
    story, play.story = play.story, None
    join_fight(play, [play.actor, *targets])
    play.story = story


@plays(commands.Attack)
def attack(play: Play, command: commands.Attack) -> None:
    plans = plan_attack(play, play.intent, command)
    targets = [play.character(plan.detail.opponent) for plan in plans]
    if play.intent.recipients.everyone and not play.actor.speaker.is_narrator:
        _join_fight(play, targets)
    entries = challenge(play, plans, attacked=targets)
    for entry, target in zip(entries, targets, strict=True):
        turns.note(play, play.actor, entry, command.stance or "attack", target)
    turns.drop_guard(play, play.actor)
