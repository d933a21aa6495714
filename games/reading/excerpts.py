"""The part of a text that a search matched, with the matches marked."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from django.utils.text import Truncator

from games import markup
from games.models import Post
from rules.text import fold

# How much is shown around a match, in characters.
BEFORE, AFTER = 60, 110
# A cut moves this far, at most, to fall between two words.
LONGEST_WORD = 25
MOST_PASSAGES = 3


class Span(NamedTuple):
    start: int
    end: int


class Piece(NamedTuple):
    text: str
    is_match: bool = False


@dataclass(frozen=True)
class Excerpt:
    pieces: Sequence[Piece] = ()
    # The words are only in a spoiler. Nothing is quoted, since what leads up to it would give it away.
    is_in_spoiler: bool = False


def opening(post: Post, length: int) -> str:
    """How a post begins, on one line and with its spoilers masked."""
    return Truncator(markup.plain_text(post.story_html) or markup.plain_text(post.notes_html)).chars(length)


def marked(text: str, words: Sequence[str]) -> list[Piece]:
    """The whole of a short text. The words are already folded."""
    matches = [span for spans in _matches(text, words) for span in spans]
    pieces, written = [], 0
    for start, end in _joined(matches):
        pieces += [Piece(text[written:start]), Piece(text[start:end], is_match=True)]
        written = end
    return [*pieces, Piece(text[written:])]


def excerpt_of(html: str, words: Sequence[str]) -> Excerpt:
    """The passages of drawn prose where each word first comes up, or else its beginning."""
    text = markup.plain_text(html)
    firsts = [first for spans in _matches(text, words) if (first := next(spans, None))]
    if not firsts:
        hidden = fold(markup.spoilers_in(html))
        if any(word in hidden for word in words):
            return Excerpt(is_in_spoiler=True)
    passages = _joined([_around(text, match) for match in firsts or [Span(0, 0)]])[:MOST_PASSAGES]
    quoted = " … ".join(text[start:end] for start, end in passages)
    if passages[0].start > 0:
        quoted = f"… {quoted}"
    if passages[-1].end < len(text):
        quoted = f"{quoted} …"
    return Excerpt(marked(quoted, words) if quoted else ())


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    return " " if character.isspace() else fold(character)


def _matches(text: str, words: Sequence[str]) -> list[Iterator[Span]]:
    """For each word, its places in the text. Folding changes lengths: «ß» becomes two letters, and an accent none."""
    characters = [_fold_character(character) for character in text]
    folded, ends = "".join(characters), list(accumulate(map(len, characters)))

    def in_text(match: re.Match[str]) -> Span:
        last = bisect_right(ends, match.end() - 1)
        return Span(bisect_right(ends, match.start()), bisect_right(ends, ends[last]))

    return [map(in_text, re.finditer(re.escape(word), folded)) for word in words]


def _around(text: str, match: Span) -> Span:
    start, end = max(0, match.start - BEFORE), min(len(text), match.end + AFTER)
    if start > 0 and (space := text.find(" ", start - 1, start + LONGEST_WORD)) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", end - LONGEST_WORD, end + 1)) >= 0:
        end = space
    return Span(start, end)


def _joined(spans: Sequence[Span]) -> list[Span]:
    """In order, with those that touch made into one."""
    joined: list[Span] = []
    for span in sorted(spans):
        if joined and span.start <= joined[-1].end:
            joined[-1] = Span(joined[-1].start, max(joined[-1].end, span.end))
        else:
            joined.append(span)
    return joined
