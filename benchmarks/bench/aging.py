from django.http import HttpRequest, HttpResponse

from accounts.http import Handler


def a_day_old(get_response: Handler) -> Handler:
    """A browser then treats what it has kept as it would tomorrow."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Age"] = 24 * 3600
        return response

    return middleware
