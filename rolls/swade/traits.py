"""Trait rolls: the forum's dialog, and the rolls whose trait a rule names."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.swade import names
from characters.swade.profile import Profile
from games.lazy_text import LazyText
from games.ledger.draft import Draft
from rolls.catalogue.offers import Offer
from rolls.catalogue.prompts import Request
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.swade import commands, details, prompts
from rolls.swade.dice import cautions_for_a_roll, trait_dice
from rules.base import Call
from rules.swade import actions
from rules.swade.shapes import TraitInput, TraitResult
from rules.text import fold

ANY_TRAIT = "any"
TraitPlan = Plan[details.Rolled, TraitResult]


def known_trait(profile: Profile, key: str) -> str:
    return key if key in names.TRAITS or any(key == each.id for each in profile.sheet.custom_skills) else ""


def may_roll_as_a_group(table: Table, profile: Profile) -> bool:
    return profile.has_sheet and not profile.sheet.wild_card and not table.fight


def requested_trait(intent: Intent) -> tuple[str, dict[str, str]]:
    """Its key on the roller's sheet, and its typed name if it has one. No key if the roller is to choose."""
    assert intent.prompt and intent.prompt.opened_by
    key = intent.terms(prompts.TraitRequest).trait
    if key == ANY_TRAIT:
        return "", {}
    if key in names.TRAITS:
        return key, {}
    # Each sheet has its own id for a skill, and whoever lacks it is unskilled.
    name = intent.prompt.opened_by.words["labels"].get(key, "…")
    own = next((each.id for each in Profile(intent.actor).sheet.custom_skills if fold(each.name) == fold(name)), key)
    return own, {own: name}


def plan_trait(table: Table, intent: Intent, command: commands.Trait) -> TraitPlan:
    actor, profile = intent.actor, Profile(intent.actor)
    asked_for = ""
    labels: dict[str, str] = {}
    if intent.is_answering(Request):
        terms = intent.terms(prompts.TraitRequest)
        asked_for, labels = requested_trait(intent)
        command = command.model_copy(update={"modifier": terms.modifier, "target": terms.target, "group": False})
    trait = asked_for or known_trait(profile, command.trait)
    dice = trait_dice(table, actor, trait, command, imposed=bool(asked_for), kinds=["actions"])
    if command.group and may_roll_as_a_group(table, profile):
        dice.wild = True
    call = actions.TRAIT({**dice.input(), "target": command.target})
    reason, visibility = intent.heading(command.reason, command.visibility)
    return Plan(
        call=call,
        foreseen=call,
        detail=dice.describe(details.Trait(), cautions_for_a_roll(table, actor)),
        reason=reason,
        visibility=visibility,
        labels=labels | dice.labels(),
        hints=dice.hints(),
    )


@plays(commands.Trait)
def roll_trait(play: Play, command: commands.Trait) -> None:
    draft = play.roll(plan_trait(play, play.intent, command))
    play.record(draft)


class Purpose(NamedTuple):
    trait: str
    action: Callable[[TraitInput], Call[TraitResult]]
    detail: type[details.Rolled]
    # What else a bonus may know it as.
    kinds: tuple[str, ...] = ()


EVADING = -2
PURPOSES: dict[type[commands.DiceRoll], Purpose] = {
    commands.Soak: Purpose("vigor", actions.SOAK, details.Soak, ("soak",)),
    commands.Unshake: Purpose("spirit", actions.UNSHAKE, details.Unshake, ("recover",)),
    commands.Rally: Purpose("vigor", actions.TRAIT, details.Rally, ("recover",)),
    commands.Incapacitation: Purpose("vigor", actions.INCAPACITATION, details.Incapacitation),
    commands.Bleed: Purpose("vigor", actions.BLEED, details.Bleed),
    commands.Evade: Purpose("agility", actions.TRAIT, details.Evade),
    commands.HotPotato: Purpose("athletics", actions.HOT_POTATO, details.HotPotato),
}


def plan_purpose(table: Table, intent: Intent, command: commands.DiceRoll) -> TraitPlan:
    """A roll whose trait the rule names. With a sheet it needs no answers, so it is one tap."""
    purpose = PURPOSES[type(command)]
    dice = trait_dice(table, intent.actor, purpose.trait, command, imposed=True, kinds=purpose.kinds)
    if isinstance(command, commands.Evade):
        dice.add("evade", EVADING)
    input: TraitInput = {**dice.input()}
    hints = dice.hints()
    if isinstance(command, commands.HotPotato):
        combatant = table.combatant(intent.actor)
        input["on_hold"] = bool(combatant and combatant.on_hold)
        hints.append(str(_("−4, or −2 on hold")))
    call = purpose.action(input)
    return Plan(call=call, foreseen=call, detail=dice.describe(purpose.detail()), labels=dice.labels(), hints=hints)


def depends_on(draft: Draft, character: Character, *fields: str) -> None:
    """Once a later entry changes one of these, it is too late to repeat the roll, even if it changed nothing."""
    draft.keep_names(character.speaker)
    draft.detail.reads = {str(character.pk): list(fields)}


def one_tap(
    command: type[commands.DiceRoll], character: Character, label: LazyText = "", *, primary: bool = True
) -> Offer:
    return Offer(command, label, primary=primary, one_tap=Profile(character).has_traits)


def with_modifier(command: type[commands.DiceRoll], character: Character) -> list[Offer]:
    """The second button is for what the sheet does not add by itself."""
    offers = [one_tap(command, character)]
    if Profile(character).has_traits:
        trait = names.TRAITS[PURPOSES[command].trait]
        offers.append(Offer(command, _("%(trait)s with a modifier…") % {"trait": trait}))
    return offers
