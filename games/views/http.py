from typing import Any

from django.http import HttpRequest, QueryDict


def is_htmx(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def is_live_in(request: HttpRequest, scene_id: int) -> bool:
    """Whether the request comes from the last page of this scene, where new posts appear by themselves."""
    return request.headers.get("Live-Scene") == str(scene_id)


def plain(data: QueryDict) -> dict[str, Any]:
    """A form's fields as a dictionary, with a list where there are several values."""
    fields = {name: values if len(values) > 1 else values[0] for name, values in data.lists()}
    fields.pop("csrfmiddlewaretoken", None)
    return fields
