"""Savage Worlds attacks, damage and deals, as cards. `trait_cards` has the plain rolls."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext, pgettext

from games.lazy_text import LazyText
from games.models import Entry
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, Face, Line, Tone, faces_of, joined, name_in, signed
from rolls.swade import details
from rolls.swade.trait_cards import mishap, thrown_line, trait_name
from rolls.swade.words import CALLED_SHOTS, MODIFIERS, OUTCOMES
from rules.swade import actions, attack
from rules.swade.cards import is_joker
from rules.swade.shapes import Hit, Shot

SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


@draws(details.Attack, details.Throw)
def attack_card(entry: Entry) -> Card:
    result, detail = entry.result_of(actions.ATTACK), details.Aimed.of(entry)
    shots = result["shots"]
    targets = [name_in(entry, id) if id else "" for id in detail.targets or [None] * len(shots)]
    lines = [thrown_line(entry, _("Attack"))]
    which = _("Blow %(number)d") if detail.melee else _("Shot %(number)d")
    for number, (shot, target) in enumerate(zip(shots, targets, strict=True), 1):
        if len(shots) > 1:
            names_its_target = bool(target) and len(set(targets)) > 1
            lines.append(Line(which % {"number": number}, tags=[target] if names_its_target else []))
        lines[-1].total = shot["total"]
        lines[-1].note = _shot_note(shot, melee=detail.melee)
        if "damage" in shot:
            lines.append(damage_line(shot, _("Damage"), _bonuses(entry, detail)))
    card = Card(subtitle=_attack_subtitle(entry, detail, targets), lines=lines, remarks=mishap(result))
    if hits := [shot for shot in shots if shot["hit"]]:
        card.verdict = " · ".join(harm_dealt(hit) if "damage" in hit else _("Hit") for hit in hits)
        card.tone = _tone(hits)
        if entry.input_of(actions.ATTACK).get("called_shot") == "hand":
            card.remarks.append(_("A hit on the hand may disarm: the GM decides."))
    elif result["outcome"] == "critical_failure":
        card.verdict, card.tone = OUTCOMES["critical_failure"].label, "dire"
    else:
        card.verdict, card.tone = OUTCOMES["miss"].label, "bad"
    card.remarks += _bought(detail)
    return card


def _attack_subtitle(entry: Entry, detail: details.Aimed, targets: list[str]) -> str:
    input, weapon = entry.input_of(actions.ATTACK), entry.words["labels"].get(detail.weapon)
    parts = [weapon if weapon and weapon != entry.reason else trait_name(entry)]
    if any(targets):
        parts.append(_("against %(name)s") % {"name": ", ".join(dict.fromkeys(filter(None, targets)))})
    if "called_shot" in input:
        parts.append(CALLED_SHOTS[input["called_shot"]])
    if input.get("ap"):
        parts.append(f"{_('AP')} {input['ap']}")
    return joined(*parts)


def _shot_note(shot: Shot, *, melee: bool) -> str:
    against = _("against Parry %(difficulty)d") if melee else _("against %(difficulty)d")
    if shot["raise"]:
        outcome = _("hit with a raise")
    elif shot["hit"]:
        outcome = _("hit")
    else:
        outcome = _("miss")
    return f"{against % shot}: {outcome}"


def harm(hit: Hit) -> str:
    """What the damage would do to someone who is not yet shaken."""
    if "toughness" not in hit:
        return _("%(damage)d damage") % hit
    return harm_done(shaken=hit["shaken"], wounds=hit["wounds"])


def harm_dealt(hit: Hit) -> str:
    """The same, told of the attack and not of its victim."""
    if wounds := hit.get("wounds"):
        return npgettext("what an attack does", "Shaken and %d wound", "Shaken and %d wounds", wounds) % wounds
    return pgettext("what an attack does", "Shaken") if hit.get("shaken") else harm(hit)


def harm_done(*, shaken: bool, wounds: int) -> str:
    if wounds:
        return ngettext("Shaken and %d wound", "Shaken and %d wounds", wounds) % wounds
    return _("Shaken") if shaken else _("No effect")


def _bonuses(entry: Entry, detail: details.Harmful) -> list[tuple[LazyText, int]]:
    """What the table added to the weapon's own damage."""
    input = entry.input_of(actions.ATTACK)
    bonus = input.get("bonus", 0) - sum(detail.damage_bonuses.values())
    vitals = attack.CALLED_SHOTS[input["called_shot"]].damage if "called_shot" in input else 0
    if detail.unliving:
        # The rules always add the +4, so against the unliving the bonus takes it back.
        bonus, vitals = bonus + vitals, 0
    bonuses = {"joker": bonus, "called_shot": vitals, **detail.damage_bonuses}
    names = MODIFIERS | entry.words["labels"]
    return [(names.get(source, "…"), value) for source, value in bonuses.items() if value]


def damage_line(hit: Hit, label: LazyText, bonuses: Sequence[tuple[LazyText, int]]) -> Line:
    dice = [faces_of(die, _("raise") if die["raise"] else "") for die in hit["damage_dice"]]
    flat = hit["damage_bonus"] - sum(value for _name, value in bonuses)
    tags = [signed(flat)] if flat else []
    tags += [f"{signed(value)} {name}" for name, value in bonuses]
    note = _("against Toughness %(toughness)d") % hit if "toughness" in hit else ""
    return Line(label, dice, tags, hit["damage"], note)


def _tone(hits: Sequence[Hit]) -> Tone:
    if any(hit.get("wounds") for hit in hits):
        return "great"
    return "good" if any(hit.get("shaken", True) for hit in hits) else "plain"


def _bought(detail: details.Harmful) -> list[LazyText]:
    remark = _("The rerolled damage of %(damage)d still counts where it is higher.")
    return [remark % {"damage": bought.damage} for bought in detail.rerolled.values()]


@draws(details.Damage)
def damage_card(entry: Entry) -> Card:
    result, (target,) = entry.result_of(actions.DAMAGE), details.Damage.of(entry).targets
    subtitle = joined(_("Damage"), target and _("against %(name)s") % {"name": name_in(entry, target)})
    tone = "plain" if result.get("kept") == "previous" else _tone([result])
    return Card(subtitle=subtitle, lines=[damage_line(result, "", [])], verdict=harm_dealt(result), tone=tone)


@draws(details.Area)
def area_card(entry: Entry) -> Card:
    victims = [name_in(entry, id) for id in details.Area.of(entry).victims]
    if not victims:
        return Card(verdict=_("Nobody is in the area"))
    return Card(lines=[Line(_("In the area"), tags=victims)])


@draws(details.Blast)
def blast_card(entry: Entry) -> Card:
    victims, detail = entry.result_of(actions.BLAST)["victims"], details.Blast.of(entry)
    caught = [name_in(entry, id) for id in detail.targets]
    lines = [damage_line(hit, name, _bonuses(entry, detail)) for name, hit in zip(caught, victims, strict=True)]
    verdict = f"{caught[0]}: {harm(victims[0])}"
    if len(victims) > 1:
        for line, hit in zip(lines, victims, strict=True):
            line.note = f"{line.note}: {harm(hit)}"
        hurt = sum(hit["shaken"] for hit in victims)
        verdict = _("It hurts %(hurt)d of %(all)d") % {"hurt": hurt, "all": len(victims)}
    return Card(lines=lines, verdict=verdict, tone=_tone(victims), remarks=_bought(detail))


@draws(details.Wound)
def wound_card(entry: Entry) -> Card:
    blow, result = entry.input_of(actions.WOUND), entry.result_of(actions.WOUND)
    taken = max(0, result["caused"] - blow["soaked"])
    card = Card(subtitle=_("%(damage)d damage against Toughness %(toughness)d") % blow)
    card.tone = "bad" if result["shaken"] else "good"
    if result["incapacitated"]:
        card.verdict, card.tone = _("Incapacitated"), "dire"
    elif result["caused"] and not taken:
        card.verdict = _("Unharmed")
    else:
        card.verdict = harm_done(shaken=result["shaken"], wounds=taken)
    return card


def playing_card(card: str) -> Face:
    if is_joker(card):
        return Face("★", _("joker"), "card red" if card == "joker_red" else "card")
    value, suit = card[:-1], card[-1]
    spoken = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}[suit]
    return Face(value + SUITS[suit], "", "card red" if suit in "DH" else "card", spoken)


@draws(details.Deal)
def deal_card(entry: Entry) -> Card:
    result, detail = entry.result_of(actions.DEAL), details.Deal.of(entry)
    card = Card(_("Round %d") % detail.round, _("Action cards"))
    for holder in result["order"]:
        names = ", ".join(name_in(entry, id) for id in detail.hands[holder])
        card.lines.append(Line(dice=[[playing_card(result["cards"][holder])]], note=names))
    if result["reshuffled"]:
        card.remarks.append(_("The deck was shuffled first."))
    if any(map(is_joker, result["cards"].values())):
        card.remarks.append(_("A joker gives +2 to trait and damage rolls this round."))
    return card


@draws(details.EmptyRound)
def empty_round_card(entry: Entry) -> Card:
    return Card(_("Round %d") % details.EmptyRound.of(entry).round, _("Nobody draws a card"))
