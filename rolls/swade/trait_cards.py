"""Savage Worlds trait rolls, as cards."""

from collections.abc import Callable

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from characters.swade import names
from games.lazy_text import LazyText
from games.models import Entry
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, Face, Line, Tone, all_modifiers, faces_of, modifier_tags, name_in
from rolls.swade import details
from rolls.swade.words import CONDITIONS, MODIFIERS, OUTCOMES
from rules.swade import actions
from rules.swade.shapes import ThrowResult, TraitResult
from rules.swade.trait import STANDARD_TARGET

BLEEDING = {"dead": _("death"), "bleeding": _("holds on, still bleeding"), "stable": _("stable")}
FUSES = {
    "timed": _("it can be neither evaded nor thrown back"),
    "normal": _("it can be evaded or thrown back"),
    "in_hand": _("it goes off in the hand"),
}


def trait_name(entry: Entry) -> LazyText:
    trait = entry.detail.trait
    return names.TRAITS.get(trait) or entry.words["labels"].get(trait, "")


def thrown_line(entry: Entry, label: LazyText = "") -> Line:
    """The trait dice and the wild die, with every modifier and whatever was irregular."""
    result, detail = entry.result_of(actions.TRAIT), details.Rolled.of(entry)
    dice = [faces_of(die, _("wild") if die["wild"] else "", counted=die["kept"]) for die in result["dice"]]
    tags = modifier_tags(all_modifiers(detail.modifiers, result["modifiers"]), MODIFIERS | entry.words["labels"])
    return Line(label, dice, tags + [str(CONDITIONS[condition]) for condition in detail.conditions])


def mishap(result: ThrowResult) -> list[LazyText]:
    if result["outcome"] != "critical_failure":
        return []
    return [_("It fails whatever the total, and the GM adds a mishap.")]


def _verdict(result: TraitResult) -> tuple[LazyText, Tone]:
    if raises := result["raises"]:
        return ngettext("Success with %d raise", "Success with %d raises", raises) % raises, "great"
    outcome = OUTCOMES[result["outcome"]]
    return outcome.label, outcome.tone


@draws(details.Trait, details.Effort)
def trait_card(entry: Entry) -> Card:
    result, line = entry.result_of(actions.TRAIT), thrown_line(entry)
    line.total = result["total"]
    line.note = _("against %(target)d") % {"target": entry.input_of(actions.TRAIT).get("target", STANDARD_TARGET)}
    verdict, tone = _verdict(result)
    name = trait_name(entry)
    return Card(subtitle=name, gist=name, lines=[line], verdict=verdict, tone=tone, remarks=mishap(result))


def with_consequence(entry: Entry, consequence: Callable[[], LazyText]) -> Card:
    """A roll made for a purpose says what came of it. Nothing did, if it is a reroll that did no better."""
    card = trait_card(entry)
    card.remarks, card.gist = [], ""
    if entry.result_of(actions.TRAIT).get("kept") != "previous":
        card.upshot = consequence()
        card.verdict = f"{card.verdict}: {card.upshot}"
    return card


@draws(details.Unshake)
def unshake_card(entry: Entry) -> Card:
    result = entry.result_of(actions.UNSHAKE)
    card = with_consequence(entry, lambda: _("no longer shaken") if result["recovered"] else _("still shaken"))
    card.gist = trait_name(entry)
    return card


@draws(details.Rally)
def rally_card(entry: Entry) -> Card:
    return with_consequence(entry, lambda: _("no longer stunned") if entry.outcome == "success" else _("still stunned"))


@draws(details.Soak)
def soak_card(entry: Entry) -> Card:
    def wounds() -> LazyText:
        soaked = entry.result_of(actions.SOAK)["soaked"]
        return ngettext("soaks %d wound", "soaks %d wounds", soaked) % soaked if soaked else _("nothing is soaked")

    return with_consequence(entry, wounds)


@draws(details.Incapacitation)
def incapacitation_card(entry: Entry) -> Card:
    result = entry.result_of(actions.INCAPACITATION)

    def fate() -> LazyText:
        if not result["injury"]:
            return _("death")
        injury = f"{names.INJURIES[result['injury']]} ({names.DURATIONS[result['fate']]})"
        return _("%(injury)s, and bleeding out") % {"injury": injury} if result["bleeding"] else injury

    card = with_consequence(entry, fate)
    if faces := result.get("injury_dice"):
        card.lines.append(Line(_("Injury"), [[Face(face, "d6", "d6")] for face in faces]))
    return card


@draws(details.Bleed)
def bleed_card(entry: Entry) -> Card:
    return with_consequence(entry, lambda: BLEEDING[entry.result_of(actions.BLEED)["fate"]])


@draws(details.FirstAid)
def first_aid_card(entry: Entry) -> Card:
    def patient() -> str:
        is_stable = entry.result_of(actions.STABILIZE)["stable"]
        verdict = _("%(name)s is stable") if is_stable else _("%(name)s is still bleeding")
        return verdict % {"name": name_in(entry, details.FirstAid.of(entry).patient)}

    return with_consequence(entry, patient)


@draws(details.Countdown)
def countdown_card(entry: Entry) -> Card:
    return with_consequence(entry, lambda: FUSES[entry.result_of(actions.COUNTDOWN)["fuse"]])


@draws(details.Evade)
def evade_card(entry: Entry) -> Card:
    escaped = entry.outcome == "success"
    return with_consequence(entry, lambda: _("out of the blast") if escaped else _("still in the blast"))


@draws(details.HotPotato)
def hot_potato_card(entry: Entry) -> Card:
    result = entry.result_of(actions.HOT_POTATO)
    return with_consequence(entry, lambda: _("it is thrown back") if result["returned"] else FUSES["in_hand"])
