"""The dice that every Savage Worlds roll begins with: a trait's die, the wild die, and what the table adds."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from django.utils.translation import gettext as _

from characters.bonuses import Source, typed_names
from characters.models import Character
from characters.swade import known
from characters.swade.profile import Profile
from rolls.cards.parts import modifier_tags
from rolls.engine import order, plans, turns
from rolls.engine.errors import BadCommand
from rolls.engine.plans import Caution
from rolls.engine.table import Table
from rolls.swade import commands, details
from rolls.swade.circumstances import COVERS, THE_DROP, ticked_among
from rolls.swade.turns import ACTIONS
from rolls.swade.words import MODIFIERS, THEIRS
from rules.base import itemize
from rules.notation import TRAIT_SIDES, Die, parse_die
from rules.swade.cards import is_joker
from rules.swade.shapes import RollerInput

JOKER_BONUS = 2
MOST_SUPPORT = 4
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
    # What the roll is, in the keys that a bonus adds to.
    kinds: Collection[str] = ()
    ticked: Collection[str] = ()
    # Whatever may add to it: the roller's features and conditions, the circumstances, and what its target brings.
    sources: list[Source] = field(default_factory=list)

    def named(self, *to: str) -> dict[str, int]:
        """What each source adds to something that goes with this roll, such as its damage."""
        added = {each.key: each.adds(to, self.ticked, scope=self.kinds) for each in self.sources}
        return {key: value for key, value in added.items() if value}

    def add(self, source: str, value: int) -> None:
        if value:
            self.modifiers[source] = value

    def input(self) -> RollerInput:
        modifier = sum(self.modifiers.values())
        input = RollerInput(die=str(self.die), wild=self.wild, modifier=modifier, wounds=self.profile.state.wounds)
        larger = [sides for sides in self.named("wild_die").values() if sides in TRAIT_SIDES]
        if self.wild and larger:
            input["wild_die"] = max(larger)
        return input

    def describe(self, detail: RolledT, cautions: Iterable[Caution] = ()) -> RolledT:
        """Fill in what a card needs beyond the action's own input."""
        injured = ["injured"] if self.profile.injuries_to(self.trait) else []
        detail.trait = self.trait or str(self.die)
        detail.modifiers = dict(self.modifiers)
        detail.conditions = injured + [caution.condition for caution in cautions if caution.condition]
        detail.typed_over = self.typed_over
        return detail

    def labels(self) -> dict[str, str]:
        skill = {each.id: each.name for each in self.profile.sheet.custom_skills if each.id == self.trait}
        return skill | typed_names(self.sources, [*self.modifiers, *self.named("all_damage", "melee_damage")])

    def hints(self, from_the_rule: Mapping[str, int] | None = None) -> list[str]:
        """All that is added but the typed modifier, which is in sight already."""
        added = {**self.modifiers, "modifier": 0, "wounds": -self.profile.state.wounds, **(from_the_rule or {})}
        return modifier_tags(itemize(added), MODIFIERS | self.labels())


def sheet_die(profile: Profile, trait: str) -> Die | None:
    return profile.die(trait) if trait and profile.knows(trait) else None


def joker_bonus(table: Table, character: Character) -> int:
    combatant = table.combatant(character)
    return JOKER_BONUS if combatant and is_joker(combatant.card) else 0


def trait_dice(
    table: Table,
    actor: Character,
    trait: str,
    command: commands.DiceRoll,
    *,
    imposed: bool = False,
    kinds: Collection[str] = (),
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
    sources = [*profile.sources, *ticked_among(command.ticked)]
    dice = TraitDice(profile, trait, die, wild, {}, typed_over, {"traits", trait, *kinds}, command.ticked, sources)
    dice.add("modifier", command.modifier)
    dice.add("fatigue", -profile.state.fatigue)
    dice.add("joker", joker_bonus(table, actor))
    for key, value in dice.named(*dice.kinds).items():
        dice.add(key, value)
    _ignore_wounds(dice)
    if dice.modifiers.get(known.SUPPORTED, 0) > MOST_SUPPORT and trait != "strength":
        dice.add(known.SUPPORTED, MOST_SUPPORT)
    return dice


def _ignore_wounds(dice: TraitDice) -> None:
    penalty = dice.profile.state.wounds
    for key, ignored in dice.named("wound_penalty").items():
        offset = max(0, min(ignored, penalty))
        dice.add(key, dice.modifiers.get(key, 0) + offset)
        penalty -= offset


def meet(dice: TraitDice, target: Character, *, is_shot: bool = False) -> dict[str, int]:
    """What the target's features and conditions add to an action against them."""
    theirs = Profile(target).sources
    dice.sources += [replace(each, key=f"{THEIRS}{each.key}", bonuses=()) for each in theirs if each.is_typed]
    added = {each.key: each.adds(["against"]) for each in theirs}
    if THE_DROP in dice.ticked:
        added.pop(known.VULNERABLE, None)
    shelters = {each.key: each.adds(["shots_at"]) for each in theirs if is_shot}
    best = min(shelters, key=shelters.__getitem__, default=None)
    # Only the best shelter counts, cover included.
    cover = sum(dice.modifiers.get(key, 0) for key in COVERS)
    if best and shelters[best] < cover:
        added[best] += shelters[best] - cover
    return {f"{THEIRS}{key}": value for key, value in added.items() if value}


def cautions_for_a_roll(table: Table, actor: Character) -> list[Caution]:
    state, cautions = Profile(actor).state, []
    if state.incapacitated:
        notice = _("%(name)s is incapacitated, and has no actions.") % {"name": actor}
        cautions.append(Caution(notice, "incapacitated"))
    elif state.shaken:
        cautions.append(Caution(_("%(name)s is shaken, and has only free actions.") % {"name": actor}, "shaken"))
    if Profile(actor).has(known.STUNNED):
        cautions.append(Caution(_("%(name)s is stunned, and has no actions.") % {"name": actor}))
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
