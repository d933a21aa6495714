"""Readers of settings, each of which names the variable that is wrong."""

import os
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def number(name: str, default: int, *, least: int = 1) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal() or int(text) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up, not {text!r}.")
    return int(text)


def origin(name: str) -> str:
    text = os.environ.get(name, "").strip().rstrip("/").lower()
    parts = urlsplit(text)
    if text and not (parts.hostname and text in (f"http://{parts.netloc}", f"https://{parts.netloc}")):
        raise ImproperlyConfigured(f"{name} must be like https://rol.example.org, with no path, not {text!r}.")
    return text


def url(name: str, *schemes: str) -> str:
    """The value is never quoted, since it may hold a password."""
    text = os.environ.get(name, "").strip()
    if text and text.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must begin with one of {', '.join(f'{each}://' for each in schemes)}")
    return text
