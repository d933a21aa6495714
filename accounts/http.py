from django.http import HttpRequest

from accounts.models import User


class SignedInRequest(HttpRequest):
    """For annotations: a request that has passed `login_required`."""

    user: User
