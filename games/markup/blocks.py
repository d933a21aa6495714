"""Headings, quotes, lists and fences: the parser's own rules, each behind a stricter test of the line."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

# In levels of tokens: a quote takes one, and a list two. Deeper marks are shown as text.
DEEPEST = 12
FENCE = "```"
HEADING = re.compile(r"(#{1,6})[ \t]+[^#\s]")
QUOTE = re.compile(r">[ \t]+\S")
ITEM = re.compile(r"(\*|[1-9][0-9]{0,8}\.)[ \t]+\S")
INTERRUPTS = ["paragraph", "list"]


def plugin(parser: MarkdownIt) -> None:
    rules = parser.block.ruler
    rules.at("fence", _fence, {"alt": INTERRUPTS})
    rules.at("blockquote", _quote, {"alt": INTERRUPTS})
    rules.at("list", _list, {"alt": ["paragraph"]})
    rules.at("heading", _heading, {"alt": INTERRUPTS})
    rules.before("paragraph", "outdent", _ends_item, {"alt": ["paragraph"]})
    rules.before("paragraph", "odd_item", _ends_list, {"alt": ["list"]})
    rules.enable(["fence", "blockquote", "hr", "list", "heading"])


def line_at(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip(" \t")


def is_outdented(state: StateBlock, number: int) -> bool:
    return state.sCount[number] < state.blkIndent


def _heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = line_at(state, start)
    opening = HEADING.match(line)
    if not opening:
        return False
    # The parser drops closing hashes, which are a mark only when they mirror the opening ones.
    last_word = line.split()[-1]
    if not last_word.strip("#") and last_word != opening[1]:
        return False
    return rules_block.heading(state, start, end, silent)


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Only a bare fence that is closed. Tildes are an ornament, and words after the ticks would be dropped."""
    if line_at(state, start) != FENCE:
        return False
    for number in range(start + 1, end):
        line = line_at(state, number)
        if line and is_outdented(state, number):
            break
        if line == FENCE:
            return rules_block.fence(state, start, end, silent)
    return False


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.level >= DEEPEST or not QUOTE.match(line_at(state, start)):
        return False
    if silent:
        return True
    after = start + 1
    while after < end and _is_quoted(state, after):
        after += 1
    # A paragraph reads on to `lineMax`, and would pull the reply into the quote.
    line_max, state.lineMax = state.lineMax, after
    found = rules_block.blockquote(state, start, after, silent)
    state.lineMax = line_max
    return found


def _is_quoted(state: StateBlock, number: int) -> bool:
    line = line_at(state, number)
    return not is_outdented(state, number) and (line == ">" or bool(QUOTE.match(line)))


def _marker(state: StateBlock, number: int) -> str:
    line = line_at(state, number)
    item = ITEM.match(line)
    # «* suspira *» is a gesture, not a list item.
    if not item or (item[1] == "*" and line.endswith(" *")):
        return ""
    return item[1]


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.level >= DEEPEST or _marker(state, start) not in ("*", "1."):
        return False
    return rules_block.list_block(state, start, end, silent)


def _ends_item(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line under an item is part of it only if it is indented."""
    return silent and is_outdented(state, start)


def _ends_list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The browser numbers the items, so a list goes on only with the number that it would show."""
    if not silent:
        return False
    items = (token for token in reversed(state.tokens) if token.type == "list_item_open")
    previous = next(item for item in items if item.level == state.level)
    if previous.markup == "*":
        return _marker(state, start) != "*"
    return _marker(state, start) != f"{int(previous.info) + 1}."
