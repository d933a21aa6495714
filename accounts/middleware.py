from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts.http import Handler


def preferences(get_response: Handler) -> Handler:
    """Answer in the user's chosen language and time zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        if not user.is_authenticated:
            return get_response(request)
        if user.language:
            translation.activate(user.language)
        with timezone.override(user.time_zone):
            return get_response(request)

    return middleware
