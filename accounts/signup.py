"""What allauth adds to its sign-up form. It imports this before its own forms exist."""

from django import forms
from django.http import HttpRequest

from accounts.models import User
from accounts.zones import time_zones


class SignupForm(forms.Form):
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput(attrs={"data-time-zone": True}))

    def signup(self, request: HttpRequest, user: User) -> None:
        if self.cleaned_data["time_zone"] in time_zones():
            user.time_zone = self.cleaned_data["time_zone"]
            user.save(update_fields=["time_zone"])
