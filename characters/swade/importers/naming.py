"""Finding a stat block's name among the title, the rank and the description that may surround it."""

import re

from django.utils.translation import gettext as _

from characters.porting.text import one_line
from characters.swade.importers.blocks import Block, is_name
from characters.swade.importers.transcript import SavageTranscript
from rules.text import fold

WILD_CARD = re.compile(r"^(?:[•★☆✪*♠]|W(?= [A-Z])) ?|[(\[]?\b(?:(?i:wild ?card|comod[ií]n)|WC)\b[)\]]?:?")
RANK = re.compile(
    r"\b(?:novice|seasoned|veteran|heroic|legendary|(?:novat|experimentad|veteran|heroic|legendari)[ao])\b"
)
KIND = re.compile(
    r"\b(?:male|female|non.?binary|hombre|mujer|varon|xp|px|rank|rango"
    r"|human[ao]?|elf[ao]?|elven|dwarf|dwarven|enan[ao]|half.\w+|halfling|median[ao]|android|gnome)\b"
)


def read_name(to: SavageTranscript, block: Block) -> None:
    lines = block.head.strip().split("\n")
    if labelled := next(filter(str.strip, block.bodies("name")), ""):
        name, *below = labelled.strip(" \n•;,|").split("\n")
        above, is_sure = lines, True
    else:
        at = _name_line(lines)
        above, name, below = lines[:at], lines[at], lines[at + 1 :]
        is_sure = not (at or block.guessed or _is_rank(name))
    marked = [line for line in above + below if WILD_CARD.fullmatch(line.strip("•")) and line != "•"]
    to.sheet["wild_card"] = bool(marked or WILD_CARD.search(name))
    to.name = one_line(WILD_CARD.sub(" ", name)).strip(" :,-–—")
    if not is_sure:
        to.warn(_("«%(name)s» was taken as the name. Check that it is."), name=to.name)
    for part in (above, below):
        to.write("notes", one_line(" ".join(part)).strip(" •"))


def _name_line(lines: list[str]) -> int:
    """The first line, unless that is a title: then a later one opens a paragraph, or the description names it."""
    names: list[int] = []
    for at, line in enumerate(lines):
        if names and _is_rank(line):
            break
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


def _is_rank(line: str) -> bool:
    """«Novice Male Human, Ferryman» is, and «Veteran Soldier» is somebody."""
    text = fold(line)
    if not RANK.search(text):
        return False
    return bool(RANK.fullmatch(text) or KIND.search(text) or (RANK.match(text) and "," in text))
