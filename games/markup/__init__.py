"""Turns users' prose into sanitised HTML.

Most users have never heard of Markdown. The parser starts with no rules, and gets only those for what is plainly
meant as a mark, so that every other character is shown as it was typed.
"""

import nh3
from bs4 import BeautifulSoup
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from games.markup import blocks, links, marks, tables
from games.markup.links import UPLOAD

__all__ = ["UPLOAD", "images_in", "to_html", "without_spoilers"]


class _Parser(MarkdownIt):
    def normalizeLinkText(self, link: str) -> str:
        """A bare address reads as it was typed."""
        return link


# Past `maxNesting` the parser drops text. `blocks.DEEPEST` stops well short of it.
_parser = _Parser("zero", {"breaks": True, "linkify": True, "maxNesting": 100}).enable("newline")
_parser.use(blocks.plugin).use(tables.plugin).use(marks.plugin).use(links.plugin)
_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"input", "label"},
    attributes={"a": {"href"}, "img": {"src", "alt", "loading"}, "div": {"tabindex"}, "input": {"aria-label"}},
    allowed_classes={"div": {"table"}, "label": {"spoiler"}, "td": {"center", "right"}, "th": {"center", "right"}},
    set_tag_attribute_values={"input": {"type": "checkbox"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


def to_html(text: str) -> SafeString:
    return mark_safe(_cleaner.clean(_parser.render(text)))


def without_spoilers(text: str) -> str:
    """Mask the spoilers, for a plain-text excerpt that cannot hide them."""
    if "||" not in text:
        return text
    page = BeautifulSoup(to_html(text), "html.parser")
    for spoiler in page.find_all("label"):
        spoiler.string = "▒▒▒"
    return page.get_text().strip()


def images_in(text: str) -> list[str]:
    return UPLOAD.findall(text)
