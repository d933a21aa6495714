"""Connecting a campaign to a Discord channel, and choosing its scenes."""

from collections.abc import Collection

from django.utils import timezone

from games.locking import lock_campaign
from games.models import Scene, Seat
from notifications.models import Delivery, Loss, Webhook


def connect(*, seat: Seat, address: str) -> None:
    """The caller holds the campaign's lock. Its first message says whether the address works."""
    campaign = seat.campaign
    Webhook.objects.filter(campaign=campaign).delete()
    last_post = campaign.posts.order_by("id").values_list("id", flat=True).last() or 0
    webhook = Webhook.objects.create(campaign=campaign, owner=seat, address=address, last_post=last_post)
    Delivery.objects.create(kind=Delivery.Kind.TRIAL, webhook=webhook)
    Loss.objects.filter(campaign=campaign).delete()


def choose_scenes(*, seat: Seat, scenes: Collection[Scene]) -> None:
    """What was said in a scene before it was ticked is never copied."""
    chosen = [scene.id for scene in scenes]
    seat.campaign.scenes.exclude(id__in=chosen).update(relayed_since=None)
    seat.campaign.scenes.filter(id__in=chosen, relayed_since=None).update(relayed_since=timezone.now())


def disconnect(*, webhook: Webhook) -> bool:
    """Within a transaction. False if it had been replaced or removed already."""
    campaign = lock_campaign(webhook.campaign)
    deleted, _counts = Webhook.objects.filter(pk=webhook.pk).delete()
    if deleted:
        campaign.scenes.update(relayed_since=None)
    return bool(deleted)
