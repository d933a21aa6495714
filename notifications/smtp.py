"""Handing one message to the mail server, and what its answer means."""

import logging
import re
from email.charset import QP, Charset
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

logger = logging.getLogger(__name__)

# RFC 3463's statuses for an address that is wrong or disabled. A bare 550 can as well mean that the site may not
# relay, which its operator can mend.
BAD_ADDRESS = re.compile(rb"5\.(1\.([12346]|10)|2\.1)\b")


def deliver(message: EmailMessage) -> bool:
    """False if it is refused for good. Any other failure raises, so that the letter is retried."""
    message.encoding = _seven_bit_utf8()
    message.extra_headers["Auto-Submitted"] = "auto-generated"
    try:
        get_connection(settings.MAIL_TRANSPORT).send_messages([message])
    except SMTPRecipientsRefused as error:
        replies = list(error.recipients.values())
        if not all(BAD_ADDRESS.match(reply) for _code, reply in replies):
            raise
        logger.warning("The mail server refused an address, and its letter is dropped: %r", replies)
        return False
    except SMTPDataError as error:
        if error.smtp_code < 500:
            raise
        logger.warning("The mail server refused a letter, which is dropped: %r", error)
        return False
    return True


def _seven_bit_utf8() -> Charset:
    """Django's own sends 8-bit bodies without declaring them to the server."""
    charset = Charset("utf-8")
    charset.body_encoding = QP
    return charset
