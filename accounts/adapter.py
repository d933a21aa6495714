from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from accounts import attempts
from accounts.models import User


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUPS_OPEN

    def clean_username(self, username: str, shallow: bool = False) -> str:
        # Some keyboards send an accent apart from its letter.
        username = User.normalize_username(username)
        User._meta.get_field("username").run_validators(username)
        if not shallow and User.called(username):
            raise self.validation_error("username_taken")
        return super().clean_username(username, shallow=True)

    def pre_authenticate(self, request: HttpRequest, **credentials: str) -> None:
        super().pre_authenticate(request, **credentials)
        if attempts.limit_reached(request, _login_in(credentials)):
            raise self.validation_error("too_many_login_attempts")

    def authentication_failed(self, request: HttpRequest, **credentials: str) -> None:
        attempts.count_failure(request, _login_in(credentials))


def _login_in(credentials: dict[str, str]) -> str:
    return credentials.get("username") or credentials.get("email", "")
