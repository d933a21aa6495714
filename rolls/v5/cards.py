"""Vampire rolls, as cards."""

from collections.abc import Sequence
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.v5 import names
from games.lazy_text import LazyText
from games.models import Entry
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, Face, Line, all_modifiers, joined, modifier_tags, name_in, with_modifier
from rolls.v5 import details, words
from rules.base import itemize
from rules.v5 import actions
from rules.v5.outcomes import LOWEST_SUCCESS, SIDES
from rules.v5.shapes import Faces, RouseResult, SideKey
from rules.v5.tables import ATTACKING

# Each side of an opposed roll, with the other.
BOTH_WAYS: tuple[tuple[SideKey, SideKey], ...] = (("a", "b"), ("b", "a"))


def successes(count: int) -> str:
    return ngettext("%d success", "%d successes", count) % count


def successes_of(side: Entry) -> int:
    if details.Unrolled.is_kind_of(side):
        return details.Unrolled.of(side).fixed
    return side.result_of(actions.POOL)["successes"]


def _face(value: int, label: str = "", *, hunger: bool = False, pairs: bool = True) -> list[Face]:
    if value < LOWEST_SUCCESS:
        style, spoken = "off", _("failure")
    else:
        style, spoken = "ace" if value == SIDES and pairs else "", _("success")
    if hunger:
        return [Face(value, _("hunger"), f"{style} hunger", spoken)]
    shape = "d10 special" if label else "d10"
    return [Face(value, label, f"{shape} {style}", spoken)]


def hand(faces: Faces, rerolled: Sequence[int] = ()) -> list[list[Face]]:
    regular = [
        _face(value, _("new") if index in rerolled else "") for index, value in enumerate(faces.get("regular", []))
    ]
    return regular + [_face(value, hunger=True) for value in faces.get("hunger_dice", [])]


def pool_name(entry: Entry) -> str:
    pool = details.Rolled.of(entry).pool
    return pool.written(entry.words["labels"]) if pool.traits else ""


def _modifier_names(entry: Entry) -> dict[str, LazyText]:
    return {**words.MODIFIERS, **entry.words["labels"]}


def pool_line(entry: Entry) -> Line:
    result = entry.result_of(actions.POOL)
    tags = modifier_tags(all_modifiers(entry.detail.modifiers, result.get("modifiers", [])), _modifier_names(entry))
    if "regular" not in result:
        tags = [_("Dice: %(dice)d") % result, *tags, str(words.MODES[entry.input_of(actions.POOL)["mode"]])]
    if details.Challenge.is_kind_of(entry):
        tags += _split_tags(entry)
    if details.Rolled.of(entry).willpower:
        tags.append(_("Willpower spent"))
    rerolled = entry.input_of(actions.REROLL)["positions"] if entry.ran(actions.REROLL) else []
    return Line("", hand(result, rerolled), tags, successes(result["successes"]))


def _split_tags(entry: Entry) -> list[str]:
    challenge = details.Challenge.of(entry)
    if not challenge.split_from:
        return []
    added = itemize({each.source: each.value for each in challenge.before_split})
    return [
        _("split from %(dice)d dice") % {"dice": challenge.split_from},
        *modifier_tags(added, _modifier_names(entry)),
    ]


def _outcome(roll: Entry) -> str:
    """Taking half or an automatic win has no outcome of its own."""
    result, difficulty = roll.result_of(actions.POOL), roll.input_of(actions.POOL).get("difficulty")
    if "outcome" in result:
        return result["outcome"]
    if not difficulty:
        return "open"
    return "success" if result["successes"] >= difficulty else "failure"


@draws(details.Effort)
def bare_pool_card(entry: Entry) -> Card:
    count, difficulty = successes_of(entry), entry.input_of(actions.POOL).get("difficulty")
    line, outcome = pool_line(entry), _outcome(entry)
    subtitle = joined(pool_name(entry), difficulty and _("difficulty %(difficulty)d") % {"difficulty": difficulty})
    card = Card(subtitle=subtitle, lines=[line], verdict=words.OUTCOMES[outcome].label, gist=pool_name(entry))
    # A messy critical counts as a win in the odds, but on the table it means trouble.
    card.tone = "dire" if outcome == "messy_critical" else words.OUTCOMES[outcome].tone
    if difficulty and count == difficulty:
        line.note = _("no margin")
    elif difficulty:
        line.note = _("margin %(margin)s") % {"margin": str(count - difficulty).replace("-", "−")}
    if outcome == "open":
        card.verdict, line.total = successes(count), None
    return card


@draws(details.PoolRoll)
def pool_card(entry: Entry) -> Card:
    card, result = bare_pool_card(entry), entry.result_of(actions.POOL)
    if could_be := result.get("could_be"):
        remark = _("%(won)s at difficulty %(successes)d or less. Above that: %(lost)s.")
        won, lost = words.OUTCOMES[could_be["won"]].label, words.OUTCOMES[could_be["lost"]].label
        card.remarks.append(remark % {"won": won, "lost": lost, "successes": result["successes"]})
    if result.get("can_bargain"):
        if result["margin"] == -1:
            card.verdict = _("%(outcome)s, by one: the GM may grant it at a cost") % {"outcome": card.verdict}
        else:
            card.remarks.append(_("The GM may grant it at a cost."))
    return card


def _declaration(entry: Entry) -> str:
    if not (side := details.Side.of(entry).side):
        return ""
    stance = str(words.STANCES[side.stance])
    means: LazyText = ""
    if side.move != "strike":
        means = words.MOVES[side.move]
    elif side.stance in ATTACKING:
        means = with_modifier(entry.words["labels"].get("weapon", ""), side.weapon).strip()
    return joined(stance != entry.reason and stance, means, side.aim and _("called shot −%(aim)d") % {"aim": side.aim})


def _against(entry: Entry) -> str:
    return _("against %(name)s") % {"name": name_in(entry, details.Side.of(entry).opponent)}


@draws(details.Challenge, details.Answer)
def side_card(entry: Entry) -> Card:
    declaration = _declaration(entry)
    subtitle = joined(declaration, pool_name(entry), _against(entry))
    return Card(subtitle=subtitle, lines=[pool_line(entry)], gist=declaration or entry.reason)


@draws(details.Unrolled)
def unrolled_card(entry: Entry) -> Card:
    return Card(subtitle=_against(entry), verdict=words.MODES[details.Unrolled.of(entry).mode])


def _side_line(entry: Entry, key: SideKey) -> Line:
    meeting = details.Meeting.of(entry)
    side, result = entry.input_of(actions.CONTEST)[key], entry.result_of(actions.CONTEST)[key]
    mode, tags = meeting.unrolled.get(key), []
    if "stance" in side and mode in (None, "half"):
        tags.append(str(words.STANCES[side["stance"]]))
    if mode:
        tags.append(str(words.MODES[mode]))
    if side.get("move", "strike") != "strike":
        tags.append(str(words.MOVES[side["move"]]))
    if entry.ran(actions.CLASH) and (score := entry.result_of(actions.CLASH)[key]["score"]) != result["successes"]:
        tags.append(_("counts as %(score)d") % {"score": score})
    is_notable = result.get("outcome") not in (None, "success", "failure")
    note = words.OUTCOMES[result["outcome"]].label if is_notable else ""
    return Line(name_in(entry, meeting.fighter(key)), hand(side), tags, successes(result["successes"]), note)


@draws(details.Contest)
def contest_card(entry: Entry) -> Card:
    result, contest = entry.result_of(actions.CONTEST), details.Contest.of(entry)
    lines = [_side_line(entry, "a"), _side_line(entry, "b")]
    if result["winner"] == "none":
        return Card(lines=lines, verdict=_("Neither succeeds"), tone="bad")
    facts = {"name": name_in(entry, contest.fighter(result["winner"])), "margin": result["margin"]}
    verdict = _("%(name)s wins, by %(margin)d") if result["margin"] else _("%(name)s wins the tie")
    card = Card(lines=lines, verdict=verdict % facts, tone="good")
    if contest.purpose == "surprise" and result["winner"] == "a":
        card.remarks.append(_("Surprise: the first attack meets only 1 success."))
    if contest.purpose == "conflict":
        card.remarks.append(_("This one roll settles the whole conflict."))
    if contest.purpose == "social" and result["margin"]:
        card.remarks.append(_("Damage to Willpower: %(damage)d.") % {"damage": result["margin"] + contest.onlookers})
    return card


@draws(details.Clash)
def clash_card(entry: Entry) -> Card:
    clash, blows = details.Clash.of(entry), []
    for key, other in BOTH_WAYS:
        blow = entry.result_of(actions.CLASH)[key]
        facts = {
            "name": name_in(entry, clash.fighter(key)),
            "foe": name_in(entry, clash.fighter(other)),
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
    lines = [_side_line(entry, "a"), _side_line(entry, "b")]
    return Card(lines=lines, verdict=" · ".join(blows) or _("Nobody is hurt"), tone="good" if blows else "plain")


def check_card(entry: Entry, verdict: LazyText, subtitle: LazyText = "") -> Card:
    result = entry.result_of(actions.FRENZY)
    pairs = entry.ran(actions.FRENZY) and entry.input_of(actions.FRENZY)["frenzy_pairs"]
    line = Line("", [_face(value, pairs=pairs) for value in result["faces"]], total=successes(result["successes"]))
    return Card(subtitle=subtitle, lines=[line], verdict=verdict, tone="good" if result["passed"] else "dire")


def rouses_card(entry: Entry) -> Card:
    """Of an entry whose every step is a rouse check."""
    results = [cast(RouseResult, step["result"]) for step in entry.steps]
    line = Line("", [_face(value, pairs=False) for result in results for value in result["faces"]])
    if all(result["passed"] for result in results):
        return Card(lines=[line], verdict=_("Hunger holds"), tone="good")
    if any(result["frenzy_test"] for result in results):
        return Card(lines=[line], verdict=_("Hunger can rise no further: a frenzy check is due"), tone="dire")
    return Card(lines=[line], verdict=_("Hunger rises to %(hunger)d") % results[-1], tone="dire")


@draws(details.Damage)
def damage_card(entry: Entry) -> Card:
    hurt, status = entry.input_of(actions.DAMAGE), entry.result_of(actions.DAMAGE)["status"]
    detail = details.Damage.of(entry)
    armor = names.ARMORS[hurt["armor"]] if hurt["armor"] != "none" and not hurt["vampire"] else ""
    subtitle = joined(_("%(damage)d damage") % {"damage": hurt["amount"]}, names.DAMAGE_TYPES[hurt["type"]], armor)
    if detail.track == "willpower":
        subtitle = joined(subtitle, names.SHEET["willpower"])
    card = Card(subtitle=subtitle, gist=subtitle, tone="bad")
    if detail.halved:
        card.remarks.append(_("Superficial damage is halved, rounding up."))
    if detail.track == "health":
        card.verdict = words.STATUSES[status]
        card.tone = "bad" if status in ("fine", "impaired") else "dire"
    return card
