"""A forum's BBCode, as HTML for the same converter as any other paste. An unpaired or unknown tag stays as text."""

import re
from html import escape

MEANINGFUL = ("b", "i", "s", "quote", "spoiler", "url")
# The site has no mark for these. Left as text, they would keep the marks inside them from being read.
DECORATIVE = ("u", "color", "size", "font", "center", "left", "right", "justify")
TAG = re.compile(rf"(\[/?(?:{'|'.join(MEANINGFUL + DECORATIVE)})(?:=[^\[\]\n]*)?\])", re.IGNORECASE)


def to_html(text: str) -> str:
    """Empty if the text holds no pair of tags."""
    pieces = TAG.split(text)
    html = [escape(piece).replace("\n", "<br>") for piece in pieces]
    unclosed: dict[str, list[tuple[int, str]]] = {}
    found = False
    # `split` leaves the tags at the odd places.
    for place in range(1, len(pieces), 2):
        name, _equals, value = pieces[place][1:-1].partition("=")
        name = name.lower()
        if not name.startswith("/"):
            unclosed.setdefault(name, []).append((place, value.strip("\"' ")))
        elif not value and unclosed.get(name[1:]):
            opening, value = unclosed[name[1:]].pop()
            if name == "/url" and value and not value.lower().startswith(("http://", "https://")):
                # It would make no link, and the address would be lost.
                continue
            html[opening], html[place] = _element(name[1:], escape(value))
            found = True
    return "".join(html) if found else ""


def _element(name: str, value: str) -> tuple[str, str]:
    if name in DECORATIVE:
        return "", ""
    if name == "url":
        return f'<a href="{value}">', "</a>"
    # The value is who is quoted, or what is hidden.
    if name == "quote":
        return f"<blockquote><b>{value}:</b><br>" if value else "<blockquote>", "</blockquote>"
    caption = f"{value}: " if value else ""
    if name == "spoiler":
        return f'{caption}<span class="spoiler">', "</span>"
    return f"{caption}<{name}>", f"</{name}>"
