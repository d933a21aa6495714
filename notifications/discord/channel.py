import json
from dataclasses import asdict
from datetime import datetime

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games import audience
from games.models import Seat
from notifications import web
from notifications.bursts import end_of_burst
from notifications.channel import Channel, Gone, Undelivered, Written
from notifications.discord import messages
from notifications.discord.messages import Relayed
from notifications.models import Delivery, Webhook

# The flag that keeps Discord from fetching a preview of each link.
SUPPRESS_EMBEDS = 4


class Discord(Channel[str, Relayed | None]):
    name = "Discord"

    def deliveries(self) -> QuerySet[Delivery]:
        return Delivery.objects.exclude(webhook=None).select_related("webhook__campaign")

    def wanted(self) -> list[Delivery]:
        # A GM's stamp changes with everything that happens in the campaign.
        is_stirred = ~Q(stamp=F("owner__stamp")) | Q(owner__closed_at__isnull=False)
        webhooks = Webhook.objects.filter(is_stirred, deliveries=None)
        return [Delivery(kind=Delivery.Kind.DISCORD, webhook=webhook) for webhook in webhooks]

    def held_until(self, delivery: Delivery) -> datetime | None:
        if delivery.kind == Delivery.Kind.TRIAL or not delivery.webhook:
            return None
        return end_of_burst(delivery, audience.relayed_posts(delivery.webhook.campaign))

    def write(self, delivery: Delivery) -> Written[str, Relayed | None]:
        webhook = delivery.webhook
        assert webhook
        owner = webhook.campaign.seats.filter(pk=webhook.owner_id, role=Seat.Role.GM, closed_at=None).first()
        if not (owner and owner.user):
            raise Gone("its owner is no longer a GM")
        with owner.user.being_written_to():
            if delivery.kind == Delivery.Kind.TRIAL:
                return Written(messages.greeting(webhook.campaign), None)
            written = messages.news(webhook)
            return Written(written.message, written.told)

    def send(self, delivery: Delivery, message: str) -> None:
        assert delivery.webhook
        stored = Webhook.objects.filter(pk=delivery.webhook.pk)
        body = {"content": message, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
        try:
            web.post(
                delivery.webhook.address,
                json.dumps(body).encode(),
                {"Content-Type": "application/json"},
                gone=(401, 404),
                # Otherwise Discord answers before it knows whether it has saved the message.
                query={"wait": "true"},
            )
        except Undelivered as error:
            stored.update(trouble=str(error))
            raise
        stored.update(delivered_at=timezone.now(), trouble="")

    def remember(self, delivery: Delivery, told: Relayed | None) -> None:
        if told and delivery.webhook_id:
            Webhook.objects.filter(pk=delivery.webhook_id).update(**asdict(told))
