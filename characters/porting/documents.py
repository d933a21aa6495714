"""Other programs' JSON, whose keys come and go between versions and whose numbers may be text."""

import json
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from characters.porting.errors import Unreadable, excerpt
from characters.porting.text import clean, letters, one_line, without_markup

MAX_DEPTH, MAX_ITEMS = 40, 1000
# At the start of a line, since a title or a code fence may come first.
OPENING = re.compile(r"""^[ \t]*+(?=\{\s*+(?:["'}/]|\w+:|\Z)|\[\s*+[\[{])""", re.MULTILINE)
WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:\.0*)?")
YES, NO = {"true", "yes", "1"}, {"false", "no", "0"}


class Node:
    """A place in a document. What is missing or empty gives the default; what is there and wrong is refused."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path = value, path

    def __bool__(self) -> bool:
        return self.value not in (None, "", [], {})

    def __contains__(self, key: str) -> bool:
        return letters(key) in self._keys

    def __getitem__(self, path: str) -> "Node":
        key, _dot, rest = path.partition(".")
        found = self._keys.get(letters(key))
        child = Node(None if found is None else self.value[found], f"{self.path}.{key}".lstrip("."))
        return child[rest] if rest else child

    def __iter__(self) -> Iterator["Node"]:
        return (child for _key, child in self.items())

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {letters(key): key for key in self.value} if isinstance(self.value, dict) else {}

    def items(self) -> list[tuple[str, "Node"]]:
        if not self:
            return []
        if not isinstance(self.value, dict | list):
            raise self.wrong()
        if len(self.value) > MAX_ITEMS:
            raise too_many(self.path)
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        return [(str(key), Node(value, f"{self.path}.{key}")) for key, value in pairs]

    @property
    def text(self) -> str:
        if self and isinstance(self.value, dict | list):
            raise self.wrong()
        return str(self.value).strip() if self else ""

    @property
    def line(self) -> str:
        return one_line(self.text)

    @property
    def keyword(self) -> str:
        return letters(self.text)

    @property
    def prose(self) -> str:
        return without_markup(self.text)

    def number(self, default: int = 0) -> int:
        if not self.text:
            return default
        if match := WHOLE_NUMBER.fullmatch(self.text.replace("−", "-").replace("–", "-")):
            return int(match[1])
        raise self.wrong()

    def flag(self, default: bool = False) -> bool:
        if self.text and self.keyword not in YES | NO:
            raise self.wrong()
        return self.keyword in YES if self.text else default

    def outline(self) -> str:
        """Whatever is here, of any shape, as text for the notes."""
        if not isinstance(self.value, dict | list):
            return "" if self.value in (None, 0, "0") else self.prose
        parts = [(key, text) for key, child in self.items() if (text := child.outline())]
        if isinstance(self.value, list):
            return "\n".join(text for _key, text in parts)
        return "; ".join(f"{key}: {text}" for key, text in parts)

    def wrong(self) -> Unreadable:
        return wrong_value(self.path, self.value)


def counted(name: Node, quantity: Node) -> str:
    return name.line if quantity.line in ("", "1") else f"{name.line} ×{quantity.line}"


def wrong_value(field: object, value: object) -> Unreadable:
    message = _("«%(field)s» cannot be «%(value)s».")
    return Unreadable(message % {"field": excerpt(field), "value": excerpt(value)})


def too_many(field: str) -> Unreadable:
    return Unreadable(_("«%(field)s» has more than %(limit)d items.") % {"field": field, "limit": MAX_ITEMS})


def documents(text: str) -> list[Node] | None:
    """The objects in a text, be they one, a list or one to a line. None if the text is not JSON at all."""
    opening = OPENING.search(text)
    if not opening:
        return None
    found: list[Any] = []
    while opening and len(found) <= MAX_ITEMS:
        value, end = _decode(text, opening.end())
        found += value if isinstance(value, list) else [value]
        opening = OPENING.search(text, end)
    return [Node(_cleaned(value, MAX_DEPTH)) for value in found[: MAX_ITEMS + 1]]


def _decode(text: str, start: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder(parse_int=lambda digits: int(digits[:20])).raw_decode(text, start)
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        if text.count("{") > text.count("}") or error.pos >= len(text.rstrip()):
            raise Unreadable(_("The JSON is cut short. Export it again, or paste all of it.")) from None
        message = _("The JSON is broken at line %(line)d, column %(column)d, near «%(text)s». Export it again.")
        near = excerpt(text[max(0, error.pos - 20) : error.pos + 20])
        raise Unreadable(message % {"line": error.lineno, "column": error.colno, "text": near}) from None


def _cleaned(value: Any, depth: int) -> Any:
    if not depth:
        raise _too_deep()
    if isinstance(value, dict):
        return {clean(key): _cleaned(item, depth - 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_cleaned(item, depth - 1) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return clean(value) if isinstance(value, str) else value


def _too_deep() -> Unreadable:
    return Unreadable(_("The JSON is nested more than %(limit)d levels deep, as no sheet is.") % {"limit": MAX_DEPTH})
