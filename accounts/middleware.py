from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django_htmx.middleware import HtmxDetails

from accounts.http import Handler


def preferences(get_response: Handler) -> Handler:
    """Answer in the user's chosen language and time zone."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user = request.user
        if not user.is_authenticated:
            return get_response(request)
        if user.language:
            translation.activate(user.language)
        elif translation.get_language() != user.usual_language and not HtmxDetails(request):
            # Polls do not count, or two open browsers would take turns at writing it.
            user.browser_language = translation.get_language()
            user.save(update_fields=["browser_language"])
        with timezone.override(user.time_zone):
            return get_response(request)

    return middleware
