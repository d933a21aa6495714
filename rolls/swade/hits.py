"""The hits of an attack, a blast or a damage roll, and the blows that they leave pending."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.ledger.draft import Draft
from games.models import Entry
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.registry import Asked, Offer, Roll, prompt


def hits_in(result: Mapping[str, Any]) -> dict[int, tuple[str, dict[str, Any]]]:
    """The damage of an attack, a blast or a damage roll: by index, each with its path in the result."""
    for key in ("shots", "victims"):
        if key in result:
            return {index: (f"{key}.{index}.damage", hit) for index, hit in enumerate(result[key]) if "damage" in hit}
    return {0: ("damage", dict(result))}


def bought_damage(detail: Mapping[str, Any], index: int, hit: Mapping[str, Any]) -> int | None:
    """The damage that a benny bought for this hit before a correction, if it still fits and is the higher."""
    kept = detail.get("rerolled", {}).get(str(index))
    raised = any(die["raise"] for die in hit["damage_dice"])
    return kept["damage"] if kept and kept["raise"] == raised and kept["damage"] > hit["damage"] else None


def leave_blows(play: Play, draft: Draft, roll: Roll) -> None:
    called = roll.input.get("called_shot")
    for index, (path, hit) in hits_in(roll.result).items():
        target = roll.detail["targets"][index]
        # The entry that applies a blind roll has no result of its own for the path to point into.
        blow = {"hit": roll.detail.get("hit", index), "damage": hit["damage"], "path": path if draft.steps else None}
        if bought := bought_damage(roll.detail, index, hit):
            blow |= {"damage": bought, "path": None}
        alive = target and not play.character(target).state.get("dead")
        if alive and called != "item" and blow["damage"] >= hit.get("toughness", float("inf")):
            play.ask("swade.blow", play.character(target), data=blow | {"toughness": hit["toughness"]})
    if called == "hand" and roll.result["outcome"] == "success":
        play.ask("swade.disarm", roll.character, for_gm=True)


@prompt("swade.disarm", _("%(name)s hit a hand, which may disarm"), unannounced=True)
def disarm_offers(asked: Asked) -> list[Offer]:
    return []


def standing_damage(chain: Chain, index: int) -> tuple[Entry, str]:
    """The entry that holds a hit's best damage so far, and where in its result."""
    roll = chain.standing
    path, hit = hits_in(roll.result)[index]
    better = [entry for entry in chain.entries if entry.detail.get("hit") == index and entry.result["kept"] == "new"]
    if better and (better[-1].id > roll.id or bought_damage(roll.detail, index, hit)):
        return better[-1], "damage"
    return roll, path
