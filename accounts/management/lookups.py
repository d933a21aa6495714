from django.core.management import CommandError

from accounts.models import User


def user_named(username: str) -> User:
    if user := User.objects.filter(username__iexact=username).first():
        return user
    raise CommandError(f"There is no user called {username!r}.")
