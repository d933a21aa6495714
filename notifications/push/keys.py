"""How the site proves to a push service that it is the one that a browser subscribed to (RFC 8292)."""

import time
from threading import Lock
from urllib.parse import urlsplit

from cachetools import TTLCache, cached
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid, b64urlencode

from notifications.models import PushKey

HOUR = 3600


def _new_key() -> str:
    key = Vapid()
    key.generate_keys()
    return key.private_pem().decode()


def _private_pem() -> str:
    key, _created = PushKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_key})
    return key.private_pem


def public_key() -> str:
    key = Vapid.from_pem(_private_pem().encode()).public_key
    return b64urlencode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def authorization(endpoint: str) -> str:
    return _token(_private_pem(), f"https://{urlsplit(endpoint).hostname}")


# Apple asks for no more than one new token an hour, and none may last over a day.
@cached(TTLCache(50, ttl=6 * HOUR, timer=time.time), lock=Lock())
def _token(private_pem: str, service: str) -> str:
    site = f"https://{urlsplit(settings.SITE_URL).hostname}"
    claims = {"aud": service, "sub": site, "exp": int(time.time()) + 12 * HOUR}
    return Vapid.from_pem(private_pem.encode()).sign(claims)["Authorization"]
