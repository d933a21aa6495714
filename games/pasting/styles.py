"""Which marks a piece of pasted text has, and how a line of such pieces is written."""

import re
from dataclasses import dataclass

from bs4 import Tag

from games.markup.marks import FACE, closes, opens

BOLD, ITALICS, STRUCK, SPOILER = "**", "*", "~~", "||"
OUTERMOST_FIRST = (SPOILER, STRUCK, BOLD, ITALICS)
BY_TAG = {"b": BOLD, "strong": BOLD, "i": ITALICS, "em": ITALICS, "s": STRUCK, "del": STRUCK, "strike": STRUCK}
HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
MUTED_IN = {name: {BOLD} for name in (*HEADINGS, "th")} | {"pre": set(OUTERMOST_FIRST)}
HEAVY = ("bold", "bolder", "600", "700", "800", "900")
WORDS_OF_A_LINE = re.compile(r"\S(?:.*\S)?")


@dataclass(frozen=True)
class Run:
    text: str
    marks: frozenset[str]


@dataclass(frozen=True)
class InheritedStyle:
    """What text inherits from the elements around it."""

    marks: frozenset[str] = frozenset()
    keeps_lines: bool = False
    # Marks that would be noise here, such as bold in a heading.
    muted: frozenset[str] = frozenset()
    in_cell: bool = False

    def within(self, element: Tag) -> "InheritedStyle":
        muted = self.muted | MUTED_IN.get(element.name, set())
        is_preformatted = element.name == "pre" or _style_of(element).get("white-space", "").startswith("pre")
        return InheritedStyle(
            marks=_marks_within(element, self.marks) - muted,
            keeps_lines=self.keeps_lines or is_preformatted,
            muted=muted,
            in_cell=self.in_cell or element.name in ("td", "th"),
        )

    def run(self, text: str) -> Run:
        if not self.keeps_lines:
            # Word wraps its source in the middle of sentences.
            text = text.replace("\n", " ")
        if self.in_cell:
            text = text.replace("|", r"\|")
        return Run(text, self.marks)


def _style_of(element: Tag) -> dict[str, str]:
    declarations = (each.partition(":") for each in str(element.get("style", "")).lower().split(";"))
    return {name.strip(): value.strip() for name, _colon, value in declarations}


def _marks_within(element: Tag, inherited: frozenset[str]) -> frozenset[str]:
    """A style outranks its tag: Google Docs wraps the whole paste in a `b` whose weight is normal."""
    marks, style = set(inherited), _style_of(element)
    if element.name in BY_TAG:
        marks.add(BY_TAG[element.name])
    if "spoiler" in element.get_attribute_list("class"):
        marks.add(SPOILER)
    if "line-through" in style.get("text-decoration", ""):
        marks.add(STRUCK)
    for name, mark, values in (("font-weight", BOLD, HEAVY), ("font-style", ITALICS, ("italic", "oblique"))):
        if style.get(name) in values:
            marks.add(mark)
        elif name in style:
            marks.discard(mark)
    return frozenset(marks)


def with_marks(runs: list[Run]) -> str:
    """The mark that reaches furthest goes outside, so that neighbours share one pair."""
    text, start = "", 0
    while start < len(runs):
        borne = [mark for mark in OUTERMOST_FIRST if mark in runs[start].marks]
        if not borne:
            text += runs[start].text
            start += 1
            continue
        ends = {mark: _end_of(mark, runs, start) for mark in borne}
        mark = max(ends, key=ends.__getitem__)
        end = ends[mark]
        inner = with_marks([Run(run.text, run.marks - {mark}) for run in runs[start:end]])
        following = runs[end].text if end < len(runs) else ""
        if _would_be_read(mark, text[-1:], inner, following[:1]):
            inner = WORDS_OF_A_LINE.sub(rf"{mark}\g<0>{mark}", inner)
        text += inner
        start = end
    return text


def _would_be_read(mark: str, before: str, inner: str, after: str) -> bool:
    """Whether the site would parse the mark here. If it would show it as text, the mark is left out."""
    words = inner.strip()
    if not words or FACE.fullmatch(f"{mark}{words}{mark}"):
        return False
    if not before or inner[0].isspace():
        before = " "
    if not after or inner[-1].isspace():
        after = " "
    return opens(mark, before, words[0]) and closes(mark, words[-1], after)


def _end_of(mark: str, runs: list[Run], start: int) -> int:
    end = start
    while end < len(runs) and mark in runs[end].marks:
        end += 1
    return end
