"""What each seat has yet to read. What one posted by hand, and what one may not see, never counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games import audience
from games.models import Bookmark, Mention, Post, Scene, Seat
from games.reading.paging import Page, in_order
from games.rule_cache import kept_for_seats


def _unread_after(seat: Seat, scene: Scene, mark: int) -> QuerySet[Post]:
    return in_order(audience.posts_for([seat]), scene).filter(id__gt=mark).exclude(author=seat, automatic=False)


def unread_posts(seat: Seat, scene: Scene) -> QuerySet[Post]:
    return _unread_after(seat, scene, last_read(seat, scene))


def last_read(seat: Seat, scene: Scene) -> int:
    return Bookmark.objects.filter(seat=seat, scene=scene).values_list("last_read", flat=True).first() or 0


@kept_for_seats
def scenes_with_news(seats: Sequence[Seat]) -> QuerySet[Scene]:
    """The seats' listed scenes, each with the id of its first unread post as `first_unread`."""
    bookmark = Bookmark.objects.filter(seat__in=seats, scene=OuterRef("id")).values("last_read")
    unread = audience.posts_for(seats).filter(scene=OuterRef("id"), id__gt=OuterRef("last_read"))
    first = unread.exclude(author__in=seats, automatic=False).order_by("id").values("uuid")[:1]
    return (
        audience.scenes_for(seats)
        .filter(put_away=False)
        .alias(last_read=Coalesce(Subquery(bookmark), 0))
        .annotate(first_unread=Subquery(first))
    )


def posts_across(seat: Seat) -> QuerySet[Post]:
    bookmark = Bookmark.objects.filter(seat=seat, scene=OuterRef("scene")).values("last_read")
    posts = audience.posts_for([seat]).filter(campaign=seat.campaign_id, id__gt=Coalesce(Subquery(bookmark), 0))
    return posts.exclude(author=seat, automatic=False)


@kept_for_seats
def mentions(seats: Sequence[Seat]) -> QuerySet[Mention]:
    bookmark = Bookmark.objects.filter(seat=OuterRef("seat"), scene=OuterRef("post__scene")).values("last_read")
    return audience.mentions_of(seats).filter(post__id__gt=Coalesce(Subquery(bookmark), 0))


def mark_read(*, seat: Seat, scene: Scene, up_to: int) -> None:
    Bookmark.objects.bulk_create(
        [Bookmark(seat=seat, scene=scene, last_read=up_to)],
        update_conflicts=True,
        unique_fields=["seat", "scene"],
        update_fields=["last_read"],
    )


@dataclass
class Reading:
    first_new: Post | None = None
    skipped: bool = False


def read_page(*, seat: Seat, scene: Scene, page: Page) -> Reading:
    """Move the bookmark past the page, unless that would jump over posts still unread."""
    if seat.is_visitor:
        return Reading()
    mark = last_read(seat, scene)
    if not page.posts or page.posts[-1].id <= mark:
        return Reading()
    if (page.previous_id or 0) > mark:
        first = _unread_after(seat, scene, mark).values_list("id", flat=True).first()
        if first and first < page.posts[0].id:
            return Reading(skipped=True)
    mark_read(seat=seat, scene=scene, up_to=page.posts[-1].id)
    return Reading(next((post for post in page.posts if post.id > mark and post.is_news_to(seat)), None))
