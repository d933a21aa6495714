"""Attacks, and the blows that their damage leaves pending."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from characters.swade.fields import ToughnessField, toughness_text
from games.errors import Refusal
from games.ledger.draft import Draft, use
from games.models import Entry, Prompt, Relation, Visibility
from rolls import sequels
from rolls.chains import Chain
from rolls.forms import MoveForm
from rolls.play import Play
from rolls.registry import KINDS, Asked, Kind, Offer, Roll, move, prompt
from rolls.swade import cards
from rolls.swade.attack_form import AttackForm
from rolls.swade.bennies import pay_benny, purse_of
from rolls.swade.forms import difficulty_field
from rolls.swade.rerolls import TraitCorrection, reroll_offers
from rolls.swade.traits import begin_roll
from rolls.table import Table
from rules.notation import Damage


@move("swade.attack", _("Savage Worlds attack roll"), form=AttackForm)
def attack(play: Play, form: AttackForm) -> None:
    draft = begin_roll(play, form, "swade.attack")
    draft.run("swade.attack", form.attack())
    play.record(draft)


def hits_in(result: Mapping[str, Any]) -> dict[int, tuple[str, dict[str, Any]]]:
    """The damage of an attack, a blast or a damage roll: by index, each with its path in the result."""
    for key in ("shots", "victims"):
        if key in result:
            return {index: (f"{key}.{index}.damage", hit) for index, hit in enumerate(result[key]) if "damage" in hit}
    return {0: ("damage", dict(result))}


def _bought_damage(detail: Mapping[str, Any], index: int, hit: Mapping[str, Any]) -> int | None:
    """The damage that a benny bought for this hit before a correction, if it still fits and is the higher."""
    kept = detail.get("rerolled", {}).get(str(index))
    return kept["damage"] if kept and kept["raise"] == hit["raise"] and kept["damage"] > hit["damage"] else None


def leave_blows(play: Play, draft: Draft, roll: Roll) -> None:
    called = roll.input.get("called_shot")
    for index, (path, hit) in hits_in(roll.result).items():
        target = roll.detail["targets"][index]
        # The entry that applies a blind roll has no result of its own for the path to point into.
        blow = {"hit": roll.detail.get("hit", index), "damage": hit["damage"], "path": path if draft.steps else None}
        if bought := _bought_damage(roll.detail, index, hit):
            blow |= {"damage": bought, "path": None}
        if target and called != "item" and blow["damage"] >= hit.get("toughness", float("inf")):
            play.ask("swade.blow", play.character(target), data=blow | {"toughness": hit["toughness"]})
    if called == "hand" and roll.result["outcome"] == "success":
        play.ask("swade.disarm", roll.character, for_gm=True)


@prompt("swade.disarm", _("%(name)s hit a hand, which may disarm"))
def disarm_offers(asked: Asked) -> list[Offer]:
    return []


def _standing_damage(chain: Chain, index: int) -> tuple[Entry, str]:
    """The entry that holds a hit's best damage so far, and where in its result."""
    roll = chain.standing
    path, hit = hits_in(roll.result)[index]
    better = [entry for entry in chain.entries if entry.detail.get("hit") == index and entry.result["kept"] == "new"]
    if better and (better[-1].id > roll.id or _bought_damage(roll.detail, index, hit)):
        return better[-1], "damage"
    return roll, path


def _rerollable_hits(chain: Chain) -> dict[int, dict[str, Any]]:
    """A blind roll's damage waits until the GM has applied it, or the blow would be left twice."""
    roll = chain.standing
    applied = any(entry.detail.get("applies") == roll.seq for entry in chain.entries)
    if roll.kind not in ("swade.attack", "swade.blast") or (roll.visibility == Visibility.BLIND and not applied):
        return {}
    return {index: hit for index, (_path, hit) in hits_in(roll.result).items() if hit["damage_dice"]}


class HitForm(MoveForm):
    hit = NumberField(label=_("Hit"), max_value=99, empty=0)


@move("swade.reroll_damage", _("Reroll damage · 1 benny"), form=HitForm, on_roll=True)
def reroll_damage(play: Play, form: HitForm) -> None:
    chain, index = play.intent.chain, form.cleaned_data["hit"]
    roll = sequels.require_open(play, chain)
    if not (hit := _rerollable_hits(chain).get(index)):
        raise Refusal(_("That roll cannot be repeated."))
    best, path = _standing_damage(chain, index)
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
    roll = chain.standing
    if not purse_of(table, table.character(roll.speaker_id)):
        return []
    hits = _rerollable_hits(chain)
    label = _("Reroll damage %(number)d · 1 benny")
    return [
        Offer(
            "swade.reroll_damage", label % {"number": index + 1} if len(hits) > 1 else "", {"hit": index}, one_tap=True
        )
        for index in hits
    ]


class AttackCorrection(TraitCorrection):
    def prepare(self) -> None:
        super().prepare()
        self.drop("target")
        input = self.roll.input
        self.defences = input.get("targets") or [input]
        for index, defence in enumerate(self.defences):
            shot = f" ({index + 1})" if "targets" in input else ""
            self.fields[f"difficulty_{index}"] = difficulty_field(
                label=f"{_('Difficulty')}{shot}", initial=defence["difficulty"]
            )
            if input.get("damage"):
                initial = toughness_text(defence["toughness"], defence["armor"])
                self.fields[f"toughness_{index}"] = ToughnessField(label=f"{_('Toughness')}{shot}", initial=initial)

    def mended(self) -> tuple[str, dict[str, Any], dict[str, Any]]:
        action, input, detail = super().mended()
        defences = []
        for index in range(len(self.defences)):
            toughness, armor = self.cleaned_data.get(f"toughness_{index}", (None, 0))
            defences.append(
                {"difficulty": self.cleaned_data[f"difficulty_{index}"], "toughness": toughness, "armor": armor}
            )
        # A benny that bought better damage is not lost to the correction.
        rerolled = dict(self.roll.detail.get("rerolled", {}))
        for index in hits_in(self.roll.result):
            if (best := _standing_damage(self.intent.chain, index)[0]) != self.roll:
                rerolled[str(index)] = {"damage": best.result["damage"], "raise": best.input["raise"]}
        return (
            action,
            input | ({"targets": defences} if "targets" in input else defences[0]),
            detail | {"rerolled": rerolled},
        )


KINDS["swade.attack"] = Kind(
    _("Attack"),
    cards.attack_card,
    settle=leave_blows,
    offers=lambda table, chain: reroll_offers(table, chain) + damage_offers(table, chain),
    correction=AttackCorrection,
)
KINDS["swade.damage"] = Kind(_("Damage"), cards.damage_card, settle=leave_blows)
