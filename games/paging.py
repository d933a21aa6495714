"""Pages of a scene, by position and not by number: no count is needed, and hidden posts leave no gaps."""

from collections.abc import Mapping
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404

from games.models import Post

PAGE_SIZE = 25
START = "start"


@dataclass
class Page:
    posts: list[Post]
    # The id of the readable post just before this page.
    previous_id: int | None
    next_post: Post | None

    @property
    def is_last(self) -> bool:
        return self.next_post is None


def page_of(posts: QuerySet[Post], query: Mapping[str, object], *, size: int = PAGE_SIZE) -> Page:
    """The last page, or the one `from` a post (or the start), or the one `before` a post."""
    if start := query.get("from"):
        first_id = 0 if start == START else _id_of(start)
        found = list(posts.filter(id__gte=first_id).order_by("id")[: size + 1])
        earlier = posts.filter(id__lt=first_id).order_by("-id").values_list("id", flat=True)
        return Page(found[:size], earlier.first() if first_id else None, found[size] if len(found) > size else None)
    next_post = None
    if before := query.get("before"):
        next_post = posts.filter(id__gte=_id_of(before)).order_by("id").first()
    found = list((posts.filter(id__lt=next_post.id) if next_post else posts).order_by("-id")[: size + 1])
    return Page(found[:size][::-1], found[size].id if len(found) > size else None, next_post)


def address_of(post: Post, posts: QuerySet[Post]) -> str:
    """Where a post stands among the scene's `posts` that the reader may see."""
    on_last_page = not posts.filter(id__gt=post.id).order_by("id")[PAGE_SIZE - 1 : PAGE_SIZE].exists()
    return f"{post.scene.get_absolute_url()}{'' if on_last_page else f'?from={post.uuid}'}#p-{post.uuid}"


def _id_of(value: object) -> int:
    # Any post marks a position, since the one that a page began with may since have been withdrawn.
    try:
        return Post.objects.values_list("id", flat=True).get(uuid=UUID(str(value)))
    except (ValueError, Post.DoesNotExist):
        raise Http404 from None
