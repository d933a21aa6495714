"""Whom a campaign is waiting for."""

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from games import audience
from games.audience import Reader
from games.errors import Refusal
from games.locking import locked
from games.models import Post, Prompt, Seat


def members(reader: Reader) -> QuerySet[Seat]:
    """The open seats, each with the time of its last post that the reader may see."""
    last_post: QuerySet[Post] = reader.posts().filter(author=OuterRef("id"), automatic=False).order_by("-id")
    seats = reader.campaign.seats.filter(closed_at=None).select_related("user").order_by("role", "joined_at")
    return seats.annotate(last_post_at=Subquery(last_post.values("created_at")[:1]))


def nudge(*, seat: Seat, prompt: Prompt) -> None:
    with locked(seat) as seat:
        player = list(seat.campaign.seats.filter(speakers=prompt.speaker_id))
        if prompt.for_gm or not audience.prompts_awaiting(player).filter(pk=prompt.pk).exists():
            raise Refusal(_("Nobody was nudged: the campaign is not running, or that does not await a player."))
        Prompt.objects.filter(pk=prompt.pk).update(nudged_at=timezone.now())
