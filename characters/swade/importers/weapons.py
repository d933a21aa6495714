"""Weapons as books write them: «Range 12/24/48, Damage 2d6+1, RoF 1, AP 1», «FUE+d6, PA 2»."""

import re
from dataclasses import dataclass

from rules.text import fold

SKILLS = ("fighting", "shooting", "athletics")

_STRENGTH = r"@?(?:strength|str|fuerza|fue)\b(?:\.(?= ?\+))?"
_DICE = r"[0-9]{0,3}d[0-9]{1,4}\b"
_TERM = rf"(?:{_STRENGTH}|{_DICE})"
# A shotgun's «1-3d6» is 3d6 at its best.
DAMAGE = re.compile(
    rf"(?<![\w/])(?P<least>[0-9] ?[-–−] ?(?=[0-9]d))?(?P<roll>{_TERM}(?: ?[-+–−] ?(?:{_TERM}|[0-9]{{1,3}}\b))*)", re.I
)
MORE_DAMAGE = re.compile(r" ?(?:[-+–−/*x×]|or? )", re.I)
DAMAGE_LABEL = re.compile(r"\b(?:damage|dmg|da[ñn]o)\b[:.]? ?", re.I)
RANGE = re.compile(r"\b[0-9]{1,4} ?/ ?[0-9]{1,4} ?/ ?[0-9]{1,5}\b")
RATE_OF_FIRE = re.compile(r"\b(?:rof|cdf|rate of fire|cadencia(?: de fuego)?):? ?([0-9]{1,3}(?:[-–][0-9])?)", re.I)
_AP_LABEL = r"\b(?:ap|pa|armou?r.piercing|penetraci[oó]n(?: de armadura)?):? ?\+?"
# In «Str+d6, 2 AP» the number comes first.
_AP_FOLLOWS = r"[,;] ?(?=[0-9]{1,3} ?(?:ap|pa) ?(?:[,;.]|$))"
AP = re.compile(rf"(?:{_AP_LABEL}|{_AP_FOLLOWS})([0-9]{{1,3}})", re.I)
MINIMUM_STRENGTH = re.compile(
    rf"\b(?:m[ií]n\w{{0,5}}\.? {_STRENGTH}|{_STRENGTH}\.? m[ií]n\w{{0,5}})[.:]{{0,2}} ?{_DICE}", re.I
)
ALWAYS_THROWN = re.compile(r"throw|arroja|grenade|granada|dynamite|dinamita|sling|honda|shuriken|molotov")
BOW = re.compile(r"bows?\b|\barcos?\b|ballesta")
# Foundry has no field for reach, so people write it as the range.
REACH = re.compile(r"(?:(?:reach|alcance|melee):? ?)?[+(]?[0-4]\W{0,2}", re.I)
TEMPLATE = re.compile(r"\b(?:con[eo]|template|plantilla|stream|chorro|[sml]bt)\b", re.I)
ONE_DIE = re.compile(r"d[0-9]+", re.I)


@dataclass(frozen=True, kw_only=True)
class Described:
    """A weapon in its file's own words."""

    name: str
    damage: str
    skill: str = ""
    range: str = ""
    rof: str = ""
    ap: str = ""

    @property
    def distances(self) -> str:
        if REACH.fullmatch(self.range) or not re.search("[1-9]", self.range):
            return ""
        return self.range.replace(" ", "")

    @property
    def likely_skill(self) -> str:
        if not self.distances:
            return "fighting"
        name = fold(self.name)
        thrown = ALWAYS_THROWN.search(name) and not re.search("launcher|thrower|lanza(?:gra|lla)", name)
        return "athletics" if thrown or (uses_strength(self.damage) and not BOW.search(name)) else "shooting"

    @property
    def is_thrown_or_held(self) -> bool:
        """Like a spear or a knife with a range."""
        return self.likely_skill == "athletics" and not ALWAYS_THROWN.search(fold(self.name))


def highest(text: str) -> int:
    return max(map(int, re.findall("[0-9]{1,6}", text)), default=0)


def stated(label: re.Pattern[str], text: str) -> int:
    return highest(match[1]) if (match := label.search(text)) else 0


def uses_strength(damage: str) -> bool:
    return bool(re.search(_STRENGTH, damage, re.I))


def opens_with_damage(text: str) -> bool:
    """As after the colon of «Bite: Str+d4» or of «Spit: Range 3/6/12, Damage 2d6»."""
    text = DAMAGE_LABEL.sub("", text, count=1).strip()
    return bool((DAMAGE.match(text) or RANGE.search(text)) and damage_in(text))


def damage_in(details: str) -> str:
    """The damage among an item's details, up to the next of them. «heals 2d6» is not damage."""
    details = MINIMUM_STRENGTH.sub("", details)
    labelled = {label.end() for label in DAMAGE_LABEL.finditer(details)}
    is_weapon = labelled or RANGE.search(details)
    for roll in DAMAGE.finditer(details):
        before, after = details[: roll.start()].rstrip()[-1:], details[roll.end() :].lstrip()[:1]
        # In «native, d8» the die is a skill's.
        alone = before in ",;" and after in ",;.(/" and not (before and ONE_DIE.fullmatch(roll[0]))
        if is_weapon or alone or (uses_strength(roll[0]) and "+" in roll[0]):
            return re.split("[,;]", details[roll.start() :], maxsplit=1)[0]
    return ""
