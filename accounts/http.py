from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from accounts.models import User


class SignedInRequest(HttpRequest):
    """For annotations: a request that has passed `login_required`."""

    user: User


Handler = Callable[[HttpRequest], HttpResponse]
