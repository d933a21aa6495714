"""The dice that every Savage Worlds roll begins with: a trait's die, the wild die, and what the table adds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from django.utils.translation import gettext as _

from characters.models import Character
from characters.swade.profile import Profile
from rolls.cards.parts import modifier_tags
from rolls.engine import order, plans, turns
from rolls.engine.errors import BadCommand
from rolls.engine.plans import Caution
from rolls.engine.table import Table
from rolls.swade import commands, details
from rolls.swade.turns import ACTIONS
from rolls.swade.words import MODIFIERS
from rules.base import itemize
from rules.notation import Die, parse_die
from rules.swade.cards import is_joker
from rules.swade.shapes import RollerInput

JOKER_BONUS = 2
RolledT = TypeVar("RolledT", bound=details.Rolled)


@dataclass
class TraitDice:
    profile: Profile
    # The trait's key, or nothing for a die that was typed with no sheet behind it.
    trait: str
    die: Die
    wild: bool
    # By source. The rules see only their sum.
    modifiers: dict[str, int]
    # The fields in which the roller departed from the sheet.
    typed_over: list[str]

    def add(self, source: str, value: int) -> None:
        if value:
            self.modifiers[source] = value

    def input(self) -> RollerInput:
        modifier = sum(self.modifiers.values())
        return {"die": str(self.die), "wild": self.wild, "modifier": modifier, "wounds": self.profile.state.wounds}

    def describe(self, detail: RolledT, cautions: Iterable[Caution] = ()) -> RolledT:
        """Fill in what a card needs beyond the action's own input."""
        injured = ["injured"] if self.profile.injuries_to(self.trait) else []
        detail.trait = self.trait or str(self.die)
        detail.modifiers = dict(self.modifiers)
        detail.conditions = injured + [caution.condition for caution in cautions if caution.condition]
        detail.typed_over = self.typed_over
        return detail

    def labels(self) -> dict[str, str]:
        return {skill.id: skill.name for skill in self.profile.sheet.custom_skills if skill.id == self.trait}

    def hints(self, from_the_rule: Mapping[str, int] | None = None) -> list[str]:
        """All that is added but the typed modifier, which is in sight already."""
        added = {**self.modifiers, "modifier": 0, "wounds": -self.profile.state.wounds, **(from_the_rule or {})}
        return modifier_tags(itemize(added), MODIFIERS)


def sheet_die(profile: Profile, trait: str) -> Die | None:
    return profile.die(trait) if trait and profile.knows(trait) else None


def joker_bonus(table: Table, character: Character) -> int:
    combatant = table.combatant(character)
    return JOKER_BONUS if combatant and is_joker(combatant.card) else 0


def trait_dice(
    table: Table, actor: Character, trait: str, command: commands.DiceRoll, *, imposed: bool = False
) -> TraitDice:
    """Where the rule or the GM has `imposed` the trait, the sheet's dice are rolled whatever was typed."""
    profile = Profile(actor)
    listed = sheet_die(profile, trait)
    die = parse_die(command.die) if command.die else listed
    wild = profile.wild_card if command.wild is None else command.wild
    if imposed and listed:
        die, wild = listed, profile.wild_card
    if not die:
        raise BadCommand("die", _("Pick a die."))
    typed_over = []
    if profile.knows(trait) and die != listed:
        typed_over.append("die")
    if profile.has_sheet and wild and not profile.wild_card:
        typed_over.append("wild")
    dice = TraitDice(profile, trait, die, wild, {}, typed_over)
    dice.add("modifier", command.modifier)
    dice.add("fatigue", -profile.state.fatigue)
    dice.add("joker", joker_bonus(table, actor))
    return dice


def cautions_for_a_roll(table: Table, actor: Character) -> list[Caution]:
    state, cautions = Profile(actor).state, []
    if state.incapacitated:
        notice = _("%(name)s is incapacitated, and has no actions.") % {"name": actor}
        cautions.append(Caution(notice, "incapacitated"))
    elif state.shaken:
        cautions.append(Caution(_("%(name)s is shaken, and has only free actions.") % {"name": actor}, "shaken"))
    return cautions + plans.if_struck(table, actor)


def cautions_for_an_action(table: Table, actor: Character) -> list[Caution]:
    """For a roll that takes the turn."""
    cautions, combatant = cautions_for_a_roll(table, actor), table.combatant(actor)
    if turns.done(table, actor, *ACTIONS):
        cautions.append(plans.already_acted(actor))
    elif combatant and combatant.on_hold:
        cautions.append(Caution(_("%(name)s is on hold. Acting ends it.") % {"name": actor}))
    if order.is_out_of_turn(table, actor):
        cautions.append(plans.out_of_turn(actor))
    return cautions
