"""Finding a stat block's headings, those that are known and those that only look like one."""

import re
from dataclasses import dataclass, replace

from characters.swade.importers import weapons

WORDS = {
    "abilities": "special abilities|(?:capacidades|habilidades|aptitudes) especiales|super ?powers|superpoderes",
    "attributes": "attributes|atributos",
    "skills": "skills|habilidades",
    "pace": "pace|paso",
    "parry": "parry|parada",
    "toughness": "toughness|dureza",
    "size": "size|tama[ñn]o",
    "hindrances": "hindrances|desventajas",
    "edges": "edges|ventajas",
    "gear": "gear|equipment|equipo|shields?|escudos?",
    "weapons": "weapons?|armas?",
    "armor": "armou?r|armaduras?",
    "attacks": "attacks?|ataques?",
    "power_points": "power points|puntos de poder",
    "powers": "powers|poderes|spells|hechizos|conjuros",
    "name": "name|nombre",
    "other": (
        "charisma|carisma|treasure|tesoro|rank|rango|race|raza|ancestry|especie|languages?|idiomas?|advances|avances"
        "|notes|notas|running die|dado de carrera|wealth|dinero|bennies|benis|description|descripci[oó]n"
    ),
}
UNKNOWN = "unknown"
NUMBERS = ("pace", "parry", "toughness")
ROW = (*NUMBERS, "size", "power_points")
TRAITS = ("attributes", "skills")
# These are headings wherever they stand. The other words also name abilities and things.
CERTAIN = ("abilities", *TRAITS, *NUMBERS, "hindrances", "edges")

# A list's heading may have a remark, as in «Powers (15 PP):». Dice or a bonus in it would make that a thing's details.
REMARK = r" ?\((?![-+–−]|[^()\n]{0,40}d[0-9])[^()\n]{1,40}\)"
WITH_REMARK = ("abilities", "skills", "hindrances", "edges", "gear", "weapons", "attacks", "powers")

_KNOWN = "|".join(f"(?P<{key}>{words})".replace(" ", r"\s") for key, words in WORDS.items())
KNOWN = re.compile(rf"\b(?:{_KNOWN})(?:(?P<remark>{REMARK})?\s?:|(?P<bare>\b))", re.IGNORECASE)
_LABEL = r"[^\W\d]{2,20}(?:(?: [&/] |[ /'’-])[^\W\d]{1,20}){0,3}"
LABEL = re.compile(rf"(?:^|(?<=[•;,.|/)0-9])) ?(?P<label>{_LABEL}(?:{REMARK})? ?:)(?!//)", re.MULTILINE)
ENTRY = re.compile(r"[\s•]{0,4}[^\n:.,]{1,40}:")
DEFENCE = re.compile(r"\b(?:parry|parada|toughness|dureza):?\s[0-9]", re.IGNORECASE)
LOOK_BACK, LOOK_AHEAD = 200, 400


@dataclass(frozen=True)
class Heading:
    key: str
    start: int
    end: int
    has_colon: bool = True


@dataclass(frozen=True)
class Place:
    """What lies around a word that may be a heading."""

    words: str
    before: str
    after: str

    @classmethod
    def of(cls, text: str, heading: Heading) -> "Place":
        before = text[max(0, heading.start - LOOK_BACK) : heading.start]
        return cls(text[heading.start : heading.end], before, text[heading.end : heading.end + LOOK_AHEAD])

    @property
    def opens_line(self) -> bool:
        return bool(re.search(r"(?:^|\n)(?:• ?)?\Z", self.before))

    @property
    def is_bulleted(self) -> bool:
        return self.before.endswith(("•", "• "))

    @property
    def in_bulleted_line(self) -> bool:
        return "•" in self.before.rpartition("\n")[2]

    @property
    def is_capitalised(self) -> bool:
        """As far as can be told in a text that may have no capitals."""
        return self.words[0].isupper() or self.before == self.before.lower()

    @property
    def in_brackets(self) -> bool:
        return self.before.rfind("(") > self.before.rfind(")")

    @property
    def continues_list(self) -> bool:
        return self.before.rstrip().endswith(",")

    @property
    def stands_alone(self) -> bool:
        return self.opens_line and self.after.startswith("\n")

    @property
    def has_damage(self) -> bool:
        return weapons.opens_with_damage(self.after.lstrip().partition("\n")[0])

    def is_followed_by(self, pattern: str) -> bool:
        return bool(re.match(pattern, self.after, re.IGNORECASE))


def headings(text: str) -> list[Heading]:
    """A word is a heading or not according to the section that it stands in, so they are judged in order."""
    found: list[Heading] = []
    for candidate in _candidates(text):
        place = Place.of(text, candidate)
        if not found:
            accepted = candidate.key != UNKNOWN and _is_known_heading(candidate, place, within="")
        else:
            accepted = _ends_section(candidate, place, found[-1].key, Place.of(text, found[-1]))
        if accepted:
            found.append(candidate)
    return found


def _candidates(text: str) -> list[Heading]:
    by_end = {}
    for match in KNOWN.finditer(text):
        key = next(key for key in WORDS if match[key])
        if match["remark"] and key not in WITH_REMARK:
            continue
        by_end[match.end()] = Heading(key, match.start(), match.end(), has_colon=match["bare"] is None)
    # In a text that was wrapped again, the words before a heading belong to the section above.
    traits = [each for each in by_end.values() if each.key in TRAITS and each.has_colon]
    keeps_lines = all(Place.of(text, each).opens_line for each in traits)
    for match in LABEL.finditer(text):
        label = Heading(UNKNOWN, match.start("label"), match.end())
        known, place = by_end.get(label.end), Place.of(text, label)
        if not known:
            by_end[label.end] = label
        elif keeps_lines and known.key not in (*TRAITS, *ROW) and place.opens_line and not place.continues_list:
            # «Arcane Powers» are powers, but nothing tells «Edges & Hindrances» apart.
            is_double = len(KNOWN.findall(place.words)) > 1 and known.key in ("edges", "hindrances")
            by_end[label.end] = label if is_double else replace(known, start=min(label.start, known.start))
    return _without_overlaps(list(by_end.values()))


def _without_overlaps(candidates: list[Heading]) -> list[Heading]:
    """Of two that share a word, the one that ends later has the colon."""
    kept: list[Heading] = []
    for candidate in sorted(candidates, key=lambda each: each.end, reverse=True):
        if not kept or candidate.end <= kept[-1].start:
            kept.append(candidate)
    return kept[::-1]


def _ends_section(heading: Heading, place: Place, within: str, section: Place) -> bool:
    if heading.key not in CERTAIN and heading.has_colon and _is_entry(heading, place, within, section):
        return False
    if heading.key == UNKNOWN:
        return _is_unknown_heading(place, within)
    return _is_known_heading(heading, place, within)


def _is_entry(heading: Heading, place: Place, within: str, section: Place) -> bool:
    """Whether a label is one more of its section's list, like «Fighting: d8» or «• Bite: Str+d4»."""
    if within in TRAITS:
        return place.is_followed_by(r"\s?1?d ?[0-9]") and not re.search("running|carrera", place.words, re.IGNORECASE)
    if within == "attacks":
        return place.has_damage
    if within != "abilities" and not (within in ("edges", "hindrances", "powers") and ENTRY.match(section.after)):
        return False
    if place.in_bulleted_line:
        # Where the headings have bullets too, only their words tell them from the abilities.
        return not (section.is_bulleted and heading.key not in (UNKNOWN, "size", "armor") and not place.has_damage)
    if place.has_damage or heading.key == "size" or (heading.key == "armor" and place.is_followed_by(r" ?\+?[0-9]")):
        return True
    if heading.key != UNKNOWN or place.stands_alone:
        return False
    has_bullets = section.after.lstrip().startswith("•")
    more_bullets = place.is_followed_by(r"[^\n•]+(?:\n[^\n•:]+)*\n+•")
    return not (has_bullets and place.opens_line) or more_bullets


def _is_unknown_heading(place: Place, within: str) -> bool:
    if place.in_brackets or not place.is_capitalised:
        return False
    if within in (*ROW, "name"):
        return True
    if place.opens_line:
        return not place.continues_list
    return bool(re.search(r"[.|] ?\Z", place.before))


def _is_known_heading(heading: Heading, place: Place, within: str) -> bool:
    # A bracket that was never closed must not swallow the lines below it.
    is_detail = heading.key in ROW or (heading.key not in CERTAIN and not place.opens_line)
    if place.in_brackets and heading.has_colon and is_detail:
        return False
    if heading.key == "attributes":
        return place.is_followed_by(r"[\s•]{0,3}[^\W\d]{3,10}[.:]?\s?1?d\s?[0-9]")
    if heading.key in NUMBERS:
        return _is_number(heading, place, within)
    if heading.key == "size":
        return _is_size(heading, place, within)
    if heading.key in ("armor", "attacks", "name") and not place.opens_line and within not in ("", *ROW, "other"):
        # «Leather armor: +1» is a thing in a list.
        return heading.has_colon and place.words[0].isupper() and not place.is_followed_by(r"\s?[-+–−0-9]")
    if heading.has_colon:
        return True
    return _is_bare_heading(heading, place)


def _is_bare_heading(heading: Heading, place: Place) -> bool:
    """With no colon, it must open its line and be followed by dice, or stand alone on it."""
    if not place.before.endswith("\n"):
        return False
    if heading.key == "skills" and place.is_followed_by(r" [^\d.,:]{3,30} d[0-9]"):
        return True
    # «Shield» or «Armor» may be one thing in a list, unless it opens a paragraph.
    names_a_list = heading.key in CERTAIN or place.words.lower().endswith(("s", "gear", "equipment", "equipo"))
    return place.stands_alone and place.is_capitalised and (names_a_list or place.before.endswith("\n\n"))


def _is_number(heading: Heading, place: Place, within: str) -> bool:
    if not place.is_followed_by(r"\s?[0-9]"):
        return False
    in_row = DEFENCE.search(place.before[-25:] + place.words + place.after[:25])
    # Neither «Flying Pace: 24» nor «Aquatic: Pace 6» is the character's.
    if re.search(r"(?:^|[\n;,.|/)•0-9—]) ?$", place.before) and not re.search(r":\s$", place.before):
        return bool(heading.has_colon or in_row) and not (place.in_brackets and within not in ROW)
    # But in «Derived: Pace 8, Parry 6» it is.
    opens_row = DEFENCE.search(place.after[:30]) and not place.in_brackets
    return bool(opens_row) and within not in (*NUMBERS, "abilities")


def _is_size(heading: Heading, place: Place, within: str) -> bool:
    in_row = within in (*ROW, "other", UNKNOWN)
    if heading.has_colon:
        return in_row or place.opens_line
    is_apart = re.search(r"[\n;,|/0-9] ?\Z", place.before) and place.is_followed_by(r" [-+–−]?[0-9]+ ?(?:[;,.\n]|\Z)")
    return in_row and bool(is_apart)
