"""The HTML of a passage. Most have no buttons, and those are drawn once and kept."""

from collections.abc import Callable, Hashable
from threading import Lock

from cachetools import LRUCache, cached
from django.utils.safestring import SafeString

from games.reading.frames import Frames
from rolls.scene.folding import Passage, Placed

MOST_CHARACTERS = 5_000_000


def passage_html(passage: Passage, frames: Frames, draw: Callable[[], SafeString], *, story_only: bool) -> SafeString:
    # The book draws each post only once, and would push out what people are reading.
    if not frames.has_menus or any(placed.shown.has_next_steps for placed in passage):
        return draw()
    return _kept((_key_of(passage, frames), story_only), draw)


@cached(LRUCache(MOST_CHARACTERS, getsizeof=len), key=lambda key, draw: key, lock=Lock())
def _kept(key: Hashable, draw: Callable[[], SafeString]) -> SafeString:
    return draw()


def _key_of(passage: Passage, frames: Frames) -> Hashable:
    """All that `rolls/passages.html#passage` shows and that can change, or differ by reader."""
    post = passage.post
    words = post.story_html, post.notes_html, post.erased_at
    entries = []
    for strand in passage.strands:
        entries.append((bool(strand.card), *(_key_of_entry(placed) for placed in strand)))
    # A line has the byline of its own post.
    bylines = [frames.key_of(placed.post) for strand in passage.strands for placed in strand.lines]
    return frames.key_of(post), words, passage.is_framed, passage.is_divider, tuple(entries), tuple(bylines)


def _key_of_entry(placed: Placed) -> Hashable:
    shown, post = placed.shown, placed.post
    return (
        (shown.entry.hash, shown.entry.is_erased, shown.opened, shown.called_off),
        (shown.struck, shown.is_void, shown.is_revealed, *shown.marks),
        (placed.is_anchor, placed.is_new, placed.is_whispered, placed.has_own_reason, placed.roller, placed.subject),
        (post.uuid, repr(post.shown), *post.heard_by),
    )
