"""Cutting pasted text into stat blocks, and each block into its name and its sections."""

import re
import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise

from django.utils.translation import gettext as _

from characters.porting.errors import Unreadable
from characters.porting.imported import check_count
from characters.porting.text import one_line
from games.limits import POST_LENGTH
from rules.text import fold

MAX_LENGTH = 200_000
HEADINGS = {
    "abilities": "special abilities|(?:capacidades|habilidades|aptitudes) especiales|super ?powers|superpoderes",
    "attributes": "attributes|atributos",
    "skills": "skills|habilidades",
    "pace": "pace|paso",
    "parry": "parry|parada",
    "toughness": "toughness|dureza",
    "hindrances": "hindrances|desventajas",
    "edges": "edges|ventajas",
    "gear": "gear|equipment|equipo|weapons|armas",
    "power_points": "power points|puntos de poder",
    "powers": "powers|poderes",
    "other": "charisma|carisma|treasure|tesoro|rank|rango|race|raza|languages|idiomas|advances|avances|notes|notas",
}
NUMBERS = ("pace", "parry", "toughness")
HEADING = re.compile(
    r"\b(?:{})(?:\s?:|(?P<bare>\b))".format(
        "|".join(f"(?P<{key}>{words})".replace(" ", r"\s") for key, words in HEADINGS.items())
    ),
    re.IGNORECASE,
)
# PDFs draw their bullets with symbol fonts, which paste as private-use characters.
BULLET = re.compile(r"[•●▪■◦‣·►▶♦◆„\ue000-\uf8ff\ufffd]+|^[-*–—?] (?=[^\W\d])", re.MULTILINE)
MARKUP = re.compile(r"\*\*|__|^#{1,6} |^> ?|\[/?[biu]\]|^[-=_*~`]{3,}$", re.MULTILINE | re.IGNORECASE)
VERBS = {"is", "are", "was", "were", "has", "have", "es", "son", "era", "fue", "tiene", "tienen", "se", "que"}


@dataclass
class Block:
    # What comes before the first heading: the name, with perhaps a title above it and a description below.
    head: str
    sections: list[tuple[str, str, str]] = field(default_factory=list)
    guessed: bool = False

    def bodies(self, key: str) -> list[str]:
        return [body for each, _heading, body in self.sections if each == key]


def blocks(text: str) -> list[Block]:
    if len(text) > MAX_LENGTH:
        raise Unreadable(_("Stat blocks may add up to %(limit)d characters. Split the text.") % {"limit": MAX_LENGTH})
    text = _unwrapped(text)
    headings = [match for match in HEADING.finditer(text) if _is_heading(text, match)]
    anchors = [index for index, match in enumerate(headings) if _key(match) == "attributes"]
    if not anchors:
        return []
    check_count(len(anchors))
    edges = [0, *(headings[index].start() for index in anchors), len(text)]
    if any(end - start > POST_LENGTH for start, end in pairwise(edges)):
        raise Unreadable(_("A stat block may have up to %(limit)d characters.") % {"limit": POST_LENGTH})
    ends = [*(match.start() for match in headings[1:]), len(text)]
    sections = [(_key(match), match[0], text[match.end() : end]) for match, end in zip(headings, ends, strict=True)]
    found, start = [Block(text[: headings[0].start()])], 0
    for anchor, next_anchor in pairwise(anchors):
        cut = _boundary(sections, start, anchor, next_anchor)
        key, heading, body = sections[cut - 1]
        body, head, guessed = _split_off_head(body)
        found[-1].sections = [*sections[start : cut - 1], (key, heading, body)]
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


def _key(heading: re.Match[str]) -> str:
    return next(key for key in HEADINGS if heading[key])


def _is_heading(text: str, match: re.Match[str]) -> bool:
    before, after = text[max(0, match.start() - 200) : match.start()], text[match.end() : match.end() + 60]
    if before.rfind("(") > before.rfind(")") and match[0].endswith(":") and _key(match) in (*NUMBERS, "power_points"):
        return False
    if _key(match) == "attributes":
        return bool(re.match(r"[\s•]{0,3}[^\W\d]{3,10}[.:]?\s?1?d\s?[0-9]", after, re.IGNORECASE))
    if _key(match) in NUMBERS:
        # Neither «Flying Pace: 24» nor «Aquatic: Pace 6» is the character's.
        opens = re.search(r"(?:^|[\n;,.|)•0-9—]) ?$", before) and not re.search(r":\s$", before)
        bare_row = re.search(r"(?:parry|parada|toughness|dureza) [0-9]", before[-25:] + match[0] + after[:25], re.I)
        return bool(opens and re.match(r"\s?[0-9]", after) and (match["bare"] is None or bare_row))
    if match["bare"] is None:
        return not (_key(match) in ("other", "gear", "powers") and _ends_a_label(before))
    # With no colon, it must open its line and be followed by dice, or stand alone on it.
    listed = _key(match) == "skills" and re.match(r" [^\d.,:]{3,30} d[0-9]", after, re.IGNORECASE)
    return before.endswith("\n") and bool(listed or (after.startswith("\n") and match[0][0].isupper()))


def _ends_a_label(before: str) -> bool:
    """As in «• Natural Weapons: Str+d4», which is an ability and not a section."""
    return bool(re.search(r"•[^:\n]{2,30}$", before))


def _boundary(sections: list[tuple[str, str, str]], start: int, anchor: int, next_anchor: int) -> int:
    """The first section of the next block: at the latest, the first that the present one already has."""
    keys = [key for key, _heading, _body in sections[: next_anchor + 1]]
    once = ("attributes", "skills", *NUMBERS, "edges", "hindrances")
    latest = next(at for at in range(anchor + 1, next_anchor + 1) if keys[at] in once and keys[at] in keys[start:at])
    named = (at for at in range(latest, anchor, -1) if not _split_off_head(sections[at - 1][2])[2])
    return next(named, latest)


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
