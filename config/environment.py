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
    if text and not _is_origin(text):
        raise ImproperlyConfigured(f"{name} must be like https://rol.example.org, with no path, not {text!r}.")
    return text


def _is_origin(text: str) -> bool:
    try:
        parts = urlsplit(text)
    except ValueError:
        return False
    return bool(parts.hostname) and text in (f"http://{parts.netloc}", f"https://{parts.netloc}")


def url(name: str, *schemes: str) -> str:
    """The value is never quoted, since it may hold a password."""
    text = os.environ.get(name, "").strip()
    if text and text.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must begin with one of {', '.join(f'{each}://' for each in schemes)}")
    if not _is_unambiguous(text):
        raise ImproperlyConfigured(
            f"{name} must be like SCHEME://USER:PASSWORD@HOST:PORT/…, with a number for the port. In the user and the "
            "password, write / as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D."
        )
    return text


def _is_unambiguous(url: str) -> bool:
    """A mark in the password ends the host early, and the password's first part is then taken for a port."""
    if url.startswith("sqlite:"):
        return True
    try:
        parts = urlsplit(url)
        # PostgreSQL takes several hosts. Reading a port that is not a number raises the error.
        for host in parts.netloc.rpartition("@")[2].split(","):
            urlsplit(f"//{host}").port  # noqa: B018
    except ValueError:
        return False
    # After the host, an @ belongs only in an option's value, as in `/rol?user=ana@rol`.
    option_names = [option.partition("=")[0] for option in parts.query.split("&")]
    must_have_none = [parts.path, *option_names, parts.fragment] if parts.path else [parts.query, parts.fragment]
    return not (":" in parts.netloc and "@" in "".join(must_have_none))
