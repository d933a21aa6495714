"""What every Savage Worlds reader does with the numbers that it finds."""

import re
from collections.abc import Iterable
from functools import cache

from django.utils.translation import gettext as _

from characters.bonuses import MAX_BONUSES, Bonus
from characters.features import Feature, recognised
from characters.porting.documents import wrong_value
from characters.porting.imported import Transcript, missing
from characters.porting.text import letters
from characters.sheets import MAX_ROWS, SheetItem
from characters.swade import known, names
from characters.swade.importers import weapons
from characters.swade.sheet import (
    MAX_ADVANCES,
    MAX_BENNIES,
    MAX_FATIGUE,
    MAX_WOUNDS,
    POWER_NAMES,
    Action,
    CustomSkill,
    Sheet,
    Weapon,
)
from characters.wording import in_every_language
from games.limits import NAME_LENGTH
from rules.errors import RuleError
from rules.notation import UNSKILLED, parse_die
from rules.swade import derived
from rules.text import fold

ALIASES = {
    "agility": ["agi"],
    "smarts": ["sma", "ast"],
    "spirit": ["spi", "esp"],
    "strength": ["str", "fue"],
    "vigor": ["vig", "vigour"],
    "common_knowledge": ["common know", "conocimiento general", "con generales", "c generales"],
    "fighting": ["pelea"],
    "healing": ["sanar"],
    "intimidation": ["intimidacion"],
    "persuasion": ["persuasion"],
    "science": ["ciencia"],
}
IN_THE_FILES_NUMBERS = ("parry", "toughness", "size", "pace")
PLACEHOLDERS = {"unskilled", "unskilledattempt", "untrained", "sinentrenar", "sinhabilidad", "noentrenada"}
LEVEL_HEADED = re.compile(r"^(?:(imp\w*\.?) )?(?:level.?headed|temple)\b(\W{1,3}(?:imp|mej))?")


@cache
def _spellings() -> dict[str, str]:
    keys = {alias: key for key, aliases in ALIASES.items() for alias in aliases} | in_every_language(names.TRAITS)
    return {letters(name): key for name, key in keys.items()}


def trait_key(name: str) -> str | None:
    return _spellings().get(letters(name))


def weapon_skill(name: str) -> str | None:
    """Earlier editions had a skill for throwing."""
    if letters(name) in ("throwing", "lanzar"):
        return "athletics"
    key = trait_key(name.partition("(")[0])
    return key if key in weapons.SKILLS else None


def snake_case(name: str) -> str:
    return "_".join(re.findall(r"\w+", fold(name))) or name


def layered(worn: Iterable[int]) -> int:
    """A second layer of armor adds half its value."""
    best, second, *_rest = sorted([*worn, 0, 0], reverse=True)
    return best + second // 2


class SavageTranscript(Transcript):
    system = "swade"

    @property
    def traits(self) -> dict[str, str]:
        return self.sheet.setdefault("traits", {})

    def trait(self, name: str, text: str) -> None:
        if letters(name) in PLACEHOLDERS:
            return
        key = trait_key(name)
        # «Fighting (Swords)» must still be what attacks roll. Each language is a skill of its own.
        if not key and (base := trait_key(name.partition("(")[0])) and base not in ("language", *self.traits):
            key = base
            self.note(name, text)
        try:
            die = str(parse_die(text))
        except RuleError:
            if key in names.ATTRIBUTES:
                raise wrong_value(names.ATTRIBUTES[key], text) from None
            self.set_aside(name, text)
            return
        if not key:
            self.add_row("custom_skills", CustomSkill, name, die=die)
        elif self.traits.setdefault(key, die) != die:
            self.set_aside(name, text)

    def edge(self, name: str, text: str = "") -> None:
        self.write("edges", name, text)
        if match := LEVEL_HEADED.match(fold(name)):
            self.sheet["action_cards"] = max(self.sheet.get("action_cards", 1), 3 if any(match.groups()) else 2)

    def trait_id(self, name: str) -> str | None:
        """What a bonus or an action calls it: its key, or its row's id if it is a skill of the character's own."""
        for skill in self.sheet.get("custom_skills", []):
            if letters(skill.name) == letters(name):
                return skill.id
        return trait_key(name) or trait_key(name.partition("(")[0])

    def weapon(self, weapon: weapons.Described, *, also_in_hand: bool = False) -> list[SheetItem]:
        """Its rows on the sheet, which are two if it is both held and thrown."""
        if not (roll := self._damage(weapon.name, weapon.damage)):
            self.warn(_("«%(name)s» has no damage roll, so it is only in the gear."), name=weapon.name)
            return []
        # A Rate of Fire or an AP may also be written after the damage.
        numbers = {
            "damage": roll,
            "rate_of_fire": weapons.highest(weapon.rof) or weapons.stated(weapons.RATE_OF_FIRE, weapon.damage) or 1,
            "ap": weapons.highest(weapon.ap) or weapons.stated(weapons.AP, weapon.damage),
        }
        if also_in_hand:
            thrown = _("%(weapon)s (thrown)") % {"weapon": weapon.name}
            ways = [(weapon.name, "fighting", ""), (thrown, "athletics", weapon.distances)]
        else:
            ways = [(weapon.name, self._skill(weapon), weapon.distances)]
        rows = [self.add_row("weapons", Weapon, name, skill=skill, range=far, **numbers) for name, skill, far in ways]
        return [row for row in rows if row]

    def _damage(self, name: str, text: str) -> str:
        if not (roll := weapons.DAMAGE.match(text)):
            return ""
        if roll["least"] or weapons.MORE_DAMAGE.match(text[roll.end() :]):
            self.warn(_("«%(name)s» does %(text)s. The sheet has %(kept)s."), name=name, text=text, kept=roll["roll"])
        return roll["roll"]

    def _skill(self, weapon: weapons.Described) -> str:
        key = weapon_skill(weapon.skill)
        if key:
            return key
        if weapon.skill or (weapons.TEMPLATE.search(weapon.range) and not weapon.distances):
            message = _("«%(name)s» is rolled with %(skill)s here. Check that it should be.")
            self.warn(message, name=weapon.name, skill=names.SKILLS[weapon.likely_skill])
        return weapon.likely_skill

    def attack_power(self, power: weapons.Described, *, cost: str, book_name: str = "") -> None:
        """A power that does damage is an action, rolled with its arcane skill. The skills must have been read."""
        arcane = [skill for skill in names.ARCANE_SKILLS if skill in self.traits]
        trait = self.trait_id(power.skill) or next(iter(arcane), None)
        damage = self._damage(power.name, power.damage)
        if not (trait and damage):
            self.warn(_("«%(name)s» has no skill or no damage roll, so it is only among the powers."), name=power.name)
            return
        points = re.findall("^[0-9]{0,2}", cost)[0]
        if points != cost:
            message = _("«%(name)s» costs %(text)s. The sheet has %(kept)s.")
            self.warn(message, name=power.name, text=cost, kept=points or 0)
        key = next(iter(recognised([book_name or power.name], POWER_NAMES)), "")
        numbers = {"damage": damage, "ap": weapons.highest(power.ap), "cost": int(points or 0)}
        self.add_row("actions", Action, power.name, known=key, trait=trait, **numbers)

    def feature(self, name: str, bonuses: list[Bonus], *, of: str = "") -> None:
        """If it, or the Edge that it is `of`, is known by name, the file's numbers take the place of ours."""
        key = next(iter(recognised([of, name], known.FEATURES)), "")
        taken = {feature.known for feature in self.sheet.get("features", [])}
        if key and key not in taken:
            # A file's effects say nothing of what is no roll, such as an undead's lack of vitals.
            bonuses = bonuses + [each for each in known.FEATURES[key].bonuses if each.to in names.SPECIAL]
        for start in range(0, len(bonuses), MAX_BONUSES):
            self.add_row("features", Feature, name[:NAME_LENGTH], known=key, bonuses=bonuses[start:][:MAX_BONUSES])

    def condition(self, *, wounds: int, fatigue: int, bennies: int) -> None:
        self.mark("wounds", wounds, MAX_WOUNDS)
        self.mark("fatigue", fatigue, MAX_FATIGUE)
        self.mark("bennies", bennies, MAX_BENNIES)

    def advances(self, count: int) -> None:
        if count:
            self.mark("advances", count, MAX_ADVANCES)

    def power(self, *, most: int, left: int) -> None:
        self.sheet["power_points"] = most
        self.mark("power_spent", max(0, most - left), most)

    def wear(self, armor: dict[str, int]) -> None:
        self.sheet["armor"] = {place: points for place, points in armor.items() if points}

    def require_attributes(self) -> None:
        for key, name in names.ATTRIBUTES.items():
            if key not in self.traits:
                raise missing(name)

    def formulas(self) -> dict[str, int]:
        self.require_attributes()
        fighting = parse_die(self.traits["fighting"]) if "fighting" in self.traits else UNSKILLED
        armor = self.sheet.get("armor", {}).get("torso", 0)
        return {
            "parry": derived.parry(fighting, self.sheet.get("parry_bonus", 0)),
            "toughness": derived.toughness(parse_die(self.traits["vigor"]), self.sheet.get("size", 0), armor),
        }

    def defence(self, field: str, stated: int, *, doubt: bool = False) -> None:
        """A number that the formula gives is left to it, so that it follows the dice when they change."""
        formula = self.formulas()[field]
        if stated and stated != formula:
            self.sheet[field] = stated
            if doubt:
                message = _("%(field)s is written as %(stated)s, which is kept. The dice alone give %(formula)s.")
                self.warn(message, field=names.SHEET[field], stated=stated, formula=formula)

    def validated(self) -> Sheet:
        """With the Edges and powers that are known by name. A file's Parry, Toughness and Pace hold theirs already."""
        sheet = super().validated()
        assert isinstance(sheet, Sheet)
        by_name = sheet.recognised_features()
        for feature in by_name:
            feature.bonuses = [each for each in feature.bonuses if each.to not in IN_THE_FILES_NUMBERS]
        sheet.features = [*sheet.features, *by_name][:MAX_ROWS]
        sheet.actions = [*sheet.actions, *sheet.recognised_actions()][:MAX_ROWS]
        return sheet
