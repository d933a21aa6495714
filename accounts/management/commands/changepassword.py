from django.contrib.auth.management.commands import changepassword

from accounts.management.lookups import user_named


class Command(changepassword.Command):
    """Django's own, which would want the name's exact spelling."""

    def handle(self, *args: str, username: str | None = None, **options: object) -> str | None:
        if username:
            username = user_named(username).username
        return super().handle(*args, username=username, **options)
