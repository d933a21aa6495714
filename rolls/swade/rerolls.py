"""Rolling a trait or damage again, for a benny."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from games.errors import Refusal
from games.ledger.draft import use
from games.models import Entry, Prompt, Relation, Visibility
from rolls.dialogs.forms import MoveForm
from rolls.engine import sequels, window
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.registry import Asked, Fitness, Offer, Roll, move, prompt
from rolls.swade.bennies import can_pay, pay_benny, purse_of
from rolls.swade.hits import hits_in, leave_blows, standing_damage
from rules.notation import Damage

REROLL = Offer("swade.reroll", _("Reroll · 1 benny"))
# Rolls in which a raise adds nothing to a success.
PASS_OR_FAIL = ("swade.unshake", "swade.stabilize", "swade.countdown", "swade.evade", "swade.hot_potato")


def may_reroll(roll: Entry) -> bool:
    return roll.is_roll and roll.kind.startswith("swade.") and roll.outcome in ("success", "failure")


def _could_be_better(roll: Entry) -> bool:
    if shots := roll.result.get("shots"):
        return not all(shot["raise"] for shot in shots)
    return roll.outcome != "success" or roll.kind not in PASS_OR_FAIL


def reroll_offers(table: Table, chain: Chain) -> list[Offer]:
    """No button invites a benny that could only buy a critical failure."""
    roll = chain.standing
    worth_it = may_reroll(roll) and _could_be_better(roll) and not _has_rerolled_damage(chain)
    if worth_it and purse_of(table, table.character(roll.speaker_id)) and window.is_open(table.scene, chain):
        return [REROLL]
    return []


def _has_rerolled_damage(chain: Chain) -> bool:
    return any("hit" in entry.detail for entry in chain.entries)


@move("swade.reroll", REROLL.label, answers=("second_chance",), unprompted=True, on_roll=True, needs=Fitness.DOWN)
def reroll(play: Play) -> None:
    chain = play.intent.chain
    roll = sequels.require_open(play, chain)
    if not may_reroll(roll):
        raise Refusal(_("That roll cannot be repeated."))
    if _has_rerolled_damage(chain):
        raise Refusal(_("Its damage has been rerolled, so the attack stands."))
    draft = sequels.new_version(play, chain)
    pay_benny(play, draft, play.actor)
    draft.link(Relation.REPEATS, roll)
    action = roll.data["steps"][0]["action"]
    result = draft.run(action, roll.input | {"previous": roll.result["totals"]}, uses=[use(roll, "totals", "previous")])
    if stands := result["kept"] == "new":
        draft.link(Relation.REPLACES, roll)
        sequels.undo(play, draft, chain)
    else:
        sequels.back_to_gm(play, draft, chain)
    play.record(draft, settle=stands)


def _rerollable_hits(chain: Chain) -> dict[int, dict[str, Any]]:
    """A blind roll's damage waits until the GM has applied it, or the blow would be left twice."""
    roll = chain.standing
    applied = any(entry.detail.get("applies") == roll.seq for entry in chain.entries)
    if roll.kind not in ("swade.attack", "swade.blast") or (roll.visibility == Visibility.BLIND and not applied):
        return {}
    return {index: hit for index, (_path, hit) in hits_in(roll.result).items() if hit["damage_dice"]}


class HitForm(MoveForm):
    hit = NumberField(label=_("Hit"), max_value=99, empty=0)


@move(
    "swade.reroll_damage",
    _("Reroll damage · 1 benny"),
    form=HitForm,
    answers=("swade.second_damage",),
    unprompted=True,
    on_roll=True,
    needs=Fitness.DOWN,
)
def reroll_damage(play: Play, form: HitForm) -> None:
    chain, index = play.intent.chain, play.intent.terms.get("hit", form.cleaned_data["hit"])
    roll = sequels.require_open(play, chain)
    if not (hit := _rerollable_hits(chain).get(index)):
        raise Refusal(_("That roll cannot be repeated."))
    best, path = standing_damage(chain, index)
    target = roll.detail["targets"][index]
    detail = {"hit": index, "targets": [target], "consequence": True}
    draft = sequels.sequel(play, chain, "swade.damage", is_roll=True, reason=roll.reason, detail=detail)
    if target:
        draft.name(play.character(target).speaker)
    pay_benny(play, draft, play.actor)
    dice = tuple(die["sides"] for die in hit["damage_dice"] if not die["raise"])
    input = {
        "damage": str(Damage(dice=dice)),
        "raise": len(dice) < len(hit["damage_dice"]),
        "bonus": hit["damage_bonus"],
        "toughness": hit.get("toughness"),
        "previous": [hit["damage"] if best == roll else best.result["damage"]],
    }
    draft.link(Relation.REPEATS, best)
    if draft.run("swade.damage", input, uses=[use(best, path, "previous.0")])["kept"] == "new":
        draft.link(Relation.AMENDS if best == roll else Relation.REPLACES, best)
        play.close(Prompt.objects.filter(opened_by__in=chain.entries, kind="swade.blow", data__hit=index))
        if roll.input.get("called_shot") != "item":
            leave_blows(play, draft, Roll(play.actor, input, draft.steps[0]["result"], detail))
    play.record(draft, settle=False)


def damage_offers(table: Table, chain: Chain) -> list[Offer]:
    roller, hits = table.character(chain.standing.speaker_id), _rerollable_hits(chain)
    if not (hits and purse_of(table, roller)):
        return []
    if chain.standing.visibility == Visibility.BLIND and roller.speaker.player_id:
        name, numbered = "swade.offer_damage", _("Offer a reroll of damage %(number)d")
    elif window.is_open(table.scene, chain):
        name, numbered = "swade.reroll_damage", _("Reroll damage %(number)d · 1 benny")
    else:
        return []
    return [
        Offer(name, numbered % {"number": index + 1} if len(hits) > 1 else "", {"hit": index}, one_tap=True)
        for index in hits
    ]


@move("swade.offer_damage", _("Offer a damage reroll"), form=HitForm, on_roll=True, gm_only=True)
def offer_damage(play: Play, form: HitForm) -> None:
    """The roller of a blind attack does not know that it hit, until the GM says so."""
    chain = play.intent.chain
    roll = sequels.require_unanswered(play, chain)
    if form.cleaned_data["hit"] not in _rerollable_hits(chain):
        raise Refusal(_("That roll cannot be repeated."))
    play.close(Prompt.objects.filter(opened_by=roll, kind="swade.second_damage", data__hit=form.cleaned_data["hit"]))
    play.ask("swade.second_damage", play.actor, data={"hit": form.cleaned_data["hit"]}, opened_by=roll)


@prompt("swade.second_damage", _("%(name)s has hit, and may reroll the damage unseen"), dismissal="")
def second_damage_offers(asked: Asked) -> list[Offer]:
    in_time = can_pay(asked) and not Chain.of(asked.cause).built_on
    return [*([Offer("swade.reroll_damage", one_tap=True)] if in_time else []), Offer("swade.keep_damage")]


@move("swade.keep_damage", _("Let it stand"), answers=("swade.second_damage",))
def keep_damage(play: Play) -> None:
    """Closing the prompt is enough: the blow is already waiting."""
