"""The worker's share of play: deadlines, and the steps that no move was there to set off."""

import logging

from django.db import DatabaseError
from django.db.models import Exists, F, OuterRef

from games.models import Campaign, Prompt, Seat
from rolls.models import CaughtUp
from rolls.pace import deadlines
from rolls.pace.steps import carry_on

logger = logging.getLogger(__name__)


def catch_up() -> int:
    """Carry on every campaign that has been written to since it was last looked at, and say how many there were."""
    deadlines.ring()
    waiting = Prompt.objects.filter(campaign=OuterRef("campaign"), closed_at=None)
    gms = Seat.objects.filter(Exists(waiting), role=Seat.Role.GM, closed_at=None).select_related("campaign")
    stirred = list(gms.exclude(caught_up__stamp=F("stamp")))
    campaigns = {seat.campaign for seat in stirred}
    for campaign in campaigns:
        _carry_on(campaign)
    for seat in stirred:
        # As it was before, so that a campaign is looked at again until nothing changes.
        if Seat.objects.filter(pk=seat.pk).exists():
            CaughtUp.objects.update_or_create(seat=seat, defaults={"stamp": seat.stamp})
    return len(campaigns)


def _carry_on(campaign: Campaign) -> None:
    waiting = campaign.prompts.filter(closed_at=None).values("scene")
    for scene in campaign.scenes.filter(id__in=waiting):
        try:
            carry_on(scene)
        except DatabaseError:
            raise
        except Exception:
            # One table with a fault in it must not hold up the others.
            logger.exception("Scene %d could not be carried on.", scene.id)
