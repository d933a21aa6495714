from django.core.management import CommandError

from accounts.models import User


def user_named(username: str) -> User:
    users = User.called(username)
    if not users:
        raise CommandError(f"There is no user called {username!r}.")
    if len(users) > 1 and users[0].username != User.normalize_username(username):
        spellings = " or ".join(repr(user.username) for user in users)
        raise CommandError(f"{username!r} could be {spellings}. Spell it exactly.")
    return users[0]
