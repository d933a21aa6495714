"""Cutting pasted text into stat blocks, and each block into its name and its sections."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.porting.errors import Unreadable
from characters.porting.imported import check_count
from characters.porting.text import one_line
from characters.swade.importers.headings import NUMBERS, headings
from games.limits import POST_LENGTH
from rules.text import fold

MAX_LENGTH = 200_000
# PDFs draw their bullets with symbol fonts, which paste as private-use characters.
BULLET = re.compile(r"[•●▪■◦‣·►▶♦◆„\ue000-\uf8ff\ufffd]+|^[-*–—?] (?=[^\W\d])", re.MULTILINE)
MARKUP = re.compile(r"\*\*|__|^#{1,6} |^> ?|\[/?[biu]\]|^[-=_*~`]{3,}$", re.MULTILINE | re.IGNORECASE)
VERBS = {"is", "are", "was", "were", "has", "have", "es", "son", "era", "fue", "tiene", "tienen", "se", "que"}


class Section(NamedTuple):
    key: str
    heading: str
    body: str

    @property
    def title(self) -> str:
        return one_line(self.heading).strip(" :")


@dataclass
class Block:
    # What comes before the first heading: the name, with perhaps a title above it and a description below.
    head: str
    sections: list[Section] = field(default_factory=list)
    guessed: bool = False

    def bodies(self, key: str) -> list[str]:
        return [section.body for section in self.sections if section.key == key]

    @property
    def is_double_spaced(self) -> bool:
        """Some pages paste with a blank line after every line, where it means nothing."""
        return not re.search(r"[^\n]\n[^\n]", "".join(section.heading + section.body for section in self.sections))


def blocks(text: str) -> list[Block]:
    if len(text) > MAX_LENGTH:
        raise Unreadable(_("Stat blocks may add up to %(limit)d characters. Split the text.") % {"limit": MAX_LENGTH})
    text = _unwrapped(text)
    marks = headings(text)
    anchors = [index for index, mark in enumerate(marks) if mark.key == "attributes"]
    if not anchors:
        return []
    check_count(len(anchors))
    edges = [0, *(marks[index].start for index in anchors), len(text)]
    if any(end - start > POST_LENGTH for start, end in pairwise(edges)):
        raise Unreadable(_("A stat block may have up to %(limit)d characters.") % {"limit": POST_LENGTH})
    ends = [*(mark.start for mark in marks[1:]), len(text)]
    sections = [
        Section(mark.key, text[mark.start : mark.end], text[mark.end : end])
        for mark, end in zip(marks, ends, strict=True)
    ]
    found, start = [Block(text[: marks[0].start])], 0
    for anchor, next_anchor in pairwise(anchors):
        cut = _boundary(sections, start, anchor, next_anchor)
        last = sections[cut - 1]
        body, head, guessed = _split_off_head(last.body)
        if guessed and sections[cut].key == "name":
            body, head = last.body, ""
        found[-1].sections = [*sections[start : cut - 1], last._replace(body=body)]
        found.append(Block(head, guessed=guessed))
        start = cut
    found[-1].sections = sections[start:]
    return found


def _unwrapped(text: str) -> str:
    """Undo what a page's layout did to the words."""
    text = re.sub("[ﬀ-ﬆ]", lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    text = unicodedata.normalize("NFC", re.sub("\xad\n?", "", text))
    text = "\n".join(one_line(MARKUP.sub("", line.strip())) for line in text.split("\n"))
    text = re.sub(r"(?<=[^\W\d]{2})-\n(?=[^\W\d])", lambda cut: _hyphen(text[cut.start() - 1], text[cut.end()]), text)
    return re.sub(r"\n{3,}", "\n\n", BULLET.sub("•", text)).strip()


def _hyphen(before: str, after: str) -> str:
    """«Fleet-Footed» keeps its hyphen, and «Intimi-dation» does not."""
    return "-" if before.islower() and after.isupper() else ""


def _boundary(sections: list[Section], start: int, anchor: int, next_anchor: int) -> int:
    """The first section of the next block: at the latest, the first that the present one already has."""
    keys = [section.key for section in sections[: next_anchor + 1]]
    once = ("attributes", "skills", *NUMBERS, "edges", "hindrances")
    latest = next(at for at in range(anchor + 1, next_anchor + 1) if keys[at] in once and keys[at] in keys[start:at])
    for at in range(latest, anchor, -1):
        _body, _head, guessed = _split_off_head(sections[at - 1].body)
        if keys[at] == "name" or not guessed:
            return at
    return latest


def _split_off_head(body: str) -> tuple[str, str, bool]:
    """A block's last section runs on into the next one's name. Without a blank line between them it is a guess."""
    lines = body.split("\n")
    possible = [
        at
        for at in range(1, len(lines))
        if is_name(lines[at], "".join(lines[at + 1 : at + 2]))
        and not (lines[at - 1] or lines[at - 2]).endswith((",", ";", "("))
        and any(lines[:at])
    ]
    apart = [at for at in possible if not lines[at - 1]]
    closed = [at for at in possible if re.search(r"[.)0-9—]$", lines[at - 1])]
    at = next(iter(apart or closed or possible[-1:]), len(lines))
    return "\n".join(lines[:at]), "\n".join(lines[at:]), not apart


def is_name(line: str, following: str) -> bool:
    words = fold(line).split()
    # Case tells a sentence from a name, in a text that has both cases.
    runs_on = line != line.lower() and (following[:1].islower() or sum(map(str.islower, line.split())) > 3)
    return (
        0 < len(words) <= 7
        and any(map(str.isalpha, line))
        and not (runs_on or VERBS.intersection(words) or line.count("(") != line.count(")"))
        and not re.search(r":|[.,;]$|\bd[0-9]|^\(", line, re.IGNORECASE)
    )
