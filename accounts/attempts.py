"""Failed sign-ins for one name. allauth's own count starts afresh with each `Host` header and each spelling."""

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.http import HttpRequest

from accounts.models import User
from accounts.usernames import key_of

# Its rate is in ACCOUNT_RATE_LIMITS.
ACTION = "login_failed_for_name"


def limit_reached(request: HttpRequest, login: str) -> bool:
    return not ratelimit.consume(request, action=ACTION, key=key_of(login), dry_run=True)


def count_failure(request: HttpRequest, login: str) -> None:
    ratelimit.consume(request, action=ACTION, key=key_of(login))


def forget(request: HttpRequest, user: User) -> None:
    addresses = EmailAddress.objects.filter(user=user, verified=True).values_list("email", flat=True)
    for login in (user.username, *addresses):
        ratelimit.clear(request, action=ACTION, key=key_of(login))
