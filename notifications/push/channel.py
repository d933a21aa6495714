from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from pywebpush import WebPusher

from games import audience
from games.models import Seat
from notifications import web
from notifications.bursts import end_of_burst
from notifications.channel import Channel, Written
from notifications.models import Delivery, PushedState, Told
from notifications.push import keys, notices
from notifications.push.notices import Notice
from notifications.push.quiet import end_of_quiet

# How long the service keeps a notice for a phone that is off.
TIME_TO_LIVE = timedelta(days=2)
# Quiet hours can be changed while a notice waits for them to end.
LOOK_AGAIN = timedelta(minutes=5)


class Push(Channel[Notice, PushedState | None]):
    """One push service, so that one that hangs delays no other's devices."""

    def __init__(self, service: str) -> None:
        self.service, self.name = service, f"{service}'s push service"

    def deliveries(self) -> QuerySet[Delivery]:
        return Delivery.objects.filter(device__service=self.service).select_related("device__user", "seat")

    def wanted(self) -> list[Delivery]:
        seats = Seat.objects.filter(closed_at=None, user__is_active=True).annotate(device=F("user__devices"))
        pair = {"seat": OuterRef("id"), "device": OuterRef("device")}
        stirred = seats.alias(service=F("user__devices__service")).filter(
            ~Exists(PushedState.objects.filter(**pair, stamp=OuterRef("stamp"))),
            ~Exists(Delivery.objects.filter(**pair)),
            service=self.service,
        )
        return [
            Delivery(kind=Delivery.Kind.PUSH, seat=seat, device_id=seat.device)
            for seat in stirred.select_related("user")
            if seat.user and not seat.user.is_away
        ]

    def held_until(self, delivery: Delivery) -> datetime | None:
        if not (delivery.device and delivery.seat):
            return None
        now = timezone.now()
        quiet = min(end_of_quiet(delivery.device.user, now), now + LOOK_AGAIN)
        posts = audience.posts_for([delivery.seat]).filter(campaign=delivery.seat.campaign_id)
        return max(quiet, end_of_burst(delivery, posts))

    def write(self, delivery: Delivery) -> Written[Notice, PushedState | None]:
        assert delivery.device
        user = delivery.device.user
        with user.being_written_to():
            if not delivery.seat_id:
                return Written(notices.trial(user), None)
            seat = audience.open_seats(user).filter(pk=delivery.seat_id).first()
            if not seat or user.is_away:
                return Written(None, None)
            written = notices.about(seat, delivery.device)
            return Written(written.message, written.told)

    def send(self, delivery: Delivery, message: Notice) -> None:
        device = delivery.device
        assert device
        subscription = {"endpoint": device.endpoint, "keys": {"p256dh": device.p256dh, "auth": device.auth}}
        encrypted = WebPusher(subscription).encode(message.model_dump_json().encode())
        headers = {
            "Authorization": keys.authorization(device.endpoint),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(int(TIME_TO_LIVE.total_seconds())),
            "Urgency": "high" if message.rings else "normal",
        }
        web.post(device.endpoint, encrypted["body"], headers, gone=(404, 410))

    def remember(self, delivery: Delivery, told: PushedState | None) -> None:
        if told:
            PushedState.objects.bulk_create(
                [told], update_conflicts=True, unique_fields=["device", "seat"], update_fields=Told.FIELDS
            )
