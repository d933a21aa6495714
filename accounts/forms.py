from typing import Any

from allauth.account.forms import ResetPasswordForm
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts import recovery
from accounts.merging import MergingForm
from accounts.models import User
from accounts.zones import time_zones


class PreferencesForm(MergingForm, forms.ModelForm):
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("As my browser says")), *settings.LANGUAGES]
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()]
    )

    class Meta:
        model = User
        fields = ["away_until", "language", "time_zone", "mail"]
        widgets = {"away_until": forms.DateInput({"type": "date"}, format="%Y-%m-%d")}
        help_texts = {"away_until": _("Your tables will see that you are away, and until when.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.MAIL_ENABLED:
            del self.fields["mail"]


class ResetByMailForm(ResetPasswordForm):
    def clean_email(self) -> str:
        """An address that was never confirmed may be a stranger's."""
        email = super().clean_email()
        confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True, user__is_active=True)
        self.users = [address.user for address in confirmed]
        return email


class RecoveryForm(forms.Form):
    username = forms.CharField(label=_("Username"), max_length=150)
    code = forms.CharField(label=_("Recovery code"), max_length=64)

    def clean(self) -> None:
        if not self.errors:
            self.cleaned_data["user"] = recovery.owner_of(self.cleaned_data["username"], self.cleaned_data["code"])
            if not self.cleaned_data["user"]:
                raise forms.ValidationError(_("That code does not belong to that username."))
