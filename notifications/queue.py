"""One pass over a channel: queue what is new, and send what is due. Any number of senders may run at once."""

import logging
from collections import Counter
from datetime import timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone

from notifications import losses
from notifications.channel import Channel, Gone, MessageT, NotNow, Refused, ToldT, Undelivered, Written
from notifications.models import Delivery

logger = logging.getLogger(__name__)

FIRST_RETRY, LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=15)

Outcome = Literal["sent", "dropped", "postponed"]


def run_pass(channel: Channel[MessageT, ToldT]) -> Counter[Outcome]:
    queue_news(channel)
    outcomes: Counter[Outcome] = Counter()
    for delivery in list(channel.deliveries().filter(due_at__lte=timezone.now()).order_by("due_at")):
        later = channel.held_until(delivery)
        if later and later > timezone.now():
            Delivery.objects.filter(pk=delivery.pk, attempts=delivery.attempts).update(due_at=later)
        elif claim(delivery, channel.lease):
            outcomes[_attempt(channel, delivery)] += 1
    return outcomes


def queue_news(channel: Channel[MessageT, ToldT]) -> None:
    Delivery.objects.bulk_create(channel.wanted(), ignore_conflicts=True)


def claim(delivery: Delivery, lease: timedelta) -> bool:
    """Only one sender's update finds the count unchanged. No transaction stays open while another server talks."""
    unclaimed = Delivery.objects.filter(pk=delivery.pk, attempts=delivery.attempts)
    delivery.attempts += 1
    updated = unclaimed.update(attempts=delivery.attempts, due_at=timezone.now() + lease)
    return updated == 1


def _attempt(channel: Channel[MessageT, ToldT], delivery: Delivery) -> Outcome:
    written: Written[MessageT, ToldT] | None = None
    outcome: Outcome = "dropped"
    try:
        written = channel.write(delivery)
        if written.message is not None:
            channel.send(delivery, written.message)
            outcome = "sent"
    except Refused as error:
        logger.warning("%s refused delivery %d, which is dropped: %s", channel.name, delivery.pk, error)
        if isinstance(error, Gone):
            losses.drop_address_of(delivery)
    except Exception as error:
        # One that cannot be written or sent must not hold up the rest.
        is_a_fault = not isinstance(error, OSError | Undelivered)
        logger.warning("%s has not taken delivery %d: %r", channel.name, delivery.pk, error, exc_info=is_a_fault)
        if _try_later(delivery, error, channel.give_up_after):
            return "postponed"
        logger.error("Delivery %d has failed for too long, and is dropped.", delivery.pk)
    with transaction.atomic():
        # If its address or its reader was deleted meanwhile, it went with them.
        deleted, _counts = Delivery.objects.filter(pk=delivery.pk).delete()
        if deleted and written:
            channel.remember(delivery, written.told)
    return outcome


def _try_later(delivery: Delivery, error: Exception, give_up_after: timedelta) -> bool:
    now = timezone.now()
    failing_since = delivery.failing_since or now
    if now - failing_since >= give_up_after:
        return False
    wait = min(FIRST_RETRY * 2 ** min(delivery.attempts - 1, 10), LONGEST_WAIT)
    if isinstance(error, NotNow):
        wait = max(wait, min(error.wait, give_up_after))
    Delivery.objects.filter(pk=delivery.pk).update(due_at=now + wait, failing_since=failing_since)
    return True
