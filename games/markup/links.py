"""Links and images. Brackets are text unless an address plainly follows them."""

import re
from collections.abc import Sequence

from django.utils.html import format_html
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

UPLOAD = re.compile(r"/i/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/")
# Each part takes one level of its own brackets. A title after the address would not be shown, so there is none.
LINK = re.compile(
    r"""
    \[ (?P<words> (?: [^\[\]] | \[ [^\[\]]* \] )*+ ) \]
    \( (?P<address> (?: https?:// | mailto: | /[a-z]+/ ) (?: [^\s()\\] | \( [^\s()\\]* \) )*+ ) \)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.at("link", _link)
    parser.inline.ruler.at("image", _image)
    parser.inline.ruler.enable(["link", "image"])
    parser.add_render_rule("image", _draw_image)
    # Bare addresses are found after the marks, so that one does not swallow the bars of its spoiler.
    parser.core.ruler.enable("linkify")
    assert parser.linkify
    # «Ven.Es tarde» must not become a link.
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
    for scheme in ("ftp:", "//", "mailto:"):
        parser.linkify.add(scheme, None)


def _link(state: StateInline, silent: bool) -> bool:
    link = LINK.match(state.src, state.pos, state.posMax)
    if not link or not link["words"].strip():
        return False
    return rules_inline.link(state, silent)


def _image(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "!":
        return False
    link = LINK.match(state.src, state.pos + 1, state.posMax)
    if not link:
        return False
    # In «¡Mira![esto](https://…)» the sign belongs to the sentence.
    ends_a_word = state.src[state.pos - 1 : state.pos].isalnum()
    if ends_a_word and not UPLOAD.fullmatch(link["address"]):
        return False
    return rules_inline.image(state, silent)


def _draw_image(renderer: object, tokens: Sequence[Token], index: int, options: object, env: object) -> str:
    source, text = str(tokens[index].attrs["src"]), tokens[index].content
    if not UPLOAD.fullmatch(source):
        # An image from elsewhere would tell its host who is reading, and when.
        return format_html('<a href="{}">{}</a>', source, text.strip() or source)
    image = format_html('<img src="{}" alt="{}" loading="lazy">', source, text)
    if _is_in_a_link(tokens, index):
        return image
    # A link needs a name. It is stored in its writer's language, like the words around it.
    name = text.strip() or _("See the image at full size")
    return format_html('<a class="picture" href="{}" aria-label="{}">{}</a>', source, name, image)


def _is_in_a_link(tokens: Sequence[Token], index: int) -> bool:
    earlier = (tokens[place].type for place in reversed(range(index)))
    return next((kind for kind in earlier if kind in ("link_open", "link_close")), None) == "link_open"
