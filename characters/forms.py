from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergedField, MergingForm
from characters.fields import NumberField
from characters.models import Character
from characters.systems import sheet_system
from games.audience import Reader
from games.fields import PictureField, ProseField, set_rows
from games.limits import NAME_LENGTH
from games.models import Seat


class NewCharacterForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    description = ProseField(label=_("Public description"), rows=4)


class NpcForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH - 3)
    count = NumberField(label=_("How many"), min_value=1, max_value=20, initial=1, empty=1)
    scene: forms.ModelChoiceField = forms.ModelChoiceField(
        None, label=_("Put in the scene"), required=False, to_field_name="slug", empty_label="—"
    )
    secret_defences = forms.BooleanField(
        label=_("Keep its defences secret"), required=False, help_text=_("Attacks on it are then rolled blind.")
    )

    def __init__(self, *args: Any, reader: Reader, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        set_rows(self.fields["scene"], reader.listed_scenes().filter(off_topic=False))
        if not sheet_system(reader.campaign.system).has_defences:
            del self.fields["secret_defences"]


class SeatField(forms.ModelChoiceField):
    def label_from_instance(self, obj: Any) -> str:
        return obj.name


class PageForm(MergingForm, NewCharacterForm):
    WHO_READS = _("Read by whoever plays the character, and by the GM.")

    portrait = PictureField(label=_("Portrait"), required=False, longest_side=400)
    remove_portrait = forms.BooleanField(
        label=_("Remove the portrait"), required=False, template_name="characters/portrait_field.html"
    )
    gear = ProseField(label=_("Gear"), rows=4, markdown=False, help_text=WHO_READS)
    notes = ProseField(label=_("Private notes"), rows=4, markdown=False, help_text=WHO_READS)
    player = SeatField(
        None,
        label=_("Played by"),
        required=False,
        empty_label=_("The GM"),
        help_text=_("Whoever plays a character reads everything that was ever said to it."),
    )
    secret_defences = NpcForm.base_fields["secret_defences"]
    retired = forms.BooleanField(label=_("Retired from play"), required=False)

    field_order = ["name", "portrait", "remove_portrait"]

    def __init__(self, *args: Any, reader: Reader, character: Character, **kwargs: Any) -> None:
        speaker = character.speaker
        portrait = speaker.portrait.get_absolute_url() if speaker.portrait else ""
        kwargs["initial"] = vars(character) | vars(speaker) | {"player": speaker.player_id, "portrait": portrait}
        super().__init__(*args, **kwargs)
        players = reader.campaign.seats.filter(closed_at=None).exclude(role=Seat.Role.SPECTATOR)
        set_rows(self.fields["player"], players.select_related("user"))
        if not portrait:
            del self.fields["remove_portrait"]
        if speaker.is_pc or not sheet_system(reader.campaign.system).has_defences:
            del self.fields["secret_defences"]
        if not speaker.is_pc:
            del self.fields["player"]
        if not reader.is_gm:
            del self.fields["player"], self.fields["retired"]

    def was_edited(self, field: MergedField) -> bool:
        """Removing the portrait edits it, so that one saved meanwhile is not removed unseen."""
        if field.name == "portrait" and "remove_portrait" in self.fields and self["remove_portrait"].data:
            return True
        return super().was_edited(field)

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and self.files:
            # A browser does not let a page fill a file in.
            self["portrait"].help_text = _("Your image is not saved yet. Choose it again.")

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
