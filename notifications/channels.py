from collections.abc import Callable
from functools import partial

from django.conf import settings

from notifications.addresses import PUSH_SERVICES
from notifications.discord.channel import Discord
from notifications.mail.channel import Mail
from notifications.push.channel import Push
from notifications.queue import run_pass


def passes() -> list[Callable[[], object]]:
    """One for each channel that this site has."""
    pushes = [partial(run_pass, Push(service)) for service in PUSH_SERVICES]
    mail = [partial(run_pass, Mail())] if settings.MAIL_ENABLED else []
    return [*mail, *pushes, partial(run_pass, Discord())]
