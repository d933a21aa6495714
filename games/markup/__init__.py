"""Turns users' prose into sanitised HTML.

Most users have never heard of Markdown. The parser starts with no rules, and gets only those for what is plainly
meant as a mark, so that every other character is shown as it was typed.
"""

import re
from html import unescape

import nh3
from bs4 import BeautifulSoup
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from games.markup import blocks, links, marks, tables
from games.markup.links import UPLOAD

__all__ = ["UPLOAD", "first_image", "images_in", "plain_text", "spoilers_in", "to_html"]

MASK = "▒▒▒"
# These seldom end in a full stop, so on one line they would run into what follows them.
END_OF_A_PART = re.compile(r"(?=</(?:h[1-6]|li|td|th)>)")


class _Parser(MarkdownIt):
    def normalizeLinkText(self, link: str) -> str:
        """A bare address reads as it was typed."""
        return link


# Past `maxNesting` the parser drops text. `blocks.DEEPEST` stops well short of it.
_parser = _Parser("zero", {"breaks": True, "linkify": True, "maxNesting": 100}).enable("newline")
_parser.use(blocks.plugin).use(tables.plugin).use(marks.plugin).use(links.plugin)
_cleaner = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"input", "label"},
    attributes={
        "a": {"href", "aria-label"},
        "img": {"src", "alt", "loading"},
        "div": {"tabindex"},
        "input": {"aria-label"},
    },
    allowed_classes={
        "a": {"picture"},
        "div": {"table"},
        "label": {"spoiler"},
        "td": {"center", "right"},
        "th": {"center", "right"},
    },
    set_tag_attribute_values={"input": {"type": "checkbox"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)
_stripper = nh3.Cleaner(tags=set(), clean_content_tags={"label"})


def to_html(text: str) -> SafeString:
    return mark_safe(_cleaner.clean(_parser.render(text)))


def plain_text(html: str) -> str:
    """What a reader sees of drawn prose before opening any spoiler, on one line."""
    # Not through `_masked`, which is too slow for a page of search results.
    punctuated = END_OF_A_PART.sub(" ·", html).replace("<label", f"{MASK}<label")
    text = unescape(_stripper.clean(punctuated))
    return " ".join(text.split()).removesuffix(" ·")


def spoilers_in(html: str) -> str:
    return " ".join(spoiler.get_text() for spoiler in BeautifulSoup(html, "html.parser").find_all("label"))


def first_image(html: str) -> str | None:
    """The id of the first image of drawn prose that no spoiler hides."""
    image = _masked(html).find("img")
    return images_in(str(image["src"]))[0] if image else None


def _masked(html: str) -> BeautifulSoup:
    page = BeautifulSoup(html, "html.parser")
    for spoiler in page.find_all("label"):
        spoiler.string = MASK
    return page


def images_in(text: str) -> list[str]:
    return UPLOAD.findall(text)
