from collections.abc import Sequence

from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend

from notifications.models import Delivery

KEPT = ("subject", "body", "from_email", "to", "cc", "bcc", "reply_to")


class QueueBackend(BaseEmailBackend):
    """Queues whatever Django sends, so that no page waits for the mail server or fails with it."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        letters = [_letter(message) for message in email_messages]
        Delivery.objects.bulk_create(letters)
        return len(letters)


def _letter(message: EmailMessage) -> Delivery:
    if message.attachments or getattr(message, "alternatives", None):
        raise ValueError("The mail queue holds plain text only.")
    # So that deleting the account deletes its unsent mail.
    owner = EmailAddress.objects.filter(email__in=message.to).order_by("-verified", "-id").first()
    return Delivery(
        kind=Delivery.Kind.ACCOUNT,
        user_id=owner and owner.user_id,
        message={name: getattr(message, name) for name in KEPT} | {"headers": message.extra_headers},
    )
