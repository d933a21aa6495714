"""View decorators that turn a campaign's slug into a `Reader`. What is hidden is a 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponseBase

from accounts.http import SignedInRequest
from games.audience import Reader, open_seats
from games.caching import prepared
from games.models import Scene, Seat

View = Callable[..., HttpResponseBase]


def reader_of(request: SignedInRequest, **campaign: object) -> Reader:
    return _seated(request, open_seats(request.user).filter(**campaign).first())


def _seated(request: SignedInRequest, seat: Seat | None) -> Reader:
    if not seat:
        raise Http404
    seat.user = request.user
    request.reader = reader = Reader(seat)  # type: ignore[attr-defined]
    return reader


def scene_of(reader: Reader, slug: str) -> Scene:
    scene = prepared.first(lambda seat, slug: Reader(seat).scenes().filter(slug=slug), reader.seat, slug)
    if not scene:
        raise Http404
    scene.campaign = reader.campaign
    return scene


def for_members(view: View) -> View:
    @login_required
    @wraps(view)
    def wrapper(request: SignedInRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        seat = prepared.first(lambda user, slug: open_seats(user).filter(campaign__slug=slug), request.user.pk, slug)
        return view(request, _seated(request, seat), **kwargs)

    return wrapper


def for_gms(view: View) -> View:
    @for_members
    @wraps(view)
    def wrapper(request: SignedInRequest, reader: Reader, **kwargs: Any) -> HttpResponseBase:
        if not reader.is_gm:
            raise Http404
        return view(request, reader, **kwargs)

    return wrapper
