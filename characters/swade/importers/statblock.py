"""A stat block as the books print it, in English or in Spanish."""

import re

from django.utils.translation import gettext as _

from characters.porting.errors import Unreadable, excerpt
from characters.porting.imported import Imported
from characters.porting.text import one_line
from characters.swade.importers import equipment, lists, naming, weapons
from characters.swade.importers.blocks import Block, Section, blocks
from characters.swade.importers.headings import ENTRY, NUMBERS, UNKNOWN
from characters.swade.importers.transcript import SavageTranscript
from characters.swade.names import PLACES, SHEET

DIE = re.compile(r"(?:\b1|(?<![0-9]))d ?[0-9]+(?: ?[-+–−] ?[0-9]+)?(?P<after> ?\)| ?\([^()]{0,60}\))?", re.I)
NUMBER = re.compile(r"(?P<value>[0-9]{1,4})\b[\"″”]?(?: ?[(\[] ?\+?(?P<armor>[0-9]{1,3}) ?[)\]])?")
# «8 (2/1)», «9 (3, plate armor)». The torso comes first.
ARMOR_AND_MORE = re.compile(r"[0-9/]+ ?\( ?\+?([0-9]{1,2})(?: ?[/,;*]| [-–—] | (?:de )?(?:armou?r|armadura))", re.I)
WITHOUT_ARMOR = re.compile(r"[0-9]+ ?\( ?([0-9]{1,2}),? (?:w/o|without|unarmou?red|sin)\b", re.I)
# «Size 2», «Size: Normal (2)», but not a height.
SIZE = re.compile(
    r"(?:size|tama[ñn]o):? ?(?:[^\W\d]+ (?=\())?\(?([-+–−]? ?[0-9]{1,2})\b(?!['′’\"″]|[.,][0-9]| ?(?:m|ft)\b)", re.I
)
NATURAL_ARMOR = re.compile(r"(?:natural )?(?:armou?r|armadura)(?: natural)?:? ?\(?\+? ?([0-9]{1,2})\b", re.I)
POWER_POINTS = re.compile(r"(?:power points|puntos de poder): ?([0-9]{1,3})\b", re.I)
POINTS_IN_HEADING = re.compile(
    r"\((?:(?:pp|power points|puntos de poder):? ?([0-9]{1,3})|([0-9]{1,3}) ?(?:pp|power points|puntos de poder))\)",
    re.I,
)
DASH = re.compile(r" (?:--?|[–—]) ")
NEXT_ATTACK = re.compile(r"(?<=[,;.]) (?=[^\W\d][^:,;.()]{1,30}: ?(?:str|fue|[0-9]*d[0-9]))", re.I)
# What follows a blank line, and is neither a bullet nor the rest of a sentence.
PARAGRAPH = re.compile(r"(?<=[^,;\s])\n\n(?=[^•(a-záéíóúñ0-9])")
LISTS = ("edges", "hindrances", "powers", "gear", "weapons", "armor", "abilities", "attacks")
PUNCTUATION = " ,;.:|/•\n"


def read(text: str) -> list[Imported]:
    return [_character(block) for block in blocks(text)]


def _character(block: Block) -> Imported:
    to = SavageTranscript(_("Stat block"), "", npc=True)
    naming.read_name(to, block)
    try:
        for body in block.bodies("attributes") + block.bodies("skills"):
            _traits(to, one_line(body.replace("•", " ")))
        to.require_attributes()
        _check_ending(block)
        sections = block.sections
        if not block.is_double_spaced:
            sections = [_without_prose(to, section) for section in sections]
        for section in sections:
            _section(to, section)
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


def _traits(to: SavageTranscript, text: str) -> None:
    start = 0
    for die in DIE.finditer(text):
        *strays, name = lists.items(text[start : die.start()]) or [""]
        after, start = (die["after"] or "").strip(), die.end()
        for stray in strays:
            to.set_aside(stray, "")
        # «Language (English d6)»
        to.trait(name + after if after == ")" else name, die[0].removesuffix(after).strip())
        if after.startswith("("):
            to.note(name, after)
    for stray in lists.items(text[start:]):
        to.set_aside(stray, "")


def _section(to: SavageTranscript, section: Section) -> None:
    key, text = section.key, one_line(section.body).strip(PUNCTUATION)
    if section.body.count("(") != section.body.count(")"):
        to.warn(_("A bracket is not closed in «%(section)s». Is the text cut short?"), section=section.title)
    if key != UNKNOWN and "(" in section.title:
        _remark(to, section)
    if key == "edges":
        for edge in lists.names(section.body):
            to.edge(edge)
    elif key in ("hindrances", "powers"):
        to.write(key, "\n".join(lists.names(section.body)))
    elif key == "armor" and re.match(r"\+?[0-9]", text):
        _ability(to, f"{_('Armor')}: {text}")
    elif key in ("gear", "armor", "weapons"):
        equipment.read_gear(to, section.body, only_weapons=key == "weapons")
    elif key == "abilities":
        for ability in lists.entries(section.body):
            _ability(to, ability)
    elif key == "attacks":
        _attacks(to, section.body)
    elif key == "size":
        _size(to, section.title, text)
    elif key == "other":
        to.note(section.title, text)
    elif key == UNKNOWN and text:
        to.set_aside(section.title, text)


def _remark(to: SavageTranscript, section: Section) -> None:
    points = POINTS_IN_HEADING.search(section.title)
    if points and section.key == "powers":
        to.sheet["power_points"] = int(points[1] or points[2])
    else:
        to.set_aside(section.title, "")


def _without_prose(to: SavageTranscript, section: Section) -> Section:
    """A paragraph below a list is no part of it."""
    gap = PARAGRAPH.search(section.body)
    if section.key not in LISTS or not gap:
        return section
    listed, prose = section.body[: gap.start()], section.body[gap.end() :]
    is_spread_out = listed.startswith("\n\n") and "•" not in listed
    if section.key == "abilities" and "•" not in listed and ENTRY.match(prose):
        return section
    is_open = listed.count("(") > listed.count(")")
    has_more = "•" in prose.rstrip(PUNCTUATION) or weapons.opens_with_damage(prose.partition(":")[2])
    if is_spread_out or is_open or has_more or equipment.has_weapon(prose):
        return section
    to.set_aside(one_line(prose), "")
    return section._replace(body=listed)


def _size(to: SavageTranscript, title: str, text: str) -> None:
    if size := SIZE.match(f"{title} {text}"):
        to.sheet["size"] = int(re.sub("[–−]", "-", size[1]).replace(" ", ""))
    elif text.lower() != "normal":
        to.set_aside(title, text)


def _attacks(to: SavageTranscript, body: str) -> None:
    """They are written like abilities, or like gear."""
    for entry in lists.entries(NEXT_ATTACK.sub("\n", body)):
        for attack in [entry.rstrip(",;")] if ":" in entry else lists.items(entry):
            if not _ability(to, attack):
                to.warn(_("«%(name)s» has no skill or no damage roll, so it is only among the powers."), name=attack)


def _ability(to: SavageTranscript, ability: str) -> bool:
    """Whether it gave the sheet a number or a weapon."""
    to.write("powers", ability)
    # Some lists have a dash for the colon.
    labelled = ability if ":" in ability else DASH.sub(":", ability, count=1)
    name, _colon, text = labelled.partition(":")
    if points := POWER_POINTS.search(ability):
        to.sheet["power_points"] = int(points[1])
    if SIZE.match(ability):
        _size(to, ability, "")
    elif armor := NATURAL_ARMOR.match(ability):
        to.sheet["armor"] = dict.fromkeys(PLACES, int(armor[1])) | to.sheet.get("armor", {})
    elif weapons.opens_with_damage(text):
        equipment.read_weapon(to, name.strip(), text.strip())
    elif equipment.has_weapon(name):
        return equipment.read_brackets(to, name)
    else:
        return False
    return True


def _numbers(to: SavageTranscript, block: Block) -> None:
    printed = {key: _number(to, block, key) for key in (*NUMBERS, "power_points")}
    for key in ("pace", "power_points"):
        if number := printed[key]:
            to.sheet[key] = int(number["value"])
    if toughness := printed["toughness"]:
        listed, included = to.sheet.get("armor", {}), _armor_in(toughness)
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


def _armor_in(toughness: re.Match[str]) -> int:
    if toughness["armor"]:
        return int(toughness["armor"])
    if bare := WITHOUT_ARMOR.match(toughness.string):
        return max(0, int(toughness["value"]) - int(bare[1]))
    if armor := ARMOR_AND_MORE.match(toughness.string):
        return int(armor[1])
    return 0


def _number(to: SavageTranscript, block: Block, key: str) -> re.Match[str] | None:
    found = None
    for body in (one_line(body).strip(PUNCTUATION) for body in block.bodies(key)):
        number = None if found else NUMBER.match(body)
        if not number or body[number.end() :]:
            to.set_aside(SHEET[key], body)
        found = found or number
    return found
