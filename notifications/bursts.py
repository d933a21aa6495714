"""A burst of play is told once, when it has stopped."""

from datetime import datetime, timedelta

from django.db.models import QuerySet

from games.models import Post
from notifications.models import Delivery

LULL = timedelta(seconds=30)
LONGEST_BURST = timedelta(minutes=5)


def end_of_burst(delivery: Delivery, posts: QuerySet[Post]) -> datetime:
    """`posts` are those that its reader may see, since a delay would tell of the others."""
    latest = posts.order_by("id").values_list("created_at", flat=True).last() or delivery.queued_at
    return min(max(latest, delivery.queued_at) + LULL, delivery.queued_at + LONGEST_BURST)
