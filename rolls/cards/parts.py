"""What a card says. One template draws it as HTML, and `rolls.review.quoting` as text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from games.lazy_text import LazyText
from games.models import Entry
from rules.base import NamedModifier, itemize
from rules.dice import RolledDie

Tone = Literal["good", "great", "bad", "dire", "plain"]


class Face(NamedTuple):
    value: int | str
    label: LazyText = ""
    # Its shape (d4 to d20, or card), and any of: ace, off, special, hunger, red.
    style: str = ""
    # The style in words, since neither colour nor shape is read aloud.
    spoken: LazyText = ""


@dataclass
class Line:
    label: LazyText = ""
    # The faces of one die, when it aced, are one group.
    dice: list[list[Face]] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    total: int | str | None = None
    note: LazyText = ""


@dataclass
class Card:
    title: LazyText = ""
    subtitle: LazyText = ""
    lines: list[Line] = field(default_factory=list)
    verdict: LazyText = ""
    tone: Tone = "plain"
    # What it changed, a line for each character.
    effects: list[Line] = field(default_factory=list)
    remarks: list[LazyText] = field(default_factory=list)
    progress: tuple[int, int] | None = None
    # When it is folded into one line: what it is called, if not by its kind's label, and a shorter verdict.
    gist: LazyText = ""
    upshot: LazyText = ""
    # Whether that line says what it changed, besides its verdict.
    gist_lists_effects: bool = False


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def with_modifier(what: LazyText, modifier: int) -> str:
    return f"{what} {signed(modifier)}" if modifier else str(what)


def modifier_tags(modifiers: Iterable[NamedModifier], names: Mapping[str, LazyText]) -> list[str]:
    """A name that was typed may have been erased."""
    return [f"{signed(each['value'])} {names.get(each['source'], '…')}" for each in modifiers]


def all_modifiers(from_table: Mapping[str, int], from_rules: Iterable[NamedModifier]) -> list[NamedModifier]:
    """The rules see one `modifier`, which gives way to the parts that it was made of."""
    return itemize(from_table) + [each for each in from_rules if each["source"] != "modifier"]


def faces_of(die: RolledDie, label: LazyText = "", *, counted: bool = True) -> list[Face]:
    """A rolled die, with each ace before its last face."""
    shape = f"d{die['sides']}"
    style = f"{shape} special" if label else shape
    label = label or shape
    *aces, last = die["faces"]
    if counted:
        return [*(Face(face, label, f"{style} ace", _("ace")) for face in aces), Face(last, label, style)]
    faces = [Face(face, label, f"{style} ace off", _("ace")) for face in aces]
    return [*faces, Face(last, label, f"{style} off", _("does not count"))]


def name_in(entry: Entry, character_id: str | None) -> str:
    """A character's name as it was. The narrator has none, and an erased entry has lost them all."""
    if entry.is_erased:
        return "…"
    return entry.words["names"].get(character_id or "") or _("Game master")


def joined(*parts: object) -> str:
    """Those parts that are not empty."""
    return " · ".join(str(part) for part in parts if part)
