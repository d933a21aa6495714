"""View decorators that turn a campaign's slug into a `Reader`. What is hidden is a 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404

from accounts.http import SignedInRequest
from games.audience import Reader, open_seats
from games.models import Scene

View = Callable[..., HttpResponseBase]


def reader_of(request: SignedInRequest, **campaign: object) -> Reader:
    seat = get_object_or_404(open_seats(request.user), **campaign)
    seat.user = request.user
    request.reader = reader = Reader(seat)  # type: ignore[attr-defined]
    return reader


def scene_of(reader: Reader, slug: str) -> Scene:
    scene = get_object_or_404(reader.scenes(), slug=slug)
    scene.campaign = reader.campaign
    return scene


def for_members(view: View) -> View:
    @login_required
    @wraps(view)
    def wrapper(request: SignedInRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        return view(request, reader_of(request, campaign__slug=slug), **kwargs)

    return wrapper


def for_gms(view: View) -> View:
    @for_members
    @wraps(view)
    def wrapper(request: SignedInRequest, reader: Reader, **kwargs: Any) -> HttpResponseBase:
        if not reader.is_gm:
            raise Http404
        return view(request, reader, **kwargs)

    return wrapper
