"""The hits of an attack, a blast or a damage roll, and the blows that they leave pending."""

from typing import NamedTuple, cast

from characters.swade.profile import Profile
from games.ledger.draft import Draft
from games.ledger.shapes import Step
from games.models import Entry
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for
from rolls.engine.chains import Chain
from rolls.engine.play import Play, Roll, settles
from rolls.swade import details, prompts
from rolls.swade.powers import leave_condition, pay_the_rest
from rules.swade import actions
from rules.swade.shapes import AttackResult, BlastResult, Hit


class FoundHit(NamedTuple):
    # Where its damage is in the result.
    path: str
    hit: Hit


def hits_in(step: Step) -> dict[int, FoundHit]:
    """By the index of the shot or the victim. A shot that missed, or had no damage to roll, is left out."""
    if step["action"] == actions.ATTACK.name:
        shots = cast(AttackResult, step["result"])["shots"]
        return {index: FoundHit(f"shots.{index}.damage", shot) for index, shot in enumerate(shots) if "damage" in shot}
    if step["action"] == actions.BLAST.name:
        victims = cast(BlastResult, step["result"])["victims"]
        return {index: FoundHit(f"victims.{index}.damage", hit) for index, hit in enumerate(victims)}
    return {0: FoundHit("damage", cast(Hit, step["result"]))}


def bought_damage(detail: details.Harmful, index: int, hit: Hit) -> int | None:
    """The damage that a benny bought for this hit before a correction, if it still fits and is the higher."""
    bought = detail.rerolled.get(str(index))
    raised = any(die["raise"] for die in hit["damage_dice"])
    if bought and bought.raised == raised and bought.damage > hit["damage"]:
        return bought.damage
    return None


@settles(details.Attack)
def settle_attack(play: Play, draft: Draft, roll: Roll[details.Attack]) -> None:
    result, detail = roll.result_of(actions.ATTACK), roll.detail
    pay_the_rest(draft, roll.character, detail, result["outcome"])
    for shot, target in zip(result["shots"], detail.targets, strict=False):
        if detail.leaves and target and shot["hit"]:
            name = Profile(roll.character).sheet.labels().get(detail.weapon, "…")
            leave_condition(play, draft, play.character(target), detail, raised=shot["raise"], name=name)
    leave_blows(play, draft, roll)


@settles(details.Damage, details.Blast)
def leave_blows(play: Play, draft: Draft, roll: Roll[details.Harmful]) -> None:
    detail, called = roll.detail, roll.step["input"].get("called_shot")
    if called == "item":
        return
    for index, (path, hit) in hits_in(roll.step).items():
        target_id, bought = detail.targets[index], bought_damage(detail, index, hit)
        damage = bought or hit["damage"]
        if not target_id or "toughness" not in hit or damage < hit["toughness"]:
            continue
        target = play.character(target_id)
        # The entry that applies a blind roll has no result of its own for the path to point into.
        is_in_this_entry = bool(draft.steps) and not bought
        number = detail.hit if isinstance(detail, details.Damage) and detail.hit is not None else index
        blow = prompts.Blow(
            hit=number, damage=damage, toughness=hit["toughness"], path=path if is_in_this_entry else None
        )
        if not Profile(target).state.dead:
            play.ask(blow, target)
    if called == "hand" and roll.result_of(actions.ATTACK)["outcome"] == "success":
        play.ask(prompts.Disarm(), roll.character, for_gm=True)


@buttons_for(prompts.Disarm)
def disarm_offers(asked: OpenPrompt) -> list[Offer]:
    """The GM rules on it in the story, and dismisses it."""
    return []


def damage_rerolls(chain: Chain) -> list[Entry]:
    return [entry for entry in chain.entries if entry.root_id and _rerolled_hit(entry) is not None]


def _rerolled_hit(entry: Entry) -> int | None:
    return details.Damage.of(entry).hit if details.Damage.is_kind_of(entry) else None


def standing_damage(chain: Chain, index: int) -> tuple[Entry, str]:
    """The entry that holds a hit's best damage so far, and where in its result."""
    roll = chain.standing
    path, hit = hits_in(roll.steps[0])[index]
    rerolls = [entry for entry in damage_rerolls(chain) if _rerolled_hit(entry) == index]
    better = [entry for entry in rerolls if entry.result_of(actions.DAMAGE)["kept"] == "new"]
    if better and (better[-1].id > roll.id or bought_damage(details.Harmful.of(roll), index, hit)):
        return better[-1], "damage"
    return roll, path
