"""What a campaign's front page shows to one reader."""

from operator import attrgetter

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from games import audience
from games.audience import Reader
from games.models import Post, Scene, Speaker
from games.reading import unread


def scenes(reader: Reader) -> list[Scene]:
    """The listed scenes, each with `first_unread`, and the time of the last post that the reader may see."""
    posts = audience.posts_for([reader.seat]).filter(scene=OuterRef("id")).order_by("-id")
    listed = unread.scenes_with_news([reader.seat]).select_related("campaign")
    return list(listed.annotate(last_post_at=Subquery(posts.values("created_at")[:1])))


def scene_to_read(scenes: list[Scene]) -> Scene | None:
    """Where the story goes on: the first scene with news, or else the open one that was written in last."""
    story = [scene for scene in scenes if not scene.off_topic and scene.last_post_at]  # type: ignore[attr-defined]
    for scene in story:
        if scene.first_unread:  # type: ignore[attr-defined]
            return scene
    return max((scene for scene in story if not scene.closed), key=attrgetter("last_post_at"), default=None)


def scene_to_begin(scenes: list[Scene]) -> Scene | None:
    """Where the story begins, for a visitor, who has no bookmarks."""
    story = [scene for scene in scenes if not scene.off_topic and scene.last_post_at]  # type: ignore[attr-defined]
    return min(story, key=attrgetter("position"), default=None)


def player_characters(reader: Reader) -> QuerySet[Speaker]:
    return reader.speakers().filter(kind=Speaker.Kind.PC, retired=False).select_related("player__user").order_by("name")


def scenes_lost(reader: Reader) -> list[int]:
    """The ids of those in which the reader wrote and that they can no longer open. A draft may be left in one."""
    hidden = reader.campaign.scenes.exclude(id__in=reader.scenes())
    own_posts = Post.objects.filter(scene=OuterRef("id"), author=reader.seat)
    return list(hidden.filter(Exists(own_posts)).values_list("id", flat=True))
