"""What every Savage Worlds reader does with the numbers that it finds."""

import re
from collections.abc import Iterable
from functools import cache

from django.utils.translation import gettext as _

from characters.porting.documents import wrong_value
from characters.porting.imported import Transcript, missing
from characters.porting.text import letters
from characters.sheets import MAX_ROWS
from characters.swade import names
from characters.swade.importers import weapons
from characters.swade.sheet import MAX_BENNIES, MAX_FATIGUE, MAX_WOUNDS, CustomSkill, Sheet, Weapon
from characters.wording import in_every_language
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
    known = {alias: key for key, aliases in ALIASES.items() for alias in aliases} | in_every_language(names.TRAITS)
    return {letters(name): key for name, key in known.items()}


def trait_key(name: str) -> str | None:
    return _spellings().get(letters(name))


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

    def weapon(self, name: str, damage: str, *, skill: str = "", range: str = "", rof: str = "", ap: str = "") -> None:
        """A Rate of Fire or an AP may also be written after the damage."""
        if not (roll := weapons.DAMAGE.match(damage)):
            self.warn(_("«%(name)s» has no damage roll, so it is only in the gear."), name=name)
            return
        rest = damage[roll.end() :]
        if roll["least"] or weapons.MORE_DAMAGE.match(rest):
            self.warn(_("«%(name)s» does %(text)s. The sheet has %(kept)s."), name=name, text=damage, kept=roll["roll"])
        range = range.replace(" ", "") if re.search("[1-9]", range) else ""
        key = trait_key(skill)
        self.add_row(
            "weapons",
            Weapon,
            name,
            skill=key if key in weapons.SKILLS else weapons.likely_skill(name, roll["roll"], range),
            damage=roll["roll"],
            range=range,
            rate_of_fire=weapons.highest(rof) or weapons.stated(weapons.RATE_OF_FIRE, rest) or 1,
            ap=weapons.highest(ap) or weapons.stated(weapons.AP, rest),
        )

    def condition(self, *, wounds: int, fatigue: int, bennies: int) -> None:
        self.mark("wounds", wounds, MAX_WOUNDS)
        self.mark("fatigue", fatigue, MAX_FATIGUE)
        self.mark("bennies", bennies, MAX_BENNIES)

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
        sheet.features = sheet.recognised_features()[:MAX_ROWS]
        for feature in sheet.features:
            feature.bonuses = [each for each in feature.bonuses if each.to not in IN_THE_FILES_NUMBERS]
        sheet.actions = sheet.recognised_actions()
        return sheet
