"""A real SMTP server on this machine."""

import socket
import threading
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from django.utils import timezone

from notifications import queue
from notifications.mail.channel import Mail


class MailServer:
    def __init__(self):
        self.inbox, self.controller = [], None
        self.replies, self.may_answer, self.is_held = {}, threading.Event(), False
        self.may_answer.set()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.replies.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.is_held = not self.may_answer.is_set()
        self.may_answer.wait()
        if "DATA" in self.replies:
            return self.replies["DATA"]
        if not envelope.content.isascii() and "BODY=8BITMIME" not in envelope.mail_options:
            return "554 5.6.1 Undeclared 8-bit data"
        self.inbox.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def start(self):
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, server_hostname="localhost")
        self.controller.start()

    def collect(self):
        """What arrives once everything queued has fallen due."""
        queue.queue_news(Mail())
        Mail().deliveries().update(due_at=timezone.now())
        queue.run_pass(Mail())
        arrived, self.inbox = self.inbox, []
        return arrived
