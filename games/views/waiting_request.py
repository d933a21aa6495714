"""A visitor's words wait in a cookie while they sign up, so that the site stores nothing of someone who never does."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

COOKIE = "seat_request"
KEPT_FOR = timedelta(days=1)


def keep(request: HttpRequest, response: HttpResponse, text: str) -> None:
    response.set_cookie(
        COOKIE,
        urlsafe_base64_encode(text.encode()),
        max_age=KEPT_FOR,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def waiting(request: HttpRequest) -> str:
    try:
        return urlsafe_base64_decode(request.COOKIES.get(COOKIE, "")).decode()
    except ValueError:
        return ""


def forget(request: HttpRequest, response: HttpResponse) -> None:
    response.delete_cookie(COOKIE, path=request.path, samesite="Lax")
