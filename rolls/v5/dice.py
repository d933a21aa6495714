"""The pool that every Vampire roll is made of: what was chosen, and what the sheet and the table add."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import TypeVar, cast

from django.utils.translation import gettext as _

from characters.bonuses import typed_names
from characters.models import Character
from characters.v5 import names
from characters.v5.pools import NAMES, Pool
from characters.v5.profile import Profile, category_of
from characters.v5.sheet import HouseRules
from games.models import Visibility
from rolls.cards.parts import all_modifiers, modifier_tags
from rolls.engine.errors import BadCommand
from rolls.engine.plans import Plan
from rolls.engine.table import Table
from rolls.v5 import commands, details, words
from rules.base import NamedModifier
from rules.v5 import actions
from rules.v5.shapes import Circumstances, PoolInput, PoolResult
from rules.v5.tables import MAX_HUNGER, surge_dice

RolledT = TypeVar("RolledT", bound=details.Rolled)
# An entry's `trait` joins this much of each key.
KEY_LENGTH = 12


def house_rules(table: Table) -> HouseRules:
    return HouseRules.model_validate(table.narrator.state)


def can_read(profile: Profile, pool: Pool) -> bool:
    """Traits need a sheet to be read from."""
    return profile.has_traits or not pool.traits


def count_dice(input: PoolInput) -> PoolResult:
    """A pool's size and modifiers, with no die drawn."""
    return actions.POOL.work_out(input | {"mode": "passive"})


def described(pool: Pool, kind: str = "") -> set[str]:
    """All that a bonus may name in order to add to this pool. `kind` is a key of `names.KINDS_OF_POOL`."""
    return {"every_pool", kind, category_of(pool), *pool.traits}


@dataclass(kw_only=True)
class Hand:
    """A pool being put together. Each move adds its own modifiers and circumstances, and then makes a plan of it."""

    profile: Profile
    reason: str
    pool: Pool
    hunger: int
    specialty: str
    # The parts of the input's `modifier`, by source.
    modifiers: dict[str, int]
    circumstances: Circumstances

    @property
    def input(self) -> PoolInput:
        """The circumstances that do not apply are left out of the record."""
        circumstances = {**self.circumstances, "modifier": sum(self.modifiers.values())}
        applying = {key: value for key, value in circumstances.items() if value}
        return cast(PoolInput, {"pool": self.profile.dice(self.pool), "hunger": self.hunger, **applying})

    def added(self, input: PoolInput) -> list[NamedModifier]:
        return all_modifiers(self.modifiers, count_dice(input)["modifiers"])

    def plan(self, detail: RolledT, *, known: PoolInput | None = None) -> Plan[RolledT, PoolResult]:
        """`known` is the input as far as the roller may know it, if that is not all of it."""
        known = known or self.input
        detail.trait = "+".join(sorted(key[:KEY_LENGTH] for key in self.pool.traits)) or f"{self.pool.flat}d10"
        detail.pool = self.pool
        detail.modifiers = self.modifiers
        detail.typed_over = self._typed_over()
        labels = self.profile.sheet.labels()
        sources = typed_names(self.profile.sources, self.modifiers)
        tags = modifier_tags(self.added(known), words.MODIFIERS | sources)
        return Plan(
            call=actions.POOL(self.input),
            foreseen=actions.POOL(known),
            detail=detail,
            reason=self.reason,
            visibility=Visibility.OPEN,
            labels={id: labels[id] for id in (*self.pool.traits, self.specialty) if id in labels} | sources,
            hints=[_("Dice: %(dice)d") % count_dice(known), *tags],
        )

    def _typed_over(self) -> list[str]:
        typed = []
        if self.profile.has_traits and (not self.pool.traits or self.pool.flat > 0):
            typed.append("pool")
        if self.profile.has_sheet and self.hunger != self.profile.hunger:
            typed.append("hunger")
        return typed


def hand_of(
    table: Table,
    actor: Character,
    command: commands.Dice,
    *,
    modes: Collection[str],
    usual: Pool | None = None,
    kind: str = "",
) -> Hand:
    """`modes` are the ways of not rolling that this reader has here, and `usual` is the pool if none was chosen."""
    profile = Profile(actor)
    pool = _pool(profile, command.pool, usual)
    _require_choices(profile, command, modes)
    _require_its_skill(profile, command.specialty, pool)
    modifiers = {
        "modifier": command.modifier,
        "specialty": 1 if command.specialty else 0,
        "surge": surge_dice(profile.sheet.blood_potency) if command.surge else 0,
        "manoeuvre": profile.state.bonus,
    }
    for source in profile.sources:
        modifiers[source.key] = source.adds(described(pool, kind), command.ticked)
    is_mortal = profile.has_sheet and not profile.is_vampire
    return Hand(
        profile=profile,
        reason=command.reason,
        pool=pool,
        hunger=profile.hunger if command.hunger is None or is_mortal else command.hunger,
        specialty=command.specialty,
        modifiers={source: value for source, value in modifiers.items() if value},
        circumstances={
            "helpers": command.helpers,
            "minor_actions": command.minor_actions,
            "impaired": command.impaired or profile.is_impaired(pool),
            "heavy_armor": profile.sheet.armor == "tactical" and "dexterity" in pool.traits,
            "bestial_only_on_zero": house_rules(table).bestial_only_on_zero,
            "mode": "" if command.mode == "roll" else command.mode,
        },
    )


def _pool(profile: Profile, chosen: Pool | None, usual: Pool | None) -> Pool:
    if not chosen and usual and can_read(profile, usual):
        chosen = usual
    if not chosen:
        raise BadCommand("pool", _("Write a number of dice, or traits: Strength + Brawl + 1."))
    if not can_read(profile, chosen):
        raise BadCommand("pool", _("This character has no traits on a sheet. Write the number of dice."))
    for key in chosen.traits:
        if key not in NAMES and key not in profile.disciplines:
            raise BadCommand("pool", _("«%(text)s» is not a trait.") % {"text": key})
        if key in names.CATEGORIES and key not in profile.sheet.pools:
            raise BadCommand("pool", _("This sheet has no «%(pool)s» pool.") % {"pool": names.CATEGORIES[key]})
    return chosen


def _require_choices(profile: Profile, command: commands.Dice, modes: Collection[str]) -> None:
    if command.mode not in ("", "roll", *modes):
        raise BadCommand("mode", _("This pool has to be rolled."))
    specialties = [each.id for each in profile.sheet.specialties]
    if command.specialty and profile.has_sheet and command.specialty not in specialties:
        raise BadCommand("specialty", _("That specialty is no longer on the sheet."))
    if command.surge and not profile.is_vampire:
        raise BadCommand("surge", _("Only a vampire can rouse the blood."))
    if command.surge and profile.hunger == MAX_HUNGER:
        raise BadCommand("surge", _("Nobody may choose to rouse the blood at Hunger 5."))


def _require_its_skill(profile: Profile, specialty: str, pool: Pool) -> None:
    """A bare number does not say which skill it is, and a whole pool stands for every skill of its category."""
    skill = next((each.skill for each in profile.sheet.specialties if each.id == specialty), None)
    if skill and pool.traits and not {skill, names.CATEGORY_OF[skill]} & set(pool.traits):
        message = _("That specialty counts only for a pool with %(skill)s.")
        raise BadCommand("specialty", message % {"skill": names.SKILLS[skill]})


def challenging_modes(table: Table) -> list[str]:
    """The GM need not roll."""
    return ["half"] if table.reader.is_gm else []


def answering_modes(table: Table) -> list[str]:
    """The GM may also set the whole pool as the difficulty."""
    return ["half", "passive"] if table.reader.is_gm else []
