"""Tables with just the cells that were typed.

The parser's own rule drops the cells beyond the header's, pads short rows into megabytes, cuts a spoiler into cells,
and aligns with inline styles, which the site's policy forbids.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from games.markup.blocks import is_outdented, line_at

# An escaped bar and a spoiler are matched only so that their bars are passed over.
BARS = re.compile(r"\\\||(?<=\s)\|\|[^|\s][^|]*\|\||\|")
DASHES = re.compile(r":?-+:?")


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("paragraph", "typed_table", _table, {"alt": ["paragraph"]})


def _cells(state: StateBlock, number: int) -> list[str]:
    """Empty if the line is not a table's row."""
    line = line_at(state, number)
    bars = [bar.start() for bar in BARS.finditer(line) if bar[0] == "|"]
    if not bars or is_outdented(state, number):
        return []
    cells = [line[left + 1 : right].strip() for left, right in zip([-1, *bars], [*bars, len(line)], strict=True)]
    if not cells[0]:
        del cells[0]
    if not cells[-1]:
        del cells[-1]
    return cells


def _alignment(dashes: str) -> str:
    if not dashes.endswith(":"):
        return ""
    return "center" if dashes.startswith(":") else "right"


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if start + 1 >= end:
        return False
    underline = _cells(state, start + 1)
    if not underline or not all(DASHES.fullmatch(cell) for cell in underline):
        return False
    header = _cells(state, start)
    if not header:
        return False
    if silent:
        return True
    alignments = [_alignment(cell) for cell in underline]
    # A wide table scrolls inside this frame, which the keyboard must be able to reach.
    state.push("frame_open", "div", 1).attrs = {"class": "table", "tabindex": "0"}
    state.push("table_open", "table", 1)
    _row(state, "th", header, alignments)
    state.line = start + 2
    while state.line < end and (cells := _cells(state, state.line)):
        _row(state, "td", cells, alignments)
        state.line += 1
    state.push("table_close", "table", -1)
    state.push("frame_close", "div", -1)
    return True


def _row(state: StateBlock, tag: str, cells: list[str], alignments: list[str]) -> None:
    state.push("tr_open", "tr", 1)
    for column, text in enumerate(cells):
        cell = state.push(f"{tag}_open", tag, 1)
        if column < len(alignments) and alignments[column]:
            cell.attrSet("class", alignments[column])
        if text:
            words = state.push("inline", "", 0)
            words.content, words.children = text, []
        state.push(f"{tag}_close", tag, -1)
    state.push("tr_close", "tr", -1)
