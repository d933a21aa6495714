"""The frame of a post: who wrote it, for whom, and its menu. It is drawn once and kept, unlike what goes in it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from datetime import date
from threading import Lock

from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name, localdate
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
    setting: tuple[str | None, str] = field(default_factory=lambda: (get_language(), get_current_timezone_name()))

    def around(self, post: Post, content: str) -> SafeString:
        return SafeString(self._draw("games/post_frame.html", post).replace(CONTENT, content))

    def byline(self, post: Post) -> SafeString:
        """For a post that is folded into another."""
        return self._draw("games/post_frame.html#byline", post)

    def _day(self, post: Post) -> str:
        if not self.today:
            return ""
        days_ago = (self.today - localdate(post.created_at)).days
        return {0: _("today"), 1: _("yesterday")}.get(days_ago, "")

    def _draw(self, template: str, post: Post) -> SafeString:
        speaker, author, is_gm = post.speaker, post.author, self.reader.is_gm
        may_edit = self.may_write and self.reader.may_edit(post)
        may_erase = is_gm and (post.has_entries or not post.erased_at)
        has_words = bool(post.story_html or post.notes_html)
        facts = {
            "may_edit": may_edit,
            "has_menu": self.has_menus and (may_erase or may_edit),
            "has_words": has_words,
            "has_story": bool(post.story_html or post.erased_at),
            "day": self._day(post),
            "may_withdraw": not (post.has_entries or post.withdrawn_at or post.erased_at),
            "may_erase": may_erase,
            "is_first_new": post is self.first_new,
            "invites_story": post is self.latest and may_edit and post.has_entries and not post.story_html,
            # A player's answer can be what sets off the narrator's result.
            "automatic": not has_words and speaker is not None and speaker.is_narrator and not author.is_gm,
            "names": ", ".join(post.heard_by),
        }
        context = {"post": post, "campaign": self.reader.campaign, "content": CONTENT, **facts}
        changing = (speaker and (speaker.name, speaker.portrait_id), author.name, post.edited_at, post.withdrawn_at)
        return _drawn(template, (post.uuid, changing, *facts.values(), self.setting), context)
