"""One pass over the mail: queue what has become due, and send it. Any number of senders may run at once."""

import logging
from collections import Counter
from datetime import timedelta
from smtplib import SMTPRecipientsRefused
from typing import Literal

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from notifications import subscribers
from notifications.composing import compose
from notifications.models import Letter, MailedState

logger = logging.getLogger(__name__)

# A sender holds a letter this long. If it dies meanwhile, another takes over.
LEASE = timedelta(minutes=5)
FIRST_RETRY, LONGEST_WAIT = timedelta(seconds=10), timedelta(minutes=15)
NO_SUCH_MAILBOX = {501, 550, 551, 553}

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
    try:
        message, mailed = compose(letter)
        sent = False
        if message is not None:
            sent = _deliver(message)
    except Exception as error:
        # One letter that cannot be written or sent must not hold up the rest.
        logger.warning("Letter %d is postponed: %r", letter.pk, error, exc_info=not isinstance(error, OSError))
        wait = min(FIRST_RETRY * 2 ** min(letter.attempts - 1, 10), LONGEST_WAIT)
        Letter.objects.filter(pk=letter.pk).update(due_at=timezone.now() + wait)
        return "postponed"
    with transaction.atomic():
        MailedState.objects.bulk_create(
            mailed, update_conflicts=True, unique_fields=["seat"], update_fields=["stamp", "prompts", "last_post"]
        )
        letter.delete()
    return "sent" if sent else "dropped"


def _deliver(message: EmailMessage) -> bool:
    """False if the address is refused for good. Any other failure raises, so that the letter is retried."""
    try:
        get_connection(settings.MAIL_TRANSPORT).send_messages([message])
    except SMTPRecipientsRefused as error:
        codes = [code for code, _reply in error.recipients.values()]
        if not set(codes) <= NO_SUCH_MAILBOX:
            raise
        logger.warning("The mail server refused an address with %d, and its letter is dropped.", codes[0])
        return False
    return True
