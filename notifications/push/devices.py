"""Subscribing a browser, and knowing it again by its cookie."""

from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.locking import lock_user
from accounts.models import User
from games.errors import Refusal
from notifications import addresses
from notifications.models import Delivery, Device

MOST_DEVICES = 10
COOKIE = "device"
# Browsers keep none for longer.
COOKIE_AGE = timedelta(days=400)
# By what a browser's User-Agent has, the first match of each.
BROWSERS = {"Edg": "Edge", "Samsung": "Samsung Internet", "Firefox": "Firefox", "Chrome": "Chrome", "Apple": "Safari"}
SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")


def name_of(user_agent: str) -> str:
    browser = next((name for mark, name in BROWSERS.items() if mark in user_agent), "")
    system = next((name for name in SYSTEMS if name in user_agent), "")
    return " · ".join(filter(None, (browser, system))) or "?"


def of_browser(request: HttpRequest) -> QuerySet[Device]:
    """Whoever's it is."""
    with suppress(ValueError):
        return Device.objects.filter(id=UUID(request.COOKIES.get(COOKIE, "")))
    return Device.objects.none()


def mark_browser(response: HttpResponse, device: Device) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, str(device.id), COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")


@transaction.atomic
def subscribe(*, user: User, name: str, endpoint: str, p256dh: str, auth: str, replacing: QuerySet[Device]) -> Device:
    lock_user(user)
    if same := user.devices.filter(endpoint=endpoint, p256dh=p256dh, auth=auth).first():
        return same
    (replacing | Device.objects.filter(endpoint=endpoint)).delete()
    if user.devices.count() >= MOST_DEVICES:
        raise Refusal(_("Notices can reach %d devices at most. Remove one under Account first.") % MOST_DEVICES)
    user.losses.filter(device=name).delete()
    service = addresses.push_service(endpoint)
    assert service
    return user.devices.create(name=name, service=service, endpoint=endpoint, p256dh=p256dh, auth=auth)


def send_trial(*, device: Device) -> None:
    Delivery.objects.bulk_create([Delivery(kind=Delivery.Kind.TRIAL, device=device)], ignore_conflicts=True)
