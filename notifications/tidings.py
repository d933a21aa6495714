"""What a seat is told about its campaign's door: who asks to come in, that it was let in, that it was taken down."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from games import audience
from games.models import Seat, SeatRequest


@dataclass(frozen=True)
class Tiding:
    # A channel keeps it with the keys of the prompts that it has told.
    key: str
    text: str
    url: str


def tidings_for(seat: Seat) -> list[Tiding]:
    campaign = seat.campaign
    home = campaign.get_absolute_url()
    tidings = []
    for request in audience.requests_awaiting([seat]).select_related("user"):
        text = _("%(name)s asks for a seat") % {"name": request.user.username}
        tidings.append(Tiding(f"asked:{request.id}", text, home))
    for request in campaign.seat_requests.filter(user=seat.user_id, status=SeatRequest.Status.ACCEPTED, in_news=True):
        tidings.append(Tiding(f"accepted:{request.id}", _("The GM has given you a seat"), home))
    if seat.is_gm and campaign.was_just_taken_down:
        text = _("Whoever runs the site has closed this campaign to the public")
        tidings.append(Tiding(f"taken down:{campaign.taken_down_at}", text, reverse("openness", args=[campaign.slug])))
    return tidings
