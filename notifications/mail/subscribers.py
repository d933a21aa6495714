"""Who gets mail about play, where and when."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.core import signing
from django.db.models import Exists, F, OuterRef, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.models import Seat

DIGEST_TIME = time(8)
SALT = "unsubscribe"


def verified_address(user: User) -> str:
    addresses = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    return addresses.values_list("email", flat=True).first() or ""


def subscribers() -> QuerySet[User]:
    verified = EmailAddress.objects.filter(user=OuterRef("id"), verified=True)
    return User.objects.filter(Exists(verified), is_active=True).exclude(mail=User.Mail.NONE)


def with_changes() -> QuerySet[User]:
    """Those for whom something may be new. A seat's stamp says so, which keeps an idle pass to one query."""
    changed = Seat.objects.filter(user=OuterRef("id"), closed_at=None).exclude(mailed__stamp=F("stamp"))
    return subscribers().filter(Exists(changed))


def next_mail_at(user: User) -> datetime:
    now = timezone.now().astimezone(ZoneInfo(user.time_zone))
    if user.mail == User.Mail.AT_ONCE:
        return now
    day = now.date() + timedelta(days=now.time() >= DIGEST_TIME)
    return datetime.combine(day, DIGEST_TIME, now.tzinfo)


def unsubscribe_path(user: User) -> str:
    return reverse("unsubscribe", args=[signing.Signer(salt=SALT, sep=".").sign(str(user.pk))])


def owner_of(token: str) -> User | None:
    try:
        return User.objects.filter(pk=signing.Signer(salt=SALT, sep=".").unsign(token)).first()
    except signing.BadSignature:
        return None


def unsubscribe(*, user: User) -> None:
    user.mail = User.Mail.NONE
    user.save(update_fields=["mail"])
