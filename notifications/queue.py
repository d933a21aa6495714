"""One pass over the mail: queue what has become due, and send it. Any number of senders may run at once."""

import logging
from collections import Counter
from datetime import timedelta
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from notifications import subscribers
from notifications.composing import compose
from notifications.models import Letter, MailedState
from notifications.smtp import deliver

logger = logging.getLogger(__name__)

# A sender holds a letter this long. If it dies meanwhile, another takes over.
LEASE = 2 * timedelta(seconds=settings.EMAIL_TIMEOUT)
FIRST_RETRY, LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=15)
GIVE_UP_AFTER = timedelta(days=4)

Outcome = Literal["sent", "dropped", "postponed"]


def run_pass() -> Counter[Outcome]:
    queue_news()
    due = list(Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at"))
    outcomes: Counter[Outcome] = Counter()
    for letter in due:
        if claim(letter):
            outcome = _attempt(letter)
            outcomes[outcome] += 1
    return outcomes


def queue_news() -> None:
    users = subscribers.with_changes().exclude(letters__kind=F("mail"))
    letters = [
        Letter(kind=user.mail, user=user, due_at=subscribers.next_mail_at(user)) for user in users if not user.is_away
    ]
    Letter.objects.bulk_create(letters, ignore_conflicts=True)


def claim(letter: Letter) -> bool:
    """Only one sender's update finds the count unchanged. No transaction stays open while the mail server talks."""
    unclaimed = Letter.objects.filter(pk=letter.pk, attempts=letter.attempts)
    letter.attempts += 1
    updated = unclaimed.update(attempts=letter.attempts, due_at=timezone.now() + LEASE)
    return updated == 1


def _attempt(letter: Letter) -> Outcome:
    mailed: list[MailedState] = []
    sent = False
    try:
        message, mailed = compose(letter)
        if message is not None:
            sent = deliver(message)
    except Exception as error:
        # One letter that cannot be written or sent must not hold up the rest.
        logger.warning("Letter %d was not sent: %r", letter.pk, error, exc_info=not isinstance(error, OSError))
        failing_since = letter.failing_since or timezone.now()
        if timezone.now() - failing_since < GIVE_UP_AFTER:
            wait = min(FIRST_RETRY * 2 ** min(letter.attempts - 1, 10), LONGEST_WAIT)
            Letter.objects.filter(pk=letter.pk).update(due_at=timezone.now() + wait, failing_since=failing_since)
            return "postponed"
        logger.error("Letter %d has failed for %d days, and is dropped.", letter.pk, GIVE_UP_AFTER.days)
    with transaction.atomic():
        MailedState.objects.bulk_create(
            mailed, update_conflicts=True, unique_fields=["seat"], update_fields=["stamp", "prompts", "last_post"]
        )
        letter.delete()
    return "sent" if sent else "dropped"
