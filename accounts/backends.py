from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts.models import User


class UsernameBackend(ModelBackend):
    """Signs in by username, however it is spelled. If two accounts share it, the password decides."""

    def authenticate(
        self, request: HttpRequest | None, username: str | None = None, password: str | None = None, **others: object
    ) -> User | None:
        if not (username and password):
            return None
        for user in User.called(username):
            if user.check_password(password) and self.user_can_authenticate(user):
                return user
        return None
