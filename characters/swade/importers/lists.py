"""Cutting a stat block's section into the things that it lists."""

import re

from characters.porting.text import one_line
from characters.swade.importers.headings import ENTRY

# Where an ability starts when the bullets were lost: «Bite: …», «Armor +2».
UNBULLETED = re.compile(r"\n(?=[^\n:.,]{1,40}:|(?:size|tama[ñn]o|armou?r|armadura) [-+–−]?[0-9])", re.I)
# One that lost its bullet among others that kept theirs.
LOST_BULLET = re.compile(r"(?<=\.)\n+(?=[A-ZÁÉÍÓÚ][^\n:.,•]{1,30}: )")


def items(text: str) -> list[str]:
    return [item for run in runs(text) for item in run]


def runs(text: str) -> list[list[str]]:
    """Split a list outside its brackets. Within a run there were only commas, which a name may have too."""
    found, depth = [[""]], 0
    for piece in re.split(r"([(),;•]|(?<=\))\. )", one_line(_with_bullets(text))):
        depth = max(0, depth + (piece == "(") - (piece == ")"))
        if depth or piece not in (",", ";", "•", ". "):
            found[-1][-1] += piece
        elif piece == ",":
            found[-1].append("")
        else:
            found.append([""])
    return [[item.strip(" :|").rstrip(".") for item in run if any(map(str.isalnum, item))] for run in found]


def _with_bullets(text: str) -> str:
    """Under a heading on a line of its own, a list with no commas has one thing to a line."""
    lines = [line for line in text.split("\n") if line]
    are_whole = all(line[0].isupper() and line.count("(") == line.count(")") for line in lines)
    has_commas = re.search("[,;]", re.sub(r"\([^()]*\)", "", text))
    if text.startswith("\n") and are_whole and not has_commas:
        return "•".join(lines)
    return text


def entries(text: str) -> list[str]:
    """Split a list whose items have a description, like «Bite: Str+d4, AP 1»."""
    found = UNBULLETED.split(text.replace("•", ""))
    if text.count("•") > 1:
        found = LOST_BULLET.sub("•", text).split("•")
    return [one_line(entry) for entry in found if entry.strip()]


def names(text: str) -> list[str]:
    """Edges, Hindrances or powers, with or without a description each."""
    if text.lstrip(" ").startswith("\n") and ENTRY.match(text):
        return entries(text)
    return items(text)
