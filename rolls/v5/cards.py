"""Vampire rolls, as cards."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.v5 import names
from characters.v5.pools import Pool
from games.lazy_text import LazyText
from games.models import Entry
from rolls.cards.parts import Card, Face, Line, joined, modifier_tags, name_in, named_modifiers
from rolls.v5 import words
from rules.v5.outcomes import LOWEST_SUCCESS, SIDES
from rules.v5.tables import ATTACKING

Result = Mapping[str, Any]


def successes(count: int) -> str:
    return ngettext("%d success", "%d successes", count) % count


def successes_of(side: Entry) -> int:
    """Someone surprised or helpless ran no action."""
    return side.detail["fixed"] if "fixed" in side.detail else side.result["successes"]


def _face(value: int, label: str = "", *, hunger: bool = False, pairs: bool = True) -> list[Face]:
    style = "ace" if value == SIDES and pairs else "off" if value < LOWEST_SUCCESS else ""
    spoken = _("failure") if value < LOWEST_SUCCESS else _("success")
    return [Face(value, _("hunger") if hunger else label, f"{style} hunger" if hunger else style, spoken)]


def hand(faces: Result, rerolled: Sequence[int] = ()) -> list[list[Face]]:
    regular = [
        _face(value, _("new") if index in rerolled else "") for index, value in enumerate(faces.get("regular", []))
    ]
    return regular + [_face(value, hunger=True) for value in faces.get("hunger_dice", [])]


def pool_name(entry: Entry) -> str:
    pool = entry.detail.get("pool", {})
    return Pool(tuple(pool["traits"]), pool["flat"]).written(entry.words.get("labels")) if pool.get("traits") else ""


def pool_line(entry: Entry) -> Line:
    result = entry.result
    tags = named_modifiers(entry, result, words.MODIFIERS)
    if "regular" not in result:
        tags = [_("Dice: %(dice)d") % result, *tags, str(words.MODES[entry.input["mode"]])]
    if whole := entry.detail.get("split_from"):
        tags.append(_("split from %(dice)d dice") % {"dice": whole})
        tags += modifier_tags(entry.detail["before_split"], words.MODIFIERS)
    if entry.detail.get("willpower"):
        tags.append(_("Willpower spent"))
    return Line("", hand(result, entry.input.get("positions", ())), tags, successes(result["successes"]))


def pool_card(entry: Entry) -> Card:
    result, difficulty, line = entry.result, entry.input.get("difficulty"), pool_line(entry)
    subtitle = joined(pool_name(entry), difficulty and _("difficulty %(difficulty)d") % {"difficulty": difficulty})
    card = Card(subtitle=subtitle, lines=[line])
    # Taking half or an automatic win has no outcome of its own.
    outcome = result.get("outcome") or (
        "open" if not difficulty else "success" if result["successes"] >= difficulty else "failure"
    )
    card.verdict, card.tone = words.OUTCOMES[outcome], words.TONES.get(outcome, "plain")
    if difficulty:
        line.note = _("margin %(margin)s") % {"margin": str(result["successes"] - difficulty).replace("-", "−")}
    if outcome == "open":
        card.verdict, line.total = successes(result["successes"]), None
    if "task" in entry.detail:
        return card
    if could_be := result.get("could_be"):
        remark = _("%(won)s at difficulty %(successes)d or less. Above that: %(lost)s.")
        outcomes = {key: words.OUTCOMES[value] for key, value in could_be.items()}
        card.remarks.append(remark % {**outcomes, "successes": result["successes"]})
    if result.get("can_bargain"):
        if result["margin"] == -1:
            card.verdict = _("%(outcome)s, by one: the GM may grant it at a cost") % {"outcome": card.verdict}
        else:
            card.remarks.append(_("The GM may grant it at a cost."))
    return card


def _declaration(entry: Entry) -> str:
    side = entry.detail.get("side", {})
    if not side:
        return ""
    attacks = side["stance"] in ATTACKING
    weapon, stance = entry.words.get("labels", {}).get("weapon", ""), str(words.STANCES[side["stance"]])
    return joined(
        stance != entry.reason and stance,
        words.MOVES[side["move"]] if side["move"] != "strike" else attacks and f"{weapon} +{side['weapon']}".strip(),
        side["aim"] and _("called shot −%(aim)d") % side,
    )


def _against(entry: Entry) -> str:
    return _("against %(name)s") % {"name": name_in(entry, entry.detail["opponent"])}


def side_card(entry: Entry) -> Card:
    return Card(subtitle=joined(_declaration(entry), pool_name(entry), _against(entry)), lines=[pool_line(entry)])


def unrolled_card(entry: Entry) -> Card:
    return Card(subtitle=_against(entry), verdict=words.MODES[entry.detail["mode"]])


def _side_lines(entry: Entry) -> list[Line]:
    lines = []
    for key in ("a", "b"):
        side, result = entry.input[key], entry.result[key]
        tags = [str(words.STANCES[side["stance"]])] if "stance" in side else []
        if mode := entry.detail["unrolled"].get(key):
            tags = [*(tags if mode == "half" else []), str(words.MODES[mode])]
        if side.get("move", "strike") != "strike":
            tags.append(str(words.MOVES[side["move"]]))
        if result.get("score", result["successes"]) != result["successes"]:
            tags.append(_("counts as %(score)d") % result)
        notable = result.get("outcome") not in (None, "success", "failure")
        note = words.OUTCOMES[result["outcome"]] if notable else ""
        lines.append(Line(name_in(entry, entry.detail[key]), hand(side), tags, successes(result["successes"]), note))
    return lines


def contest_card(entry: Entry) -> Card:
    result, purpose = entry.result, entry.detail["purpose"]
    if result["winner"] == "none":
        return Card(lines=_side_lines(entry), verdict=_("Neither succeeds"), tone="bad")
    facts = {"name": name_in(entry, entry.detail[result["winner"]]), "margin": result["margin"]}
    card = Card(lines=_side_lines(entry), verdict=_("%(name)s wins, by %(margin)d") % facts, tone="good")
    if purpose == "surprise" and result["winner"] == "a":
        card.remarks.append(_("Surprise: the first attack meets only 1 success."))
    if purpose == "conflict":
        card.remarks.append(_("This one roll settles the whole conflict."))
    return card


def clash_card(entry: Entry) -> Card:
    blows = []
    for key, other in (("a", "b"), ("b", "a")):
        blow = entry.result[key]
        facts = {
            "name": name_in(entry, entry.detail[key]),
            "foe": name_in(entry, entry.detail[other]),
            "damage": blow["deals"],
        }
        if blow["holds"]:
            blows.append(_("%(name)s holds %(foe)s") % facts)
        elif blow["stakes"]:
            blows.append(_("%(name)s stakes %(foe)s") % facts)
        elif blow["aggravated"]:
            blows.append(_("%(name)s bites %(foe)s: %(damage)d aggravated") % facts)
        elif blow["deals"]:
            blows.append(_("%(name)s hits %(foe)s: %(damage)d damage") % facts)
    return Card(
        lines=_side_lines(entry), verdict=" · ".join(blows) or _("Nobody is hurt"), tone="good" if blows else "plain"
    )


def check_card(entry: Entry, verdict: LazyText, subtitle: LazyText = "") -> Card:
    result, pairs = entry.result, entry.input.get("frenzy_pairs", False)
    line = Line("", [_face(value, pairs=pairs) for value in result["faces"]], total=successes(result["successes"]))
    return Card(subtitle=subtitle, lines=[line], verdict=verdict, tone="good" if result["passed"] else "dire")


def damage_card(entry: Entry) -> Card:
    hurt, status = entry.input, entry.result["status"]
    armor = names.ARMORS[hurt["armor"]] if hurt.get("armor", "none") != "none" and not hurt["vampire"] else ""
    subtitle = joined(_("%(damage)d damage") % {"damage": hurt["amount"]}, names.DAMAGE_TYPES[hurt["type"]], armor)
    card = Card(subtitle=subtitle, tone="bad")
    if entry.detail["halved"]:
        card.remarks.append(_("Superficial damage is halved, rounding up."))
    if entry.detail["track"] == "health":
        card.verdict, card.tone = words.STATUSES[status], "bad" if status in ("fine", "impaired") else "dire"
    return card
