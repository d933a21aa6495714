"""Rolling a trait or damage again, for a benny."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from characters.models import Character
from characters.swade.profile import Profile
from games.errors import Refusal
from games.lazy_text import LazyText
from games.ledger.draft import Draft, use
from games.models import Entry, Prompt, Relation, Visibility
from rolls.cards.parts import name_in
from rolls.catalogue.base import Command
from rolls.catalogue.details import Applied
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine import follow_ups, window
from rolls.engine.chains import Chain
from rolls.engine.follow_ups import NOT_REPEATABLE
from rolls.engine.play import Play, Roll, plays
from rolls.engine.table import Table
from rolls.scene.offers import offers_after
from rolls.swade import commands, details, prompts
from rolls.swade.bennies import can_pay, pay_benny, purse_of
from rolls.swade.hits import damage_rerolls, hits_in, leave_blows, standing_damage
from rolls.swade.trait_cards import trait_name
from rules.actions import find
from rules.base import Call
from rules.notation import Damage
from rules.swade import actions
from rules.swade.shapes import DamageInput, Hit

# Rolls in which a raise adds nothing to a success.
PASS_OR_FAIL = (
    details.Unshake,
    details.FirstAid,
    details.Countdown,
    details.Evade,
    details.HotPotato,
    details.Rally,
    details.Resist,
)


def may_reroll(roll: Entry) -> bool:
    return details.Rolled.is_kind_of(roll) and roll.outcome in ("success", "failure")


def _could_be_better(roll: Entry) -> bool:
    if roll.ran(actions.ATTACK):
        return not all(shot["raise"] for shot in roll.result_of(actions.ATTACK)["shots"])
    return roll.outcome != "success" or not any(kind.is_kind_of(roll) for kind in PASS_OR_FAIL)


@offers_after(
    *PASS_OR_FAIL, details.Trait, details.Incapacitation, details.Bleed, details.Throw, details.Attempt, details.Effort
)
def reroll_offers(table: Table, chain: Chain) -> list[Offer]:
    if purse_of(table, table.character(chain.standing.speaker_id)) and is_worth_rerolling(chain):
        return [reroll_offer(chain)] if window.is_open(table.scene, chain) else []
    return []


def is_worth_rerolling(chain: Chain) -> bool:
    """No button invites a benny that could only buy a critical failure."""
    return may_reroll(chain.standing) and _could_be_better(chain.standing) and not damage_rerolls(chain)


def reroll_offer(chain: Chain) -> Offer:
    return Offer(commands.Reroll, _reroll_label(chain.standing))


def _reroll_label(roll: Entry) -> LazyText:
    if details.Attack.is_kind_of(roll):
        return _("Reroll the attack · 1 benny")
    if details.Soak.is_kind_of(roll):
        return _("Reroll the soak · 1 benny")
    if trait := trait_name(roll):
        return _("Reroll %(trait)s · 1 benny") % {"trait": trait}
    return _("Repeat the roll · 1 benny")


@plays(commands.Reroll)
def reroll(play: Play, command: commands.Reroll) -> None:
    chain = play.intent.chain
    roll = follow_ups.require_open(play, chain)
    if not may_reroll(roll):
        raise Refusal(NOT_REPEATABLE)
    if damage_rerolls(chain):
        raise Refusal(_("Its damage has been rerolled, so the attack stands."))
    draft = follow_ups.new_version(play, chain, follow_ups.inherited_detail(roll))
    pay_benny(play, draft, play.actor)
    draft.link(Relation.REPEATS, roll)
    input = {**roll.input, "previous": roll.result_of(actions.TRAIT)["totals"]}
    if added := _add_for_the_reroll(draft, play.actor):
        input["modifier"] = roll.input_of(actions.TRAIT)["modifier"] + added
    again = Call(find(roll.steps[0]["action"]), input)
    result = draft.run(again, uses=[use(roll, "totals", "previous")])
    stands = result["kept"] == "new"
    if stands:
        draft.link(Relation.REPLACES, roll)
        follow_ups.undo(play, draft, chain)
    else:
        follow_ups.back_to_gm(play, draft, chain)
    play.record(draft, settle=stands)


def _add_for_the_reroll(draft: Draft, roller: Character) -> int:
    """What features such as Elan add, unless an earlier reroll of the same roll has it already."""
    added = 0
    for source in Profile(roller).sources:
        key = f"reroll_{source.key}"
        if (value := source.adds(["reroll"])) and key not in draft.detail.modifiers:
            draft.detail.modifiers = draft.detail.modifiers | {key: value}
            draft.labels[key] = str(source.name)
            added += value
    return added


def _rerollable_hits(chain: Chain) -> dict[int, Hit]:
    """A blind roll's damage waits until the GM has applied it, or the blow would be left twice."""
    roll = chain.standing
    applied = any(Applied.is_kind_of(entry) and Applied.of(entry).applies == roll.seq for entry in chain.entries)
    if roll.visibility == Visibility.BLIND and not applied:
        return {}
    if not (details.Attack.is_kind_of(roll) or details.Blast.is_kind_of(roll)):
        return {}
    return {index: found.hit for index, found in hits_in(roll.steps[0]).items() if found.hit["damage_dice"]}


@dialog(commands.RerollDamage, commands.OfferDamage)
class HitForm(MoveForm):
    hit = NumberField(label=_("Hit"), max_value=99, empty=0)


@plays(commands.RerollDamage)
def reroll_damage(play: Play, command: commands.RerollDamage) -> None:
    chain = play.intent.chain
    index = play.intent.terms(prompts.SecondDamage).hit if play.intent.prompt else command.hit
    roll = follow_ups.require_open(play, chain)
    hit = _rerollable_hits(chain).get(index)
    if not hit:
        raise Refusal(NOT_REPEATABLE)
    best, path = standing_damage(chain, index)
    target = details.Harmful.of(roll).targets[index]
    detail = details.Damage(hit=index, targets=[target], consequence=True)
    draft = follow_ups.follow_up(play, chain, detail, is_roll=True, reason=roll.reason)
    if target:
        draft.keep_names(play.character(target).speaker)
    pay_benny(play, draft, play.actor)
    draft.link(Relation.REPEATS, best)
    to_beat = hit["damage"] if best == roll else best.result_of(actions.DAMAGE)["damage"]
    result = draft.run(actions.DAMAGE(_same_dice(hit, to_beat)), uses=[use(best, path, "previous.0")])
    if result["kept"] == "new":
        draft.link(Relation.AMENDS if best == roll else Relation.REPLACES, best)
        play.close(Prompt.objects.filter(opened_by__in=chain.entries, kind=prompts.Blow.key(), data__hit=index))
        if roll.input.get("called_shot") != "item":
            leave_blows(play, draft, Roll(play.actor, draft.steps[0], detail))
    play.record(draft, settle=False)


def _same_dice(hit: Hit, to_beat: int) -> DamageInput:
    dice = tuple(die["sides"] for die in hit["damage_dice"] if not die["raise"])
    return {
        "damage": str(Damage(dice=dice)),
        "raise": len(dice) < len(hit["damage_dice"]),
        "bonus": hit["damage_bonus"],
        "toughness": hit.get("toughness"),
        "previous": [to_beat],
    }


@offers_after(details.Attack, details.Blast)
def attack_offers(table: Table, chain: Chain) -> list[Offer]:
    roller = table.character(chain.standing.speaker_id)
    if not purse_of(table, roller):
        return []
    rerolls, invitations = [], []
    if is_worth_rerolling(chain):
        rerolls.append(reroll_offer(chain))
    if chain.standing.visibility == Visibility.BLIND and roller.speaker.player_id:
        invitations = _for_each_hit(chain, commands.OfferDamage, _("Offer to reroll %(damage)s"))
    else:
        rerolls += damage_reroll_offers(chain)
    if rerolls and window.is_open(table.scene, chain):
        return rerolls + invitations
    return invitations


def damage_reroll_offers(chain: Chain) -> list[Offer]:
    return _for_each_hit(chain, commands.RerollDamage, _("Reroll %(damage)s · 1 benny"))


def _for_each_hit(chain: Chain, command: type[Command], label: LazyText) -> list[Offer]:
    offers, hits = [], _rerollable_hits(chain)
    for index in hits:
        damage = _which_damage(chain.standing, index, hits)
        offers.append(Offer(command, label % {"damage": damage}, {"hit": index}, one_tap=True))
    return offers


def _which_damage(roll: Entry, index: int, hits: Collection[int]) -> LazyText:
    """By its victim, and by its shot where that does not tell it from another."""
    targets = details.Harmful.of(roll).targets
    target, shot = targets[index], index + 1
    has_a_twin = any(targets[other] == target for other in hits if other != index)
    if target and has_a_twin:
        return _("the damage of shot %(shot)d to %(name)s") % {"shot": shot, "name": name_in(roll, target)}
    if target:
        return _("the damage to %(name)s") % {"name": name_in(roll, target)}
    if len(hits) > 1:
        return _("the damage of shot %(shot)d") % {"shot": shot}
    return _("the damage")


@plays(commands.OfferDamage)
def offer_damage(play: Play, command: commands.OfferDamage) -> None:
    chain = play.intent.chain
    roll = follow_ups.require_unanswered(chain)
    if command.hit not in _rerollable_hits(chain):
        raise Refusal(NOT_REPEATABLE)
    play.close(Prompt.objects.filter(opened_by=roll, kind=prompts.SecondDamage.key(), data__hit=command.hit))
    play.ask(prompts.SecondDamage(hit=command.hit), play.actor, opened_by=roll)


@buttons_for(prompts.SecondDamage)
def second_damage_offers(asked: OpenPrompt) -> list[Offer]:
    """The attack is blind, so these do not say whom it hit."""
    if can_pay(asked) and not Chain.of(asked.cause).built_on:
        return [Offer(commands.RerollDamage, one_tap=True), Offer(commands.KeepDamage)]
    return [Offer(commands.KeepDamage)]


@plays(commands.KeepDamage)
def keep_damage(play: Play, command: commands.KeepDamage) -> None:
    """Closing the prompt is enough: the blow is already waiting."""
