"""Messages of allauth and Django that our catalogue translates anew: it says «tú» where theirs say «usted»."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

REWORDED = [
    _("Forgot your password?"),
    _("Please type your current password."),
    _("You must type the same password each time."),
    _("The username and/or password you specified are not correct."),
    _("The email address and/or password you specified are not correct."),
    _("Too many failed login attempts. Try again later."),
    _("Your password can’t be a commonly used password."),
    _("Your password can’t be entirely numeric."),
    pgettext_lazy("field label", "Login"),
    ngettext_lazy(
        "Your password must contain at least %(min_length)d character.",
        "Your password must contain at least %(min_length)d characters.",
    ),
]
