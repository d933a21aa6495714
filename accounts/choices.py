"""What every form says of a choice that is not on offer."""

from django import forms
from django.utils.translation import gettext_lazy as _

NOT_ON_OFFER = _("That can no longer be chosen. Pick again.")


class UnquotingField(forms.BoundField):
    """Django's own message quotes the value that was sent, which is an id or an internal name."""

    def __init__(self, form: forms.BaseForm, field: forms.Field, name: str) -> None:
        super().__init__(form, field, name)
        if "%(value)s" in str(field.error_messages.get("invalid_choice", "")):
            field.error_messages["invalid_choice"] = NOT_ON_OFFER
