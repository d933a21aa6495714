"""Taking a campaign away from the public and out of the list."""

from django.db import transaction
from django.utils import timezone

from games.locking import lock_campaign, stamp
from games.models import Campaign, SeatRequest
from games.services import recruiting


def shut(campaign: Campaign) -> None:
    """Only a GM's own choice opens it again. The caller holds its lock."""
    Campaign.objects.filter(pk=campaign.pk).update(public=False, indexed=False, listed=False)
    recruiting.close(campaign.seat_requests.all(), SeatRequest.Status.LAPSED)


@transaction.atomic
def take_down(*, campaign: Campaign, reason: str) -> None:
    shut(lock_campaign(campaign))
    Campaign.objects.filter(pk=campaign.pk).update(taken_down_at=timezone.now(), taken_down_for=reason)
    stamp(campaign)


def undo_take_down(*, campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(taken_down_at=None, taken_down_for="")
