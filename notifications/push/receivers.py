"""Notices quote whispers, so a device gets them only while its owner has the use of it."""

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from notifications.push import devices


@receiver(user_logged_out)
def forget_this_device(*, request: HttpRequest, **signal: object) -> None:
    devices.of_browser(request).delete()


@receiver(user_logged_in)
def forget_its_last_owner(*, request: HttpRequest, user: User, **signal: object) -> None:
    """Their session ran out, so they never signed out."""
    devices.of_browser(request).exclude(user=user).delete()


@receiver([password_changed, password_reset])
def forget_other_devices(*, request: HttpRequest, user: User, **signal: object) -> None:
    """A new password signs them out, and is how a lost phone is shut out."""
    user.devices.exclude(id__in=devices.of_browser(request)).delete()
