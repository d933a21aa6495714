from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from characters.bonuses import MAX_BONUS, Bonus
from characters.profiles import BaseProfile
from characters.v5 import names
from characters.v5.compulsions import COMPULSIONS
from characters.v5.pools import Pool
from characters.v5.sheet import LEAST_TRAITS, Power, Sheet, State
from games.lazy_text import LazyText
from rules.v5.tables import MAX_HUMANITY

# The states that put a character out of action.
DOWN = ("unconscious", "torpor", "staked", "dying", "dead")


class Track(NamedTuple):
    boxes: int
    superficial: int
    aggravated: int

    @property
    def unmarked(self) -> int:
        return max(0, self.boxes - self.superficial - self.aggravated)

    @property
    def marks(self) -> list[str]:
        return ["X"] * self.aggravated + ["/"] * self.superficial + [""] * self.unmarked


class Trait(NamedTuple):
    key: str
    name: LazyText
    dots: int
    specialties: str


class PowerRow(NamedTuple):
    power: Power
    # Its pool, what resists it and its cost, in words.
    summary: str
    bonuses: list[Bonus]


def _category(trait: str) -> str:
    return names.CATEGORY_OF.get(trait, trait)


def category_of(pool: Pool) -> str:
    """The skill decides: Composure + Firearms is a physical pool. A bare number has none."""
    traits = sorted(pool.traits, key=lambda key: key in names.ATTRIBUTES)
    return next((each for each in map(_category, traits) if each in names.CATEGORIES), "")


class Profile(BaseProfile[Sheet, State]):
    system_key = "v5"
    sheet_model, state_model = Sheet, State
    stock_conditions = COMPULSIONS

    @property
    def has_traits(self) -> bool:
        """A sheet with every trait at its minimum counts as not filled in."""
        return bool(self.sheet.pools) or self.sheet.traits not in ({}, LEAST_TRAITS)

    def has_track(self, name: str) -> bool:
        """Whether its number of boxes is known, or has already been relied on."""
        track = self.track(name)
        return self.has_traits or bool(getattr(self.sheet, name) or track.superficial or track.aggravated)

    @property
    def has_health(self) -> bool:
        return self.has_track("health")

    @property
    def has_willpower(self) -> bool:
        return self.has_track("willpower")

    def track(self, name: str) -> Track:
        return Track(
            self.sheet.boxes(name),
            getattr(self.state, f"{name}_superficial"),
            getattr(self.state, f"{name}_aggravated"),
        )

    @property
    def health(self) -> Track:
        return self.track("health")

    @property
    def willpower(self) -> Track:
        return self.track("willpower")

    @property
    def can_spend_willpower(self) -> bool:
        """Someone with no sheet keeps their own count."""
        return not self.has_willpower or self.willpower.aggravated < self.willpower.boxes

    @property
    def is_vampire(self) -> bool:
        """A player character counts as a vampire until its sheet says otherwise."""
        return self.sheet.vampire if self.has_sheet else self.character.speaker.is_pc

    @property
    def hunger(self) -> int:
        return self.state.hunger if self.sheet.vampire else 0

    @property
    def epithet(self) -> LazyText:
        if not self.has_sheet:
            return ""
        if not self.sheet.vampire:
            return _("Mortal")
        return self.sheet.clan

    @property
    def is_down(self) -> bool:
        return any(getattr(self.state, field) for field in DOWN)

    @property
    def disciplines(self) -> dict[str, str]:
        return {each.id: each.name for each in self.sheet.disciplines}

    def dice(self, pool: Pool) -> int:
        dots = self.sheet.traits | {each.id: each.dots for each in self.sheet.disciplines}
        whole = self.sheet.pools
        # The skill decides: Composure + Firearms is a physical pool.
        traits = sorted(pool.traits, key=lambda key: key in names.ATTRIBUTES)
        if stated := next((whole[key] for key in (*traits, *map(_category, traits)) if key in whole), 0):
            return max(0, stated + sum(dots[key] for key in pool.traits if key in self.disciplines) + pool.flat)
        return max(0, sum(dots.get(key, 0) for key in pool.traits) + pool.flat)

    def is_impaired(self, pool: Pool) -> bool:
        """A full Health track impairs a pool with a physical trait, and a full Willpower track one with another."""
        tracks = {"physical": self.health, "social": self.willpower, "mental": self.willpower}
        return any(not tracks[category].unmarked for category in map(_category, pool.traits) if category in tracks)

    def left_by(self, power: Power) -> list[Bonus]:
        """The bonuses of the condition that it leaves."""
        times = self.dice(Pool((power.discipline,))) if power.per_dot else 1
        bonuses = []
        for bonus in power.bonuses:
            value = max(-MAX_BONUS, min(MAX_BONUS, bonus.value * times))
            bonuses.append(bonus.model_copy(update={"value": value}))
        return bonuses

    def rouses_for(self, power: Power) -> int:
        """A ghoul has no Hunger to pay with."""
        return power.rouses if self.is_vampire else 0

    def power_in_words(self, power: Power) -> str:
        parts = []
        if power.traits:
            parts.append(Pool(power.traits).written(self.disciplines))
        if power.resisted_with:
            parts.append(_("against %(name)s") % {"name": Pool(power.resisted_with).written()})
        if rouses := self.rouses_for(power):
            parts.append(ngettext("%d rouse check", "%d rouse checks", rouses) % rouses)
        return " · ".join(parts) or _("No roll and no cost")

    @property
    def powers(self) -> list[PowerRow]:
        return [PowerRow(each, self.power_in_words(each), self.left_by(each)) for each in self.sheet.actions]

    def _traits(
        self, table: Mapping[str, Mapping[str, LazyText]], titles: Mapping[str, LazyText]
    ) -> list[tuple[LazyText, list[Trait]]]:
        def trait(key: str, name: LazyText) -> Trait:
            specialties = ", ".join(each.name for each in self.sheet.specialties if each.skill == key)
            return Trait(key, name, self.sheet.traits.get(key, 0), specialties)

        return [(titles[category], [trait(*each) for each in group.items()]) for category, group in table.items()]

    @property
    def attributes(self) -> list[tuple[LazyText, list[Trait]]]:
        return self._traits(names.ATTRIBUTES_BY_CATEGORY, names.CATEGORIES)

    @property
    def skills(self) -> list[tuple[LazyText, list[Trait]]]:
        return [
            (name, sorted(group, key=lambda each: str(each.name)))
            for name, group in self._traits(names.SKILLS_BY_CATEGORY, names.SKILL_GROUPS)
        ]

    @property
    def pools(self) -> list[Trait]:
        return [Trait(key, names.VOCABULARY[key], dice, "") for key, dice in self.sheet.pools.items()]

    @property
    def humanity_marks(self) -> list[str]:
        stains = min(self.state.stains, MAX_HUMANITY - self.state.humanity)
        return ["■"] * self.state.humanity + [""] * (MAX_HUMANITY - self.state.humanity - stains) + ["/"] * stains
