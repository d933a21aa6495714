"""What a card says. One template draws it as HTML, and `rolls.review.quoting` as text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from django.utils.translation import gettext as _

from games.lazy_text import LazyText
from games.models import Entry

Tone = Literal["good", "great", "bad", "dire", "plain"]


class Face(NamedTuple):
    value: int | str
    label: LazyText = ""
    # Any of: ace, off, hunger, card, red.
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


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def modifier_tags(modifiers: Iterable[Mapping[str, Any]], names: Mapping[str, LazyText]) -> list[str]:
    return [f"{signed(each['value'])} {names[each['source']]}" for each in modifiers]


def named_modifiers(entry: Entry, result: Mapping[str, Any], names: Mapping[str, LazyText]) -> list[str]:
    """The rules see one `modifier`; the entry's detail says what it was made of."""
    from_rules = [each for each in result.get("modifiers", []) if each["source"] != "modifier"]
    from_table = [{"source": source, "value": value} for source, value in entry.detail.get("modifiers", {}).items()]
    return modifier_tags([each for each in from_table + from_rules if each["value"]], names)


def faces_of(die: Mapping[str, Any], label: LazyText = "", *, counted: bool = True) -> list[Face]:
    """A rolled die, with each ace before its last face."""
    label = label or f"d{die['sides']}"
    *aces, last = die["faces"]
    off, unsaid = ("", "") if counted else (" off", _("does not count"))
    return [*(Face(face, label, f"ace{off}", _("ace")) for face in aces), Face(last, label, off.strip(), unsaid)]


def name_in(entry: Entry, character_id: str | None) -> str:
    """A character's name as it was. The narrator has none, and an erased entry has lost them all."""
    return entry.words["names"].get(character_id) or _("Game master") if entry.words else "…"


def joined(*parts: object) -> str:
    """Those parts that are not empty."""
    return " · ".join(str(part) for part in parts if part)
