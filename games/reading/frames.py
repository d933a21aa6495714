"""The frame of a post: who wrote it, for whom, and its menu. It is drawn once and kept, unlike what goes in it."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from threading import Lock

from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone_name
from django.utils.translation import get_language

from games.audience import Reader
from games.models import Post

# Users' text is escaped, so it cannot hold this.
CONTENT = SafeString("<content>")


@cached(LRUCache(3000), key=lambda key, context: key, lock=Lock())
def _halves(key: Hashable, context: Mapping[str, object]) -> list[str]:
    """What goes before the content, and after. The key holds all that they show and that can change."""
    return render_to_string("games/post_frame.html", context).split(CONTENT)


@dataclass
class Frames:
    """For one reader's page."""

    reader: Reader
    first_new: Post | None = None
    # The last post of a scene in which the reader can write.
    latest: Post | None = None
    has_menus: bool = True
    may_write: bool = True
    setting: tuple[str | None, str] = field(default_factory=lambda: (get_language(), get_current_timezone_name()))

    def around(self, post: Post, content: str) -> SafeString:
        speaker, author, is_gm = post.speaker, post.author, self.reader.is_gm
        may_edit = self.may_write and self.reader.may_edit(post)
        may_erase = is_gm and (post.has_entries or not post.erased_at)
        has_words = bool(post.story_html or post.notes_html)
        facts = {
            "may_edit": may_edit,
            "has_menu": self.has_menus and (may_erase or may_edit),
            "has_words": has_words,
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
        before, after = _halves((post.uuid, changing, *facts.values(), self.setting), context)
        return SafeString(f"{before}{content}{after}")
