from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict, StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """For annotations: a request that has passed django-htmx's middleware, as all do."""

    htmx: HtmxDetails


def is_live_in(request: HttpRequest, scene_id: int) -> bool:
    """Whether the request comes from the last page of this scene, where new posts appear by themselves."""
    return request.headers.get("Live-Scene") == str(scene_id)


def plain(data: QueryDict) -> dict[str, Any]:
    """A form's fields as a dictionary, with a list where there are several values."""
    fields = {name: values if len(values) > 1 else values[0] for name, values in data.lists()}
    fields.pop("csrfmiddlewaretoken", None)
    return fields


def tell_drafts(response: HttpResponse, **news: str) -> HttpResponse:
    """Let the next page's script know which drafts can go. A cookie is what outlasts a redirect."""
    for name, value in news.items():
        response.set_cookie(f"drafts_{name}", value, samesite="Lax")
    return response


def download(chunks: Iterator[str] | Iterator[bytes], *, name: str, content_type: str) -> StreamingHttpResponse:
    # A stream is drawn after the middleware has put the reader's preferences away.
    language, zone = translation.get_language(), timezone.get_current_timezone()

    def localised() -> Iterator[str | bytes]:
        while True:
            with translation.override(language), timezone.override(zone):
                chunk = next(chunks, None)
            if chunk is None:
                return
            yield chunk

    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)}
    return StreamingHttpResponse(localised(), content_type=content_type, headers=headers)
