from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.profiles import BaseProfile
from characters.swade import names
from characters.swade.sheet import LEAST_TRAITS, PLAYER_BENNIES, WILD_NPC_BENNIES, Sheet, State, Weapon
from games.lazy_text import LazyText
from games.models import Speaker
from rules.notation import UNSKILLED, Die, parse_die
from rules.swade import derived

LOWERED_BY = {"guts_agility": "agility", "guts_vigor": "vigor", "guts_strength": "strength", "head_brain": "smarts"}


class Trait(NamedTuple):
    key: str
    name: LazyText
    die: Die


class Attack(NamedTuple):
    weapon: Weapon
    # None while the traits are not filled in.
    die: Die | None


class Profile(BaseProfile[Sheet, State]):
    sheet_model, state_model = Sheet, State

    @property
    def wild_card(self) -> bool:
        return self.sheet.wild_card if self.has_sheet else self.character.speaker.kind != Speaker.Kind.NPC

    @property
    def epithet(self) -> LazyText:
        return _("Wild Card") if self.wild_card else _("Extra")

    @property
    def has_traits(self) -> bool:
        """A sheet with every trait at its minimum counts as not filled in."""
        return self.sheet.traits not in ({}, LEAST_TRAITS)

    def knows(self, trait: str) -> bool:
        return self.has_traits or any(skill.id == trait for skill in self.sheet.custom_skills)

    @property
    def session_bennies(self) -> int:
        if self.character.speaker.is_pc:
            return PLAYER_BENNIES
        return WILD_NPC_BENNIES if self.wild_card else 0

    def die(self, trait: str) -> Die:
        custom = {skill.id: skill.die for skill in self.sheet.custom_skills}
        text = self.sheet.traits.get(trait) or custom.get(trait) or ("d4" if trait in names.ATTRIBUTES else "")
        if not text:
            return UNSKILLED
        steps = self.injuries_to(trait)
        return parse_die(text).lowered(steps) if steps else parse_die(text)

    def injuries_to(self, trait: str) -> int:
        return sum(LOWERED_BY.get(each.injury) == trait for each in self.state.injuries)

    @property
    def attributes(self) -> list[Trait]:
        return [Trait(key, name, self.die(key)) for key, name in names.ATTRIBUTES.items() if self.has_traits]

    @property
    def skills(self) -> list[Trait]:
        known: dict[str, LazyText] = {key: name for key, name in names.SKILLS.items() if key in self.sheet.traits}
        known |= {skill.id: skill.name for skill in self.sheet.custom_skills}
        known = {key: name for key, name in known.items() if self.knows(key)}
        return sorted((Trait(key, name, self.die(key)) for key, name in known.items()), key=lambda each: str(each.name))

    @property
    def standard_skills(self) -> list[Trait]:
        return [skill for skill in self.skills if skill.key in names.SKILLS]

    @property
    def custom_skills(self) -> list[Trait]:
        return [skill for skill in self.skills if skill.key not in names.SKILLS]

    @property
    def attacks(self) -> list[Attack]:
        return [Attack(weapon, self.die(weapon.skill) if self.has_traits else None) for weapon in self.sheet.weapons]

    @property
    def untrained(self) -> list[Trait]:
        if not self.has_traits:
            return []
        missing = [Trait(key, name, UNSKILLED) for key, name in names.SKILLS.items() if key not in self.sheet.traits]
        return sorted(missing, key=lambda each: str(each.name))

    @property
    def parry(self) -> int | None:
        if self.sheet.parry or not self.has_traits:
            return self.sheet.parry
        fighting = self.die("fighting")
        return max(1, derived.parry(None if fighting == UNSKILLED else fighting, self.sheet.parry_bonus))

    def armor(self, place: str = "torso") -> int:
        return self.sheet.armor.get(place, 0)

    def toughness(self, place: str = "torso") -> int | None:
        if self.sheet.toughness:
            bare = self.sheet.toughness - self.armor()
        elif self.has_traits:
            bare = derived.toughness(self.die("vigor"), self.sheet.size, 0)
        else:
            return None
        return max(1, bare) + self.armor(place)

    @property
    def pace(self) -> int:
        return derived.pace(self.sheet.pace, self.state.wounds)

    @property
    def power_points(self) -> int:
        return max(0, self.sheet.power_points - self.state.power_spent)

    @property
    def armor_by_place(self) -> list[tuple[LazyText, int]]:
        return [(name, self.armor(place)) for place, name in names.PLACES.items() if self.armor(place)]

    @property
    def injuries(self) -> list[tuple[LazyText, LazyText]]:
        return [(names.INJURIES[each.injury], names.DURATIONS[each.until]) for each in self.state.injuries]
