"""View decorators that turn a campaign's slug into a `Reader`. What is hidden is a 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from accounts.http import SignedInRequest
from games.audience import Reader, open_seats
from games.models import Campaign, Scene
from games.views.http import unindexed

View = Callable[..., HttpResponseBase]


def reader_of(request: SignedInRequest, **campaign: object) -> Reader:
    seat = get_object_or_404(open_seats(request.user), **campaign)
    seat.user = request.user
    request.reader = reader = Reader(seat)  # type: ignore[attr-defined]
    return reader


def member_or_visitor(request: HttpRequest, **lookup: object) -> Reader | None:
    """The user's own seat at the campaign with these fields, or else a visitor's if it is public."""
    if request.user.is_authenticated:
        of_campaign = {f"campaign__{name}": value for name, value in lookup.items()}
        for seat in open_seats(request.user).filter(**of_campaign):
            seat.user = request.user
            return Reader(seat)
    campaign = Campaign.objects.filter(**lookup).first()
    return Reader.as_visitor(campaign) if campaign else None


def not_for_you(request: HttpRequest) -> HttpResponseBase:
    """The same whether or not the thing exists. Someone who is signed out may be a member, so they are asked in."""
    if request.user.is_authenticated:
        raise Http404
    return redirect_to_login(request.get_full_path())


def show_to(
    request: HttpRequest, reader: Reader | None, page: Callable[[Reader], HttpResponseBase]
) -> HttpResponseBase:
    if not reader:
        return not_for_you(request)
    request.reader = reader  # type: ignore[attr-defined]
    try:
        response = page(reader)
    except Http404:
        # A public link opens for a player who is not in its scene, as it would if they signed out.
        visitor = None if reader.is_visitor else Reader.as_visitor(reader.campaign)
        return show_to(request, visitor, page)
    if reader.is_visitor and not reader.campaign.indexed:
        return unindexed(response)
    return response


def scene_of(reader: Reader, slug: str) -> Scene:
    scene = get_object_or_404(reader.scenes(), slug=slug)
    scene.campaign = reader.campaign
    return scene


def for_readers(view: View) -> View:
    """For members, and for anyone if the campaign is public. The view must store nothing for a visitor."""

    @wraps(view)
    def wrapper(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        return show_to(request, member_or_visitor(request, slug=slug), lambda reader: view(request, reader, **kwargs))

    return wrapper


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
