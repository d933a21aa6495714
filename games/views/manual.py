"""The manual's pages for players and GMs, read from docs/ so that there is one text of each."""

import re
from functools import cache
from pathlib import PurePosixPath

from django.conf import settings
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from markdown_it import MarkdownIt

DOCS = settings.ASSETS / "docs"
# Each page's title, and the name of its Spanish file.
PAGES = {
    "player": (_("Player's guide"), "jugador"),
    "gm": (_("GM's guide"), "director"),
    "rules": (_("Rules"), "reglas"),
    "trust": (_("Trust"), "confianza"),
}


def manual(request: HttpRequest, page: str = "player") -> HttpResponse:
    if page not in PAGES:
        raise Http404
    title, spanish = PAGES[page]
    html = _html(f"es/{spanish}.md" if get_language() == "es" else f"{page}.md")
    tabs = [(key, name) for key, (name, _file) in PAGES.items()]
    return render(request, "games/manual.html", {"title": title, "page": page, "tabs": tabs, "html": html})


def picture(request: HttpRequest, name: str) -> FileResponse:
    if not (path := DOCS / "img" / f"{name}.png").is_file():
        raise Http404
    return FileResponse(path.open("rb"), headers={"Cache-Control": "max-age=86400"})


@cache
def _html(file: str) -> SafeString:
    # The site's own language setting stands in for a page's link to its translation.
    text = re.sub(r" ?\[(En español|In English)\]\([^)]*\)\.?", "", (DOCS / file).read_text("utf-8"))
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    html = re.sub(r"<(h[23])>([^<]*)", lambda found: f'<{found[1]} id="{slugify(found[2], True)}">{found[2]}', html)
    html = re.sub(
        r'src="[./]*img/([\w-]+)\.png"', lambda found: f'src="{reverse("manual_picture", args=[found[1]])}"', html
    )
    html = re.sub(r' style="[^"]*"', "", html).replace("<table>", '<table tabindex="0">')
    return mark_safe(re.sub(r'<a href="([^"#]+)\.md(#[^"]*)?">(.*?)</a>', _link, html, flags=re.DOTALL))


def _link(found: re.Match[str]) -> str:
    """A page for operators or programmers is not on the site, so its link becomes plain text."""
    name = PurePosixPath(found[1]).name
    page = next((key for key, (_title, spanish) in PAGES.items() if name in (key, spanish)), None)
    return f'<a href="{reverse("manual_page", args=[page])}{found[2] or ""}">{found[3]}</a>' if page else found[3]
