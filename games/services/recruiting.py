"""Asking for a seat, and answering. Each request changes only under its campaign's lock."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import User
from games import audience
from games.errors import Refusal
from games.locking import lock_campaign, locked, stamp
from games.models import Campaign, Seat, SeatRequest
from games.reading.tables import free_seats
from games.services import seating

Status = SeatRequest.Status

MOST_PENDING_OF_A_USER = 5
MOST_PENDING_AT_A_TABLE = 30
# Each request rings a GM's phone, so withdrawing one does not make room for endless others.
MOST_A_DAY = 10
WAIT_AFTER_A_NO = timedelta(days=30)


def why_not_ask(user: User, campaign: Campaign) -> str:
    """Why this user, who has no seat there and no pending request, cannot ask for one."""
    now, own = timezone.now(), user.seat_requests
    declined = own.filter(campaign=campaign, status=Status.DECLINED, closed_at__gt=now - WAIT_AFTER_A_NO).last()
    if declined and declined.closed_at:
        day = date_format(timezone.localdate(declined.closed_at + WAIT_AFTER_A_NO), "SHORT_DATE_FORMAT")
        return _("The GM declined your request. You can ask again on %(day)s.") % {"day": day}
    if not free_seats(campaign):
        return _("This table is full.")
    if own.filter(status=Status.PENDING).count() >= MOST_PENDING_OF_A_USER:
        message = _("You have %(count)d requests waiting for an answer. Withdraw one in your news to ask here.")
        return message % {"count": MOST_PENDING_OF_A_USER}
    if own.filter(asked_at__gt=now - timedelta(days=1)).count() >= MOST_A_DAY:
        return _("You have asked for many seats today. Try again tomorrow.")
    if campaign.seat_requests.filter(status=Status.PENDING).count() >= MOST_PENDING_AT_A_TABLE:
        return _("This GM has many requests to answer. Try again in a few days.")
    return ""


@transaction.atomic
def ask(*, user: User, campaign: Campaign, text: str) -> None:
    """Asked again while it is pending, the request takes the new words."""
    seating.hold(user)
    campaign = lock_campaign(campaign)
    if not audience.listed_campaigns().filter(pk=campaign.pk).exists():
        raise Refusal(_("This campaign is no longer looking for players."))
    if audience.open_seats(user).filter(campaign=campaign).exists():
        return
    if pending := user.seat_requests.filter(campaign=campaign, status=Status.PENDING).first():
        pending.text = text
        pending.save(update_fields=["text"])
        return
    if reason := why_not_ask(user, campaign):
        raise Refusal(reason)
    user.seat_requests.filter(campaign=campaign).update(in_news=False)
    SeatRequest.objects.create(campaign=campaign, campaign_name=campaign.name, user=user, text=text)
    stamp(campaign)


@transaction.atomic
def withdraw(*, request: SeatRequest) -> bool:
    """False if it had been answered by then."""
    lock_campaign(request.campaign)
    own = SeatRequest.objects.filter(pk=request.pk)
    close(own, Status.WITHDRAWN)
    withdrawn = own.filter(status=Status.WITHDRAWN).update(in_news=False)
    return bool(withdrawn)


def dismiss(*, request: SeatRequest) -> None:
    """Its author has seen the answer."""
    SeatRequest.objects.filter(pk=request.pk).exclude(status=Status.PENDING).update(in_news=False)


def answer(*, seat: Seat, request_id: UUID, accept: bool) -> User:
    """Gives the applicant."""
    with locked(seat) as seat:
        pending = audience.requests_awaiting([seat]).filter(pk=request_id)
        request = pending.first()
        if not request:
            raise Refusal(_("Nothing was done: that request has already been answered or withdrawn."))
        if accept and not free_seats(seat.campaign):
            raise Refusal(_("The table is full. To accept someone else, first raise its number of players."))
        close(pending, Status.ACCEPTED if accept else Status.DECLINED)
        if accept:
            _seat_as_player(seat.campaign, request.user)
        return request.user


def _seat_as_player(campaign: Campaign, user: User) -> None:
    """They may have come in to watch while they waited."""
    held = campaign.seats.filter(user=user, closed_at=None)
    if held.exists():
        held.filter(role=Seat.Role.SPECTATOR).update(role=Seat.Role.PLAYER)
    else:
        seating.take_seat(campaign, user, Seat.Role.PLAYER)


def close(requests: QuerySet[SeatRequest], status: Status) -> None:
    """The caller holds the campaign's lock."""
    requests.filter(status=Status.PENDING).update(status=status, text="", closed_at=timezone.now())
