"""Weapons as books write them: «Range 12/24/48, Damage 2d6+1, RoF 1, AP 1», «FUE+d6, PA 2»."""

import re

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
AP = re.compile(r"\b(?:ap|pa):? ?([0-9]{1,3})", re.I)
MINIMUM_STRENGTH = re.compile(
    rf"\b(?:m[ií]n\w{{0,5}}\.? {_STRENGTH}|{_STRENGTH}\.? m[ií]n\w{{0,5}})[.:]{{0,2}} ?{_DICE}", re.I
)
ALWAYS_THROWN = re.compile(r"throw|arroja|grenade|granada|dynamite|dinamita|sling|honda|shuriken|molotov")
BOW = re.compile(r"bows?\b|\barcos?\b|ballesta")


def highest(text: str) -> int:
    return max(map(int, re.findall("[0-9]{1,6}", text)), default=0)


def stated(label: re.Pattern[str], text: str) -> int:
    return highest(match[1]) if (match := label.search(text)) else 0


def uses_strength(damage: str) -> bool:
    return bool(re.search(_STRENGTH, damage, re.I))


def likely_skill(name: str, damage: str, range: str) -> str:
    if not range:
        return "fighting"
    thrown = ALWAYS_THROWN.search(fold(name)) and not re.search("launcher|thrower|lanza(?:gra|lla)", fold(name))
    return "athletics" if thrown or (uses_strength(damage) and not BOW.search(fold(name))) else "shooting"


def damage_in(details: str) -> str:
    """The damage among an item's details, up to the next of them. «heals 2d6» is not damage."""
    details = MINIMUM_STRENGTH.sub("", details)
    labelled = {label.end() for label in DAMAGE_LABEL.finditer(details)}
    is_weapon = labelled or RANGE.search(details)
    for roll in DAMAGE.finditer(details):
        before, after = details[: roll.start()].rstrip()[-1:], details[roll.end() :].lstrip()[:1]
        alone = before in ",;" and after in ",;.(/"
        if is_weapon or alone or (uses_strength(roll[0]) and "+" in roll[0]):
            return re.split("[,;]", details[roll.start() :], maxsplit=1)[0]
    return ""
