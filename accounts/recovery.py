"""Recovery codes, which reset a password once, for someone who cannot be mailed a link."""

import hashlib
import re
import secrets

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.usernames import key_of


def _digest(code: str) -> str:
    # The code is random and long, so a slow hash would add nothing.
    return hashlib.sha256(re.sub(r"[\W_]", "", code).lower().encode()).hexdigest()


def issue_code(*, user: User) -> str:
    return _store(user, _spell(secrets.token_hex(12)))


def code_fingerprint(user: User) -> str:
    """Identifies the account's current code in the form that replaces it."""
    return salted_hmac("recovery.mark", f"{user.pk} {user.recovery_hash}", algorithm="sha256").hexdigest()


def replace_code(*, user: User, seen: str, nonce: str) -> str | None:
    """Give the new code, unless the form was drawn for an older one. The caller holds the user's lock.

    The code is derived from the form. A double tap hides the first response, so the second must show the same code.
    """
    code = _spell(salted_hmac("recovery.code", f"{user.pk} {seen} {nonce}", algorithm="sha256").hexdigest())
    if _digest(code) == user.recovery_hash:
        return code
    if seen == code_fingerprint(user):
        return _store(user, code)
    return None


def _spell(digits: str) -> str:
    return "-".join(digits[start : start + 4] for start in range(0, 24, 4))


def _store(user: User, code: str) -> str:
    user.recovery_hash = _digest(code)
    user.save(update_fields=["recovery_hash"])
    return code


def notice(code: str) -> str:
    return _("Your recovery code is %(code)s. Keep it safe: it resets your password, and is not shown again.") % {
        "code": code
    }


def notice_of_replacement(code: str) -> str:
    spent = _("Your old recovery code is spent.")
    return f"{spent} {notice(code)}"


def can_be_mailed(user: User) -> bool:
    return settings.MAIL_ENABLED and EmailAddress.objects.filter(user=user, verified=True).exists()


def owner_of(username: str, code: str) -> User | None:
    return User.objects.filter(username_key=key_of(username), recovery_hash=_digest(code), is_active=True).first()


def reset_path(user: User) -> str:
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", kwargs={"uidb36": user_pk_to_url_str(user), "key": key})
