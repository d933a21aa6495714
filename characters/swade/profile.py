from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.bonuses import total
from characters.profiles import BaseProfile
from characters.swade import known, names
from characters.swade.sheet import LEAST_TRAITS, PLAYER_BENNIES, WILD_NPC_BENNIES, Action, Sheet, State, Weapon
from games.lazy_text import LazyText
from games.models import Speaker
from rules.notation import UNSKILLED, Die, parse_die
from rules.swade import derived

ADVANCES_TO_A_RANK = 4
LOWERED_BY = {"guts_agility": "agility", "guts_vigor": "vigor", "guts_strength": "strength", "head_brain": "smarts"}


class Trait(NamedTuple):
    key: str
    name: LazyText
    die: Die


class Attack(NamedTuple):
    weapon: Weapon
    # None while the traits are not filled in.
    die: Die | None
    rounds_left: int | None


class SavedRoll(NamedTuple):
    action: Action
    trait: LazyText
    die: Die


class Profile(BaseProfile[Sheet, State]):
    system_key = "swade"
    sheet_model, state_model = Sheet, State
    known_features = known.FEATURES
    stock_conditions = known.CONDITIONS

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
        if not (self.character.speaker.is_pc or self.wild_card):
            return 0
        usual = PLAYER_BENNIES if self.character.speaker.is_pc else WILD_NPC_BENNIES
        return max(0, usual + self.bonus("bennies"))

    @property
    def rank(self) -> LazyText:
        return names.RANKS[min(self.state.advances // ADVANCES_TO_A_RANK, len(names.RANKS) - 1)]

    def trait_name(self, key: str) -> LazyText:
        return names.TRAITS.get(key) or self.sheet.labels().get(key, "…")

    def rounds_left(self, weapon: Weapon) -> int | None:
        """None if nobody is counting."""
        return weapon.ammunition and max(0, weapon.ammunition - self.state.fired.get(weapon.id, 0))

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
        attacks = []
        for weapon in self.sheet.weapons:
            attacks.append(
                Attack(weapon, self.die(weapon.skill) if self.has_traits else None, self.rounds_left(weapon))
            )
        return attacks

    @property
    def saved_rolls(self) -> list[SavedRoll]:
        return [SavedRoll(each, self.trait_name(each.trait), self.die(each.trait)) for each in self.sheet.actions]

    @property
    def untrained(self) -> list[Trait]:
        if not self.has_traits:
            return []
        missing = [Trait(key, name, UNSKILLED) for key, name in names.SKILLS.items() if key not in self.sheet.traits]
        return sorted(missing, key=lambda each: str(each.name))

    @property
    def parry(self) -> int | None:
        """A stated number holds its Edges already, as Toughness does."""
        if self.sheet.parry:
            usual = self.sheet.parry
        elif self.has_traits:
            usual = derived.parry(self.die("fighting"), self.sheet.parry_bonus + total(self.lasting, "parry"))
        else:
            return None
        return max(1, usual + total(self.passing, "parry"))

    def armor(self, place: str = "torso") -> int:
        return self.sheet.armor.get(place, 0)

    def toughness(self, place: str = "torso") -> int | None:
        if self.sheet.toughness:
            bare = self.sheet.toughness - self.armor()
        elif self.has_traits:
            bare = derived.toughness(self.die("vigor"), self.sheet.size + total(self.lasting, "size"), 0)
            bare += total(self.lasting, "toughness")
        else:
            return None
        bare += total(self.passing, "toughness") + total(self.passing, "size")
        return max(1, bare) + self.armor(place)

    @property
    def pace(self) -> int:
        return derived.pace(max(0, self.sheet.pace + self.bonus("pace")), self.state.wounds)

    @property
    def power_points(self) -> int:
        return max(0, self.sheet.power_points - self.state.power_spent)

    @property
    def armor_by_place(self) -> list[tuple[LazyText, int]]:
        return [(name, self.armor(place)) for place, name in names.PLACES.items() if self.armor(place)]

    @property
    def injuries(self) -> list[tuple[LazyText, LazyText]]:
        return [(names.INJURIES[each.injury], names.DURATIONS[each.until]) for each in self.state.injuries]
