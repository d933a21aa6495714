"""The frame of a post: who wrote it, for whom, and its menu. It is drawn once and kept, unlike what goes in it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from datetime import date, tzinfo
from functools import cached_property
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone, localdate
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.audience import Reader
from games.models import Post

# Users' text is escaped, so it cannot hold this.
CONTENT = SafeString("<content>")


@cached(LRUCache(5000), key=lambda template, key, context: (template, key), lock=Lock())
def _drawn(template: str, key: Hashable, context: Mapping[str, object]) -> SafeString:
    """The key holds all that it shows and that can change."""
    return render_to_string(template, context)


class Facts(NamedTuple):
    """What a frame's template is told, besides the post."""

    may_edit: bool
    has_menu: bool
    has_words: bool
    has_story: bool
    day: str
    may_withdraw: bool
    may_erase: bool
    is_first_new: bool
    invites_story: bool
    automatic: bool
    names: str


@dataclass
class Frames:
    """For one reader's page."""

    reader: Reader
    first_new: Post | None = None
    # The last post of a scene in which the reader can write.
    latest: Post | None = None
    has_menus: bool = True
    may_write: bool = True
    # None in the book, which is read on any day.
    today: date | None = None
    language: str | None = field(default_factory=get_language)
    zone: tzinfo = field(default_factory=get_current_timezone)

    def around(self, post: Post, content: str) -> SafeString:
        return SafeString(self._draw("games/post_frame.html", post).replace(CONTENT, content))

    def byline(self, post: Post) -> SafeString:
        """For a post that is folded into another."""
        return self._draw("games/post_frame.html#byline", post)

    def key_of(self, post: Post) -> Hashable:
        """All that the post's frame shows and that can change."""
        return self._key(post, self._facts(post))

    def _draw(self, template: str, post: Post) -> SafeString:
        facts = self._facts(post)
        context = {"post": post, "campaign": self.reader.campaign, "content": CONTENT, **facts._asdict()}
        return _drawn(template, self._key(post, facts), context)

    def _key(self, post: Post, facts: Facts) -> Hashable:
        speaker = post.speaker
        changing = (
            speaker and (speaker.name, speaker.portrait_id),
            post.author.name,
            post.edited_at,
            post.withdrawn_at,
        )
        return post.uuid, changing, facts, self.language, str(self.zone)

    def _facts(self, post: Post) -> Facts:
        speaker = post.speaker
        may_edit = self.may_write and self.reader.may_edit(post)
        may_erase = self.reader.is_gm and (post.has_entries or not post.erased_at)
        has_words = bool(post.story_html or post.notes_html)
        return Facts(
            may_edit=may_edit,
            has_menu=self.has_menus and (may_erase or may_edit),
            has_words=has_words,
            has_story=bool(post.story_html or post.erased_at),
            day=self._day(post),
            may_withdraw=not (post.has_entries or post.withdrawn_at or post.erased_at),
            may_erase=may_erase,
            is_first_new=post is self.first_new,
            invites_story=post is self.latest and may_edit and post.has_entries and not post.story_html,
            # A player's answer can be what sets off the narrator's result.
            automatic=not has_words and speaker is not None and speaker.is_narrator and not post.author.is_gm,
            names=", ".join(post.heard_by),
        )

    def _day(self, post: Post) -> str:
        if not self.today:
            return ""
        days_ago = (self.today - localdate(post.created_at, self.zone)).days
        return self._recent_days.get(days_ago, "")

    @cached_property
    def _recent_days(self) -> dict[int, str]:
        return {0: _("today"), 1: _("yesterday")}
