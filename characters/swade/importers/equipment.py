"""The weapons and armor among a stat block's gear and abilities."""

import re

from django.utils.translation import gettext as _

from characters.swade.importers import lists, weapons
from characters.swade.importers.transcript import SavageTranscript
from rules.text import fold

BRACKET = re.compile(r"\(((?:[^()]|\([^()]*\))*+)\)")
WORN_ARMOR = re.compile(
    r"(?:^\+|(?:armou?r|armadura):? \+?) ?([0-9]{1,2})(?= ?(?:$|[,;]|armou?r|de armadura))", re.IGNORECASE
)
HELMET = re.compile(r"helm|casco|yelmo", re.IGNORECASE)
# Equipment tables put these after a comma: «Axe, Great».
QUALIFIER = re.compile(
    r"(?:great|heavy|medium|light|long|short|large|small|battle|hand|war|throwing|bastard|composite|two.handed"
    r"|double.barrel(?:ed)?|sawed.off|pump(?:.action)?|(?:pesad|liger|larg|cort|pequen|median|arrojadiz|recortad)[ao]"
    r"|grande|a dos manos|de (?:mano|batalla|guerra)) ?\("
)
AND_SO_ON = re.compile(r"etc(?:etera)?\b")


def read_gear(to: SavageTranscript, text: str, *, only_weapons: bool = False) -> None:
    for run in lists.runs(text):
        loose: list[str] = []
        for item in run:
            if "(" not in item:
                loose.append(item)
                continue
            first = len(loose) - _parts_of_name(to, loose, item, only_weapons=only_weapons)
            for each in [*loose[:first], ", ".join([*loose[first:], item])]:
                _item(to, each)
            loose = []
        for each in loose:
            _item(to, each)


def _parts_of_name(to: SavageTranscript, loose: list[str], item: str, *, only_weapons: bool) -> int:
    """How many of the bracketless items before this one are the start of its name."""
    if not loose:
        return 0
    if QUALIFIER.match(fold(item)):
        return 1
    if not has_weapon(item):
        return 0
    if AND_SO_ON.match(fold(item)):
        return len(loose)
    if only_weapons:
        name = ", ".join([*loose, item.partition("(")[0].strip()])
        to.warn(_("«%(name)s» was taken as one weapon. Check that it is."), name=name)
        return len(loose)
    return 0


def has_weapon(text: str) -> bool:
    return any(weapons.damage_in(details) for details in BRACKET.findall(text))


def _item(to: SavageTranscript, item: str) -> None:
    to.write("gear", item)
    has_dice = weapons.DAMAGE.search(item) and re.search(r"d[0-9]", item, re.IGNORECASE)
    if not read_brackets(to, item) and has_dice:
        to.warn(_("«%(name)s» has no damage roll, so it is only in the gear."), name=item)


def read_brackets(to: SavageTranscript, item: str) -> bool:
    """Whether it had any weapon or armor, as in «axe (Str+d6) and helmet (+2)»."""
    start = 0
    for bracket in BRACKET.finditer(item):
        name, details = re.sub(r"^(?:and|or|y|o) ", "", item[start : bracket.start()].strip()), bracket[1]
        if weapons.damage_in(details):
            read_weapon(to, name, details)
            # Dice alone may as well be a purse's coins, or what a potion heals.
            if weapons.DAMAGE.fullmatch(details.strip()) and not weapons.uses_strength(details):
                to.warn(_("«%(name)s» was taken as a weapon for close combat. Check that it is."), name=name)
            start = bracket.end()
        elif armor := WORN_ARMOR.search(details):
            worn, place = to.sheet.setdefault("armor", {}), "head" if HELMET.search(name) else "torso"
            worn[place] = max(worn.get(place, 0), int(armor[1]))
            start = bracket.end()
    return bool(start)


def read_weapon(to: SavageTranscript, name: str, details: str) -> None:
    distances = weapons.RANGE.search(details)
    weapon = weapons.Described(
        name=name,
        damage=weapons.damage_in(details),
        range=distances[0] if distances else "",
        rof=str(weapons.stated(weapons.RATE_OF_FIRE, details)),
        ap=str(weapons.stated(weapons.AP, details)),
    )
    to.weapon(weapon, also_in_hand=weapon.is_thrown_or_held)
