"""Pages of a scene, by position and not by number: no count is needed, and hidden posts leave no gaps."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from games.audience import Reader
from games.models import Post, Scene, Seat

PAGE_SIZE = 25
# A page runs on by up to this many posts, so as not to part a turn's rolls from its text.
LONGEST_TURN = 25
START = "start"


@dataclass
class Page:
    scene: Scene
    posts: list[Post]
    # The id of the readable post just before this page.
    previous_id: int | None
    next_post: Post | None
    story_only: bool = False

    @property
    def url(self) -> str:
        return reverse("story" if self.story_only else "scene", args=[self.scene.campaign.slug, self.scene.slug])

    @property
    def start(self) -> str:
        return str(self.posts[0].uuid) if self.previous_id and self.posts else START

    @property
    def position(self) -> str:
        """The query that keeps the reader's place."""
        return "" if self.is_last else f"?from={self.start}"

    @property
    def is_last(self) -> bool:
        return self.next_post is None


def in_order(posts: QuerySet[Post], scene: Scene) -> QuerySet[Post]:
    if connection.vendor == "postgresql":
        # Given one scene alone, it walks the primary key through every other scene's posts. No scene is 0.
        return posts.filter(scene__in=[scene.id, 0]).order_by("scene_id", "id")
    return posts.filter(scene=scene).order_by("id")


def page_of(
    seat: Seat, scene: Scene, query: Mapping[str, object], *, size: int = PAGE_SIZE, story_only: bool = False
) -> Page:
    """The last page, or the one `from` a post (or the start), or the one `before` a post."""
    posts = in_order(Reader(seat).posts(), scene).defer("story", "notes", "search")
    if story_only:
        posts = posts.exclude(story_html="")
    if start := query.get("from"):
        page = _page_from(scene, posts, 0 if start == START else id_of(start), size)
    else:
        next_post = posts.filter(id__gte=id_of(query["before"])).first() if query.get("before") else None
        page = _page_before(scene, posts, next_post, size)
    page.story_only = story_only
    return page


def _page_before(scene: Scene, posts: QuerySet[Post], next_post: Post | None, size: int) -> Page:
    if next_post:
        posts = posts.filter(id__lt=next_post.id)
    found = list(posts.reverse()[: size + LONGEST_TURN + 1])
    # Back to the text that the first rolls belong to.
    size = _first_with_words(found, size - 1) + 1
    previous_id = found[size].id if len(found) > size else None
    return Page(scene, found[:size][::-1], previous_id, next_post)


def _page_from(scene: Scene, posts: QuerySet[Post], first_id: int, size: int) -> Page:
    found = list(posts.filter(id__gte=first_id)[: size + LONGEST_TURN + 1])
    size = _first_with_words(found, size)
    previous_id = posts.filter(id__lt=first_id).values_list("id", flat=True).last() if first_id else None
    next_post = found[size] if len(found) > size else None
    return Page(scene, found[:size], previous_id, next_post)


def _first_with_words(posts: list[Post], start: int) -> int:
    """Its place, from `start` on. With none near, `start` itself."""
    for place in range(start, min(len(posts), start + LONGEST_TURN + 1)):
        if posts[place].has_words:
            return place
    return start


def url_of(seat: Seat, post: Post) -> str:
    """Where a post stands among those that the seat may read."""
    from_here = in_order(Reader(seat).posts(), post.scene).filter(id__gte=post.id)
    on_last_page = len(from_here.values_list("id")[: PAGE_SIZE + 1]) <= PAGE_SIZE
    # A preview is fetched without the fragment, so a visitor's address names the post in its query too.
    query = "" if on_last_page and not seat.is_visitor else f"?from={post.uuid}"
    return f"{post.scene.get_absolute_url()}{query}#p-{post.uuid}"


def id_of(value: object) -> int:
    # Any post marks a position, since the one that a page began with may since have been withdrawn.
    try:
        return Post.objects.values_list("id", flat=True).get(uuid=UUID(str(value)))
    except (ValueError, Post.DoesNotExist):
        raise Http404 from None
