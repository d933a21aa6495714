"""Users' Markdown, as HTML that can do nothing but be read."""

import re
from collections.abc import Sequence
from typing import Any

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

UPLOAD = re.compile(r"/i/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/")


def _image(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    source, text = str(tokens[index].attrs["src"]), tokens[index].content
    if UPLOAD.fullmatch(source):
        return format_html('<img src="{}" alt="{}" loading="lazy">', source, text)
    # An image from elsewhere would tell its host who is reading, and when.
    return format_html('<a href="{}">{}</a>', source, text or source)


# Indented code is off: people indent their paragraphs.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("code")
_markdown.add_render_rule("image", _image)
_cleaner = nh3.Cleaner(
    attributes={"a": {"href"}, "img": {"src", "alt", "loading"}, "ol": {"start"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener noreferrer",
)


def to_html(text: str) -> SafeString:
    return mark_safe(_cleaner.clean(_markdown.render(text)) if text else "")


def images_in(text: str) -> list[str]:
    return UPLOAD.findall(text)
