"""Pages of a scene, by position and not by number: no count is needed, and hidden posts leave no gaps."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db import connection
from django.db.models import QuerySet
from django.http import Http404

from games.audience import Reader
from games.caching import prepared
from games.models import Post, Scene, Seat

PAGE_SIZE = 25
START = "start"
AFTER_THE_LAST = 2**63 - 1


@dataclass
class Page:
    posts: list[Post]
    # The id of the readable post just before this page.
    previous_id: int | None
    next_post: Post | None

    @property
    def is_last(self) -> bool:
        return self.next_post is None


def in_order(posts: QuerySet[Post], scene: Scene) -> QuerySet[Post]:
    if connection.vendor == "postgresql":
        # Given one scene alone, it walks the primary key through every other scene's posts. No scene is 0.
        return posts.filter(scene__in=[scene.id, 0]).order_by("scene_id", "id")
    return posts.filter(scene=scene).order_by("id")


def _readable(seat: Seat, scene: Scene) -> QuerySet[Post]:
    return in_order(Reader(seat).posts(), scene).defer("story", "notes", "search")


def _from(seat: Seat, scene: Scene, id: int, *, size: int) -> QuerySet[Post]:
    return _readable(seat, scene).filter(id__gte=id)[:size]


def _before(seat: Seat, scene: Scene, id: int, *, size: int) -> QuerySet[Post]:
    return _readable(seat, scene).filter(id__lt=id).reverse()[:size]


def page_of(seat: Seat, scene: Scene, query: Mapping[str, object], *, size: int = PAGE_SIZE) -> Page:
    """The last page, or the one `from` a post (or the start), or the one `before` a post."""
    if start := query.get("from"):
        first_id = 0 if start == START else id_of(start)
        found = prepared.fetch(_from, seat, scene, first_id, size=size + 1)
        earlier = prepared.fetch(_before, seat, scene, first_id, size=1) if first_id else []
        return Page(found[:size], earlier[0].id if earlier else None, found[size] if len(found) > size else None)
    later = prepared.fetch(_from, seat, scene, id_of(query["before"]), size=1) if query.get("before") else []
    found = prepared.fetch(_before, seat, scene, later[0].id if later else AFTER_THE_LAST, size=size + 1)
    return Page(found[:size][::-1], found[size].id if len(found) > size else None, later[0] if later else None)


def url_of(seat: Seat, post: Post) -> str:
    """Where a post stands among those that the seat may read."""
    on_last_page = len(prepared.fetch(_from, seat, post.scene, post.id, size=PAGE_SIZE + 1)) <= PAGE_SIZE
    return f"{post.scene.get_absolute_url()}{'' if on_last_page else f'?from={post.uuid}'}#p-{post.uuid}"


def id_of(value: object) -> int:
    # Any post marks a position, since the one that a page began with may since have been withdrawn.
    try:
        return Post.objects.values_list("id", flat=True).get(uuid=UUID(str(value)))
    except (ValueError, Post.DoesNotExist):
        raise Http404 from None
