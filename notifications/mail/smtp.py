"""Handing one message to the mail server, and what its answer means."""

import re
from email.charset import QP, Charset
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from notifications.channel import Refused

# RFC 3463's statuses for an address that is wrong or disabled. A bare 550 can as well mean that the site may not
# relay, which its operator can mend.
BAD_ADDRESS = re.compile(rb"5\.(1\.([12346]|10)|2\.1)\b")


def deliver(message: EmailMessage) -> None:
    message.encoding = _seven_bit_utf8()
    message.extra_headers["Auto-Submitted"] = "auto-generated"
    try:
        get_connection(settings.MAIL_TRANSPORT).send_messages([message])
    except SMTPRecipientsRefused as error:
        replies = list(error.recipients.values())
        if not all(BAD_ADDRESS.match(reply) for _code, reply in replies):
            raise
        raise Refused(repr(replies)) from None
    except SMTPDataError as error:
        if error.smtp_code < 500:
            raise
        raise Refused(repr(error)) from None


def _seven_bit_utf8() -> Charset:
    """Django's own sends 8-bit bodies without declaring them to the server."""
    charset = Charset("utf-8")
    charset.body_encoding = QP
    return charset
