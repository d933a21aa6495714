"""What follows a sign-in and a reset, both of which happen in allauth's views."""

from allauth.account.signals import password_reset, user_logged_in
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import attempts, recovery
from accounts.models import User


@receiver(user_logged_in)
def give_first_code(*, request: HttpRequest, user: User, **signal: object) -> None:
    """This covers sign-up, which also signs in. A demo account is shared, so it gets no code."""
    if not (user.recovery_hash or user.is_demo or recovery.can_be_mailed(user)):
        code = recovery.issue_code(user=user)
        messages.warning(request, recovery.notice(code))


@receiver(password_reset)
def spend_code(*, request: HttpRequest, user: User, **signal: object) -> None:
    """The code lasts until the password is reset, so that a dropped connection does not lock its owner out."""
    if user.recovery_hash:
        code = recovery.issue_code(user=user)
        messages.warning(request, recovery.notice_of_replacement(code))


@receiver(password_reset)
def lift_the_limit(*, request: HttpRequest, user: User, **signal: object) -> None:
    attempts.forget(request, user)
