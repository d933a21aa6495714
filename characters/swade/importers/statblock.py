"""A stat block as the books print it, in English or in Spanish."""

import re

from django.utils.translation import gettext as _

from characters.porting.errors import Unreadable, excerpt
from characters.porting.imported import Imported
from characters.porting.text import one_line
from characters.swade.importers import weapons
from characters.swade.importers.blocks import NUMBERS, Block, blocks, is_name
from characters.swade.importers.transcript import SavageTranscript
from characters.swade.names import PLACES, SHEET
from rules.text import fold

WILD_CARD = re.compile(r"^(?:[•★☆✪*♠]|W(?= [A-Z])) ?|[(\[]?\b(?:(?i:wild ?card|comod[ií]n)|WC)\b[)\]]?:?")
DIE = re.compile(r"(?:\b1|(?<![0-9]))d ?[0-9]+(?: ?[-+–−] ?[0-9]+)?(?P<after> ?\)| ?\([^()]{0,60}\))?", re.I)
NUMBER = re.compile(r"(?P<value>[0-9]{1,4})\b[\"″”]?(?: ?\( ?\+?(?P<armor>[0-9]{1,3}) ?\))?")
SIZE = re.compile(r"(?:size|tama[ñn]o):? ?\(?([-+–−]? ?[0-9]{1,2})\b", re.I)
NATURAL_ARMOR = re.compile(r"(?:armou?r|armadura)(?: natural)?:? ?\(?\+? ?([0-9]{1,2})\b", re.I)
WORN_ARMOR = re.compile(r"(?:^|armou?r |armadura )\+ ?([0-9]{1,2})(?= ?(?:$|[,;]|armou?r|de armadura))", re.I)
HELMET = re.compile(r"helm|casco|yelmo", re.I)
# Where an ability starts when the bullets were lost: «Bite: …», «Armor +2».
UNBULLETED = re.compile(r"\n(?=[^\n:.,]{1,40}:|(?:size|tama[ñn]o|armou?r|armadura) [-+–−]?[0-9])", re.I)
PUNCTUATION = " ,;.:|•\n"


def read(text: str) -> list[Imported]:
    return [_character(block) for block in blocks(text)]


def _character(block: Block) -> Imported:
    to = SavageTranscript(_("Stat block"), "", npc=True)
    _head(to, block)
    try:
        for body in block.bodies("attributes") + block.bodies("skills"):
            _traits(to, one_line(body.replace("•", " ")))
        to.require_attributes()
        _check_ending(block)
        _lists(to, block)
        _numbers(to, block)
        return to.finish()
    except Unreadable as error:
        # Among thirty blocks, the message must say which.
        raise Unreadable(f"{excerpt(to.name)}: {error}".removeprefix(": ")) from None


def _check_ending(block: Block) -> None:
    _key, heading, body = block.sections[-1]
    stops_short = body.count("(") > body.count(")") or body.rstrip().endswith(("+", ",", "/"))
    if stops_short or not any(map(block.bodies, NUMBERS)):
        message = _("The text seems cut short: it ends at «%(text)s». Paste the whole block, with its Toughness.")
        raise Unreadable(message % {"text": excerpt(one_line(heading + body)[-40:])})


def _head(to: SavageTranscript, block: Block) -> None:
    lines = block.head.strip().split("\n")
    at = _name_line(lines)
    marked = [line for line in lines if WILD_CARD.fullmatch(line.strip("•")) and line != "•"]
    to.sheet["wild_card"] = bool(marked or WILD_CARD.search(lines[at]))
    to.name = one_line(WILD_CARD.sub(" ", lines[at])).strip(" :,-–—")
    if at or block.guessed:
        to.warn(_("«%(name)s» was taken as the name. Check that it is."), name=to.name)
    for part in (lines[:at], lines[at + 1 :]):
        to.write("notes", one_line(" ".join(part)))


def _name_line(lines: list[str]) -> int:
    """The first line, unless that is a title: then a later one opens a paragraph, or the description names it."""
    names: list[int] = []
    for at, line in enumerate(lines):
        if is_name(line, "".join(lines[at + 1 : at + 2])) and not WILD_CARD.fullmatch(line):
            names.append(at)
        elif line and names:
            break
    if not names:
        return 0
    description = set(re.findall(r"\w{4,}", fold(" ".join(lines[names[-1] + 1 :]))))
    mentioned = [at for at in names if description.intersection(re.findall(r"\w{4,}", fold(lines[at]))[:1])]
    openers = [at for at in names if at and not lines[at - 1]]
    return (mentioned[:1] or openers[-1:] or names)[0]


def _traits(to: SavageTranscript, text: str) -> None:
    start = 0
    for die in DIE.finditer(text):
        *strays, name = _items(text[start : die.start()]) or [""]
        after, start = (die["after"] or "").strip(), die.end()
        for stray in strays:
            to.set_aside(stray, "")
        # «Language (English d6)»
        to.trait(name + after if after == ")" else name, die[0].removesuffix(after).strip())
        if after.startswith("("):
            to.note(name, after)
    for stray in _items(text[start:]):
        to.set_aside(stray, "")


def _items(text: str) -> list[str]:
    """Split a list at the commas that are outside brackets."""
    items, depth = [""], 0
    for piece in re.split(r"([(),;•]|(?<=\))\. )", one_line(text)):
        depth = max(0, depth + (piece == "(") - (piece == ")"))
        if piece in (",", ";", "•", ". ") and not depth:
            items.append("")
        else:
            items[-1] += piece
    return [item.strip(" :|").rstrip(".") for item in items if any(map(str.isalnum, item))]


def _lists(to: SavageTranscript, block: Block) -> None:
    for key, heading, body in block.sections:
        if body.count("(") != body.count(")"):
            to.warn(_("A bracket is not closed in «%(section)s». Is the text cut short?"), section=heading.strip(":"))
        if key == "edges":
            for item in _items(body):
                to.edge(item)
        elif key in ("hindrances", "powers"):
            to.write(key, "\n".join(_items(body)))
        elif key == "gear":
            for item in _items(body):
                _gear(to, item)
        elif key == "abilities":
            for ability in body.split("•") if body.count("•") > 1 else UNBULLETED.split(body.replace("•", "")):
                _ability(to, one_line(ability))
        elif key == "other":
            to.note(one_line(heading).strip(" :"), one_line(body).strip(PUNCTUATION))


def _gear(to: SavageTranscript, item: str) -> None:
    to.write("gear", item)
    start = 0
    for bracket in re.finditer(r"\(((?:[^()]|\([^()]*\))*+)\)", item):
        name, details = re.sub(r"^(?:and|or|y|o) ", "", item[start : bracket.start()].strip()), bracket[1]
        if damage := weapons.damage_in(details):
            _weapon(to, name, damage, details)
            start = bracket.end()
        elif armor := WORN_ARMOR.search(details):
            worn, place = to.sheet.setdefault("armor", {}), "head" if HELMET.search(name) else "torso"
            worn[place] = max(worn.get(place, 0), int(armor[1]))
            start = bracket.end()
    if not start and weapons.DAMAGE.search(item) and re.search(r"d[0-9]", item, re.I):
        to.warn(_("«%(name)s» has no damage roll, so it is only in the gear."), name=item)


def _weapon(to: SavageTranscript, name: str, damage: str, details: str) -> None:
    range = match[0] if (match := weapons.RANGE.search(details)) else ""
    numbers = {
        "rof": str(weapons.stated(weapons.RATE_OF_FIRE, details)),
        "ap": str(weapons.stated(weapons.AP, details)),
    }
    if weapons.likely_skill(name, damage, range) == "athletics" and not weapons.ALWAYS_THROWN.search(fold(name)):
        # A spear or a knife with a range is also used in the hand.
        to.weapon(name, damage, **numbers)
        name = _("%(weapon)s (thrown)") % {"weapon": name}
    to.weapon(name, damage, range=range, **numbers)


def _ability(to: SavageTranscript, ability: str) -> None:
    to.write("powers", ability)
    name, _colon, text = ability.partition(":")
    text = weapons.DAMAGE_LABEL.sub("", text, count=1).strip()
    if size := SIZE.match(ability):
        to.sheet["size"] = int(re.sub("[–−]", "-", size[1]).replace(" ", ""))
    elif armor := NATURAL_ARMOR.match(ability):
        to.sheet["armor"] = dict.fromkeys(PLACES, int(armor[1])) | to.sheet.get("armor", {})
    elif (weapons.DAMAGE.match(text) or weapons.RANGE.search(text)) and (damage := weapons.damage_in(text)):
        _weapon(to, name.strip(), damage, text)


def _numbers(to: SavageTranscript, block: Block) -> None:
    printed = {key: _number(to, block, key) for key in (*NUMBERS, "power_points")}
    for key in ("pace", "power_points"):
        if number := printed[key]:
            to.sheet[key] = int(number["value"])
    if toughness := printed["toughness"]:
        listed, included = to.sheet.get("armor", {}), int(toughness["armor"] or 0)
        if listed.get("torso") and not included:
            to.warn(_("It has armor, but its Toughness shows none in brackets, so none is counted."))
            listed = {}
        to.wear(listed | {"torso": included})
    for key in ("parry", "toughness"):
        number = printed[key]
        to.defence(key, int(number["value"]) if number else 0, doubt=True)
    if absent := [str(SHEET[key]) for key in NUMBERS if not printed[key]]:
        to.warn(
            _("Not found, so worked out by the rules: %(fields)s. Is the text cut short?"), fields=", ".join(absent)
        )
    if not block.bodies("skills"):
        to.warn(_("It has no skills."))


def _number(to: SavageTranscript, block: Block, key: str) -> re.Match[str] | None:
    found = None
    for body in (one_line(body).strip(PUNCTUATION) for body in block.bodies(key)):
        number = None if found else NUMBER.match(body)
        if not number or body[number.end() :]:
            to.set_aside(SHEET[key], body)
        found = found or number
    return found
