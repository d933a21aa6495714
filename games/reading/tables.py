"""The list of campaigns that look for players, and the requests for their seats."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import audience
from games.models import Campaign, Seat, SeatRequest
from games.reading.previews import pitch_in_brief


@dataclass(frozen=True)
class Listing:
    campaign: Campaign
    free_seats: int

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.campaign.slug])

    @property
    def summary(self) -> str:
        return pitch_in_brief(self.campaign.front_page)

    @property
    def pace(self) -> str:
        if days := self.campaign.pace_days:
            return ngettext("%d day to answer", "%d days to answer", days) % days
        return _("No deadlines")


def free_seats(campaign: Campaign) -> int:
    players = campaign.seats.filter(role=Seat.Role.PLAYER, closed_at=None).count()
    return max(campaign.players_wanted - players, 0)


def with_free_seats() -> QuerySet[Campaign]:
    """The newest first, each with its `free_seats`."""
    players = Count("seats", filter=Q(seats__role=Seat.Role.PLAYER, seats__closed_at=None))
    campaigns = audience.listed_campaigns().annotate(free_seats=F("players_wanted") - players)
    return campaigns.filter(free_seats__gt=0).order_by("-created_at", "id")


def listing_of(slug: str) -> Listing | None:
    """A full table is left out of the list, but its own page still says that it is full."""
    campaign = audience.listed_campaigns().filter(slug=slug).first()
    return Listing(campaign, free_seats(campaign)) if campaign else None


def requests_for(seats: Sequence[Seat]) -> QuerySet[SeatRequest]:
    """What these seats have to answer. `left_at` is when the applicant last lost a seat there, if they ever had one."""
    earlier = Seat.objects.filter(campaign=OuterRef("campaign"), user=OuterRef("user"), closed_at__isnull=False)
    requests = audience.requests_awaiting(seats).select_related("campaign", "user")
    return requests.annotate(left_at=Subquery(earlier.order_by("-closed_at").values("closed_at")[:1]))
