from collections.abc import Sequence

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from games.reading import excerpts

register = template.Library()


@register.filter
def marked(text: object, words: Sequence[str]) -> SafeString:
    return _with_marks(excerpts.marked(str(text), words))


@register.inclusion_tag("games/excerpt.html")
def excerpt(words: Sequence[str], *html: str) -> dict[str, object]:
    found = excerpts.excerpt_of("\n".join(html), words)
    return {"quoted": _with_marks(found.pieces), "is_in_spoiler": found.is_in_spoiler}


def _with_marks(pieces: Sequence[excerpts.Piece]) -> SafeString:
    html = SafeString()
    for text, is_match in pieces:
        html += format_html("<mark>{}</mark>", text) if is_match else conditional_escape(text)
    return html
