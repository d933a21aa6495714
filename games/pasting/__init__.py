"""Formatted text from the clipboard, written with the site's own marks."""

import re

from games.pasting import bbcode, documents


def to_marks(*, text: str, html: str) -> str | None:
    """None when there is no format to keep, and the plain text should stay as it is."""
    if from_bbcode := bbcode.to_html(text):
        return documents.to_marks(from_bbcode)
    marked = documents.to_marks(html)
    if marked and _has_every_word(marked, text):
        return marked
    return None


def _has_every_word(marked: str, text: str) -> bool:
    """A program may put less in a clipboard's HTML than in its text. Short words may be a list's own lettering."""
    letters = re.sub(r"\W", "", marked).casefold()
    return all(word in letters for word in set(re.findall(r"\w{4,}", text.casefold())))
