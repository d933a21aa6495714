"""Savage Worlds rolls, as cards."""

from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.swade import names
from games.lazy_text import LazyText
from games.models import Entry
from rolls.cards.parts import Card, Face, Line, Tone, faces_of, joined, name_in, named_modifiers, signed
from rolls.swade.words import CALLED_SHOTS, CONDITIONS, MODIFIERS, OUTCOMES
from rules.swade import attack
from rules.swade.cards import is_joker
from rules.swade.trait import STANDARD_TARGET

Result = Mapping[str, Any]


def trait_name(entry: Entry) -> LazyText:
    trait = entry.detail.get("trait", "")
    return names.TRAITS.get(trait) or entry.words.get("labels", {}).get(trait, "")


def _dice(result: Result) -> list[list[Face]]:
    return [faces_of(die, _("wild") if die["wild"] else "", counted=die["kept"]) for die in result["dice"]]


def _tags(entry: Entry) -> list[str]:
    conditions = [str(CONDITIONS[condition]) for condition in entry.detail.get("conditions", [])]
    return named_modifiers(entry, entry.result, MODIFIERS) + conditions


def _verdict(result: Result) -> tuple[str, Tone]:
    if result["outcome"] != "success":
        return str(OUTCOMES[result["outcome"]]), "dire" if result["outcome"] == "critical_failure" else "bad"
    if raises := result["raises"]:
        return ngettext("Success with %d raise", "Success with %d raises", raises) % raises, "great"
    return _("Success"), "good"


def _mishap(result: Result) -> list[LazyText]:
    return (
        [_("It fails whatever the total, and the GM adds a mishap.")] if result["outcome"] == "critical_failure" else []
    )


def trait_card(entry: Entry) -> Card:
    result = entry.result
    note = _("against %(target)d") % {"target": entry.input.get("target", STANDARD_TARGET)}
    verdict, tone = _verdict(result)
    line = Line("", _dice(result), _tags(entry), result["total"], note)
    return Card(subtitle=trait_name(entry), lines=[line], verdict=verdict, tone=tone, remarks=_mishap(result))


def trait_card_with(consequence: Callable[[Entry], LazyText]) -> Callable[[Entry], Card]:
    """A trait roll made for a purpose, whose verdict says what came of it."""

    def draw(entry: Entry) -> Card:
        card = trait_card(entry)
        card.remarks = []
        if entry.result.get("kept") != "previous":
            card.verdict = f"{card.verdict}: {consequence(entry)}"
            if faces := entry.result.get("injury_dice"):
                card.lines.append(Line(_("Injury"), [[Face(face, "d6")] for face in faces]))
        return card

    return draw


def harm(hit: Result) -> str:
    """What the damage would do to someone who is not yet shaken."""
    if "toughness" not in hit:
        return _("%(damage)d damage") % hit
    if wounds := hit["wounds"]:
        return ngettext("Shaken and %d wound", "Shaken and %d wounds", wounds) % wounds
    return _("Shaken") if hit["shaken"] else _("No effect")


def _bonuses(entry: Entry) -> dict[str, int]:
    """What the table added to the weapon's own damage."""
    called = entry.input.get("called_shot")
    bonus, vitals = entry.input.get("bonus", 0), attack.CALLED_SHOTS[called].damage if called else 0
    # The rules always add the +4, so against the unliving the bonus takes it back.
    return {"joker": bonus + vitals} if entry.detail.get("unliving") else {"joker": bonus, "called_shot": vitals}


def damage_line(hit: Result, label: LazyText, bonuses: Mapping[str, int]) -> Line:
    dice = [faces_of(die, _("raise") if die["raise"] else "") for die in hit["damage_dice"]]
    flat = hit["damage_bonus"] - sum(bonuses.values())
    tags = [signed(flat)] if flat else []
    tags += [f"{signed(value)} {MODIFIERS[source]}" for source, value in bonuses.items() if value]
    note = _("against Toughness %(toughness)d") % hit if "toughness" in hit else ""
    return Line(label, dice, tags, hit["damage"], note)


def _tone(hits: list[Result]) -> Tone:
    if any(hit.get("wounds") for hit in hits):
        return "great"
    return "good" if any(hit.get("shaken", True) for hit in hits) else "plain"


def _shot_note(entry: Entry, shot: Result) -> str:
    against = _("against Parry %(difficulty)d") if entry.detail.get("melee") else _("against %(difficulty)d")
    outcome = _("hit with a raise") if shot["raise"] else _("hit") if shot["hit"] else _("miss")
    return f"{against % shot}: {outcome}"


def attack_card(entry: Entry) -> Card:
    result, shots = entry.result, entry.result["shots"]
    targets = [name_in(entry, id) if id else "" for id in entry.detail.get("targets", [None] * len(shots))]
    spread = len(set(targets)) > 1
    lines = [Line(_("Attack"), _dice(result), _tags(entry))]
    for number, (shot, target) in enumerate(zip(shots, targets, strict=True), 1):
        if len(shots) > 1:
            lines.append(Line(_("Shot %(number)d") % {"number": number}, tags=[target] if spread and target else []))
        lines[-1].total, lines[-1].note = shot["total"], _shot_note(entry, shot)
        if "damage" in shot:
            lines.append(damage_line(shot, _("Damage"), _bonuses(entry)))
    hits = [shot for shot in shots if shot["hit"]]
    called = entry.input.get("called_shot")
    weapon = entry.words.get("labels", {}).get(entry.detail.get("weapon"))
    subtitle = joined(
        weapon if weapon and weapon != entry.reason else trait_name(entry),
        _("against %(name)s") % {"name": ", ".join(dict.fromkeys(filter(None, targets)))} if any(targets) else None,
        called and CALLED_SHOTS[called],
        entry.input.get("ap") and f"{_('AP')} {entry.input['ap']}",
    )
    card = Card(subtitle=subtitle, lines=lines, remarks=_mishap(result))
    if hits:
        card.verdict = " · ".join(harm(hit) if "damage" in hit else _("Hit") for hit in hits)
        card.tone = _tone(hits)
        if called == "hand":
            card.remarks.append(_("A hit on the hand may disarm: the GM decides."))
    elif result["outcome"] == "critical_failure":
        card.verdict, card.tone = OUTCOMES["critical_failure"], "dire"
    else:
        card.verdict, card.tone = OUTCOMES["miss"], "bad"
    card.remarks += _bought(entry)
    return card


def _bought(entry: Entry) -> list[LazyText]:
    remark = _("The rerolled damage of %(damage)d still counts where it is higher.")
    return [remark % kept for kept in entry.detail.get("rerolled", {}).values()]


def damage_card(entry: Entry) -> Card:
    result, (target,) = entry.result, entry.detail["targets"]
    subtitle = joined(_("Damage"), target and _("against %(name)s") % {"name": name_in(entry, target)})
    tone = "plain" if result.get("kept") == "previous" else _tone([result])
    return Card(subtitle=subtitle, lines=[damage_line(result, "", {})], verdict=harm(result), tone=tone)


def blast_card(entry: Entry) -> Card:
    victims, caught = entry.result["victims"], [name_in(entry, id) for id in entry.detail["targets"]]
    lines = [damage_line(hit, name, _bonuses(entry)) for name, hit in zip(caught, victims, strict=True)]
    verdict = f"{caught[0]}: {harm(victims[0])}"
    if len(victims) > 1:
        for line, hit in zip(lines, victims, strict=True):
            line.note = f"{line.note}: {harm(hit)}"
        verdict = _("It hurts %(hurt)d of %(all)d") % {
            "hurt": sum(hit["shaken"] for hit in victims),
            "all": len(victims),
        }
    return Card(lines=lines, verdict=verdict, tone=_tone(victims), remarks=_bought(entry))


def wound_card(entry: Entry) -> Card:
    blow, result = entry.input, entry.result
    taken = max(0, result["caused"] - blow["soaked"])
    if result["incapacitated"]:
        verdict = _("Incapacitated")
    elif result["caused"] and not taken:
        verdict = _("Unharmed")
    else:
        verdict = harm({"toughness": blow["toughness"], "wounds": taken, "shaken": result["shaken"]})
    subtitle = _("%(damage)d damage against Toughness %(toughness)d") % blow
    return Card(
        subtitle=subtitle,
        verdict=verdict,
        tone="dire" if result["incapacitated"] else "bad" if result["shaken"] else "good",
    )


SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def playing_card(card: str) -> Face:
    if is_joker(card):
        return Face("★", _("joker"), "card red" if card == "joker_red" else "card")
    suit = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}[card[-1]]
    return Face(card[:-1] + SUITS[card[-1]], "", "card red" if card[-1] in "DH" else "card", suit)


def deal_card(entry: Entry) -> Card:
    result = entry.result
    lines = [
        Line(
            dice=[[playing_card(result["cards"][holder])]],
            note=", ".join(name_in(entry, id) for id in entry.detail["hands"][holder]),
        )
        for holder in result["order"]
    ]
    remarks: list[LazyText] = [_("The deck was shuffled first.")] if result["reshuffled"] else []
    if any(map(is_joker, result["cards"].values())):
        remarks.append(_("A joker gives +2 to trait and damage rolls this round."))
    return Card(_("Round %d") % entry.detail["round"], _("Action cards"), lines, remarks=remarks)
