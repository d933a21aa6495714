from collections.abc import Sequence

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.http import QueryDict
from django.utils.http import urlsafe_base64_decode
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from accounts.models import User
from games.models import Seat
from notifications import addresses
from notifications.models import ADDRESS_LENGTH, Following
from notifications.push.notices import level_of


class SubscriptionForm(forms.Form):
    """What a browser's `PushManager` gave the page's script."""

    endpoint = forms.CharField(max_length=ADDRESS_LENGTH)
    # 65 and 16 bytes, in URL-safe Base64.
    p256dh = forms.RegexField(r"\A[A-Za-z0-9_-]{87}=?\Z")
    auth = forms.RegexField(r"\A[A-Za-z0-9_-]{22}(==)?\Z")

    def clean_endpoint(self) -> str:
        endpoint = self.cleaned_data["endpoint"]
        if not addresses.push_service(endpoint):
            message = _("This browser's push service is not one that Cubilete knows. Try Chrome, Firefox or Safari.")
            raise forms.ValidationError(message)
        return endpoint

    def clean_p256dh(self) -> str:
        key = self.cleaned_data["p256dh"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(key))
        except ValueError:
            raise forms.ValidationError(_("This browser's key is not valid.")) from None
        return key


class ChoicesForm(MergingForm, forms.ModelForm):
    """What to be told of each campaign, and when not to be."""

    class Meta:
        model = User
        fields = ["quiet_from", "quiet_until"]
        widgets = {name: forms.TimeInput({"type": "time"}, format="%H:%M") for name in fields}

    def __init__(self, data: QueryDict | None, *, user: User, seats: Sequence[Seat]) -> None:
        super().__init__(data, instance=user)
        self.seats = {f"level_{seat.id.hex}": seat for seat in seats}
        for name, seat in self.seats.items():
            choices = Following.Level.choices
            self.fields[name] = forms.TypedChoiceField(label=seat.campaign.name, choices=choices, coerce=int)
            self.initial[name] = level_of(seat)

    @property
    def levels(self) -> list[forms.BoundField]:
        return [self[name] for name in self.seats]

    def clean(self) -> None:
        start, end = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_until")
        if self.errors:
            return
        if (start is None) != (end is None):
            self.add_error("quiet_until" if end is None else "quiet_from", _("Give both times, or neither."))
        elif start is not None and start == end:
            self.add_error("quiet_until", _("The quiet hours cannot end when they begin."))

    def save(self, commit: bool = True) -> User:
        for name, seat in self.seats.items():
            if name in self.changed_data:
                Following.objects.update_or_create(seat=seat, defaults={"level": self.cleaned_data[name]})
        return super().save(commit)
