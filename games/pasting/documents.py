"""HTML from a page, Word or Google Docs. markdownify writes the blocks, and `styles` the marks within a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import nh3
from bs4 import BeautifulSoup, Tag
from markdownify import ATX, MarkdownConverter

from games.pasting.styles import BY_TAG, HEADINGS, InheritedStyle, Run, with_marks

# What plain text would lose, besides the marks.
STRUCTURE = HEADINGS | {"a", "blockquote", "hr", "li", "table"}
TABLE_PARTS = {"table", "thead", "tbody", "tfoot", "tr", "td", "th", "caption"}
INLINE = {*BY_TAG, "span", "label", "font", "br", "img"}
BLOCKS = {"p", "div", "section", "article", "dt", "dd", "figcaption", "details", "summary", "pre", "ul", "ol"}
SPANS = {"colspan", "rowspan"}
# Far beyond any real paste. Past them the conversion would be slow, or overflow the stack.
MOST_ELEMENTS, MOST_ITEMS, DEEPEST = 20_000, 1_000, 100
MOST_COLUMNS = 30

_cleaner = nh3.Cleaner(
    tags=STRUCTURE | TABLE_PARTS | INLINE | BLOCKS,
    clean_content_tags={"script", "style", "title", "xml"},
    attributes={"*": {"style", "class"}, "a": {"href"}, "img": {"alt"}, "ol": {"start"}, "td": SPANS, "th": SPANS},
    url_schemes={"http", "https", "mailto"},
)


class NestedBlock(NamedTuple):
    element: Tag
    inherited: InheritedStyle


class _Converter(MarkdownConverter):
    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address, words = str(el["href"]), text.strip()
        if not words or words == address or "\n" in words:
            return text
        address = address.replace("(", "%28").replace(")", "%29").replace(" ", "%20")
        return text.replace(words, f"[{words}]({address})")


def to_marks(html: str) -> str | None:
    if html.count("<") > 2 * MOST_ELEMENTS:
        return None
    soup = BeautifulSoup(_cleaner.clean(html), "html.parser")
    if len(soup.find_all(["li", "tr"])) > MOST_ITEMS or _is_too_deep(soup):
        return None
    _simplify(soup)
    has_marks = _write_marks(soup, InheritedStyle())
    if not has_marks and not soup.find(STRUCTURE):
        return None
    converter = _Converter(
        bullets="*", heading_style=ATX, table_infer_header=True, escape_asterisks=False, escape_underscores=False
    )
    lines = converter.convert_soup(soup).split("\n")
    text = "\n".join(line.rstrip() for line in lines)
    return re.sub(r"\n{3,}", "\n\n", text).strip() or None


def _is_too_deep(soup: BeautifulSoup) -> bool:
    level: list[Tag] = [soup]
    for _depth in range(DEEPEST):
        level = [child for element in level for child in element.children if isinstance(child, Tag)]
    return bool(level)


def _simplify(soup: BeautifulSoup) -> None:
    for link in soup.find_all("a"):
        if not str(link.get("href", "")).lower().startswith(("http://", "https://", "mailto:")):
            link.name = "span"
    # Forums fold their spoilers away like this, under a caption that stays in sight.
    for fold in soup.find_all("details"):
        fold["class"] = "spoiler"
        if caption := fold.find("summary", recursive=False):
            fold.insert_before(caption)
    for block in soup.find_all(["dt", "dd", "details", "summary"]):
        block.name = "div"
    for table in soup.find_all("table"):
        # Forums lay their pages out with tables, which hold whole posts or other tables.
        if len(table.find_all(["td", "th"], limit=2)) < 2 or table.find(["table", "blockquote", "li"]):
            _flatten(table)
        else:
            _unmerge(table)


def _unmerge(table: Tag) -> None:
    """Put an empty cell wherever a merged one reached, so that the others stay under their headings."""
    # By column, the first row that no cell from above reaches.
    free_from: dict[int, int] = {}
    for number, row in enumerate(table.find_all("tr")):
        column = 0
        for cell in row.find_all(["td", "th"]):
            while free_from.get(column, 0) > number:
                cell.insert_before(Tag(name="td"))
                column += 1
            width, height = _take_span(cell, "colspan"), _take_span(cell, "rowspan")
            for covered in range(column, min(column + width, MOST_COLUMNS)):
                free_from[covered] = number + height
            column += 1


def _take_span(cell: Tag, name: str) -> int:
    span = str(cell.attrs.pop(name, ""))
    return int(span) if re.fullmatch(r"[1-9][0-9]{0,2}", span) else 1


def _flatten(part: Tag) -> None:
    part.name = "div"
    for child in part.find_all(TABLE_PARTS - {"table"}, recursive=False):
        _flatten(child)


def _write_marks(block: Tag, inherited: InheritedStyle) -> bool:
    """Leave only blocks, links and text with its marks written in. Return whether any text had a mark."""
    pieces = list(_pieces(block, inherited))
    block.clear()
    has_marks = False
    runs: list[Run] = []
    for piece in pieces:
        if isinstance(piece, Run):
            has_marks |= bool(piece.marks and piece.text.strip())
            runs.append(piece)
        else:
            _append_text(block, with_marks(runs))
            runs = []
            has_marks |= _write_marks(piece.element, piece.inherited)
            block.append(piece.element)
    _append_text(block, with_marks(runs))
    return has_marks


def _append_text(block: Tag, text: str) -> None:
    if block.name == "pre":
        block.append(text)
        return
    # markdownify would fold two line breaks within a text into one.
    first, *others = text.split("\n")
    if first:
        block.append(first)
    for line in others:
        block.extend([Tag(name="br"), line.lstrip(" ")])


def _pieces(element: Tag, inherited: InheritedStyle) -> Iterator[Run | NestedBlock]:
    """What an element holds, with its inline elements flattened into runs."""
    for child in element.children:
        if not isinstance(child, Tag):
            yield inherited.run(str(child))
        elif child.name == "br":
            yield Run("\n", inherited.marks)
        elif child.name == "img":
            # Often an emoji. The picture itself is on someone else's site.
            yield inherited.run(str(child.get("alt", "")))
        elif child.name in INLINE:
            yield from _pieces(child, inherited.within(child))
        else:
            yield NestedBlock(child, inherited.within(child))
