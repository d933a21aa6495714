from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from games.audience import Reader
from games.fields import set_choices
from games.models import Scene
from notifications import addresses
from notifications.models import ADDRESS_LENGTH


class DiscordForm(MergingForm, forms.Form):
    # The stored one is never shown again: whoever has it can write in the channel.
    address = forms.CharField(
        label=_("The webhook's address"),
        max_length=ADDRESS_LENGTH,
        widget=forms.URLInput({"autocomplete": "off", "placeholder": "https://discord.com/api/webhooks/…"}),
        help_text=_("In Discord: Edit channel, Integrations, Webhooks, New webhook, Copy webhook URL."),
    )
    scenes = forms.MultipleChoiceField(
        label=_("Scenes to copy"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Anyone in the channel will read them, whether or not they are in the scene."),
    )

    def __init__(self, data: QueryDict | None, *, reader: Reader, is_connected: bool) -> None:
        self.offered = {str(scene.id): scene for scene in reader.listed_scenes()}
        super().__init__(data, initial={"scenes": [id for id, scene in self.offered.items() if scene.relayed_since]})
        set_choices(self.fields["scenes"], [(id, scene.title) for id, scene in self.offered.items()])
        if is_connected:
            self.fields["address"].required = False
            self.fields["address"].label = _("Another webhook, to change the channel")
            self.order_fields(["scenes"])

    def clean_address(self) -> str:
        pasted = self.cleaned_data["address"]
        address = addresses.discord_webhook(pasted)
        if pasted and not address:
            message = _("That is not a Discord webhook. Its address begins with https://discord.com/api/webhooks/.")
            raise forms.ValidationError(message)
        return address or ""

    def clean_scenes(self) -> list[Scene]:
        return [self.offered[id] for id in self.cleaned_data["scenes"]]
