from typing import TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django_htmx.middleware import HtmxDetails

ResponseT = TypeVar("ResponseT", bound=HttpResponseBase)


class HtmxRequest(HttpRequest):
    """For annotations: a request that has passed django-htmx's middleware, as all do."""

    htmx: HtmxDetails


def is_live_in(request: HttpRequest, scene_id: int) -> bool:
    """Whether the request comes from the last page of this scene, where new posts appear by themselves."""
    return request.headers.get("Live-Scene") == str(scene_id)


def tell_drafts(response: HttpResponse, **news: str) -> HttpResponse:
    """Let the next page's script know which drafts can go. A cookie is what outlasts a redirect."""
    for name, value in news.items():
        response.set_cookie(f"drafts_{name}", value, samesite="Lax")
    return response


def unindexed(response: ResponseT) -> ResponseT:
    """Ask search engines to keep out."""
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
