from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from accounts.merging import MergedField, MergingForm
from games.fields import PictureField, ProseField
from games.lazy_text import LazyText
from games.limits import NAME_LENGTH, SLOWEST_PACE
from games.models import Campaign, Mood

PITCH_HELP = _("The premise, the tone, how often to post. Whoever has an invitation can read it too.")


class SystemChoices(forms.RadioSelect):
    """It marks the systems that need no game named, so that the page can hide that field."""

    def create_option(self, name: str, value: object, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-any-game"] = settings.GAME_SYSTEMS[str(value)].is_for_any_game
        return option


def game_field(*, required: bool) -> forms.CharField:
    help_text = _("Call of Cthulhu, D&D, Fate or one of your own. The site rolls its dice, and you apply its rules.")
    return forms.CharField(label=_("Which game"), max_length=NAME_LENGTH, required=required, help_text=help_text)


class NewCampaignForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100)
    system = forms.ChoiceField(
        label=_("System"),
        choices=[(key, system.name) for key, system in settings.GAME_SYSTEMS.items()],
        widget=SystemChoices,
    )
    game = game_field(required=False)
    front_page = ProseField(label=_("Front page"), help_text=PITCH_HELP)

    def clean_game(self) -> str:
        system = settings.GAME_SYSTEMS.get(self.cleaned_data.get("system", ""))
        if not (system and system.is_for_any_game):
            return ""
        if not self.cleaned_data["game"]:
            raise forms.ValidationError(_("Say which game you play."))
        return self.cleaned_data["game"]


def _paces() -> list[tuple[int, LazyText]]:
    paces: list[tuple[int, LazyText]] = [(0, _("No deadlines"))]
    for days in range(1, SLOWEST_PACE + 1):
        paces.append((days, ngettext("%d day to answer", "%d days to answer", days) % days))
    return paces


class MoodSwatches(forms.RadioSelect):
    option_template_name = "forms/mood.html"


class CampaignForm(MergingForm, forms.ModelForm):
    game = game_field(required=True)
    front_page = ProseField(label=_("Front page"), rows=12, help_text=PITCH_HELP)
    chosen_mood = forms.ChoiceField(label=_("Mood"), choices=Mood.choices, widget=MoodSwatches({"class": "swatch"}))
    cover = PictureField(
        label=_("Cover"),
        required=False,
        longest_side=1600,
        template_name="forms/cover.html",
        help_text=_("A wide picture, shown in place of the mood's. JPEG, HEIC, PNG, WebP or GIF, up to 30 MB."),
    )
    remove_cover = forms.BooleanField(label=_("Remove the cover"), required=False)

    pace_days = forms.TypedChoiceField(
        label=pgettext_lazy("of a campaign", "Pace"),
        coerce=int,
        choices=_paces,
        required=False,
        help_text=_(
            "When a player's time is up, the cautious answer is given for them: "
            "they defend, take the blow or roll what was asked. Nothing of theirs is spent."
        ),
    )

    field_order = ["name", "game", "front_page", "chosen_mood", "cover", "remove_cover", "status", "pace_days"]

    class Meta:
        model = Campaign
        fields = ["name", "game", "front_page", "chosen_mood", "status", "pace_days", "weekends_count", "sheets_locked"]
        widgets = {"status": forms.RadioSelect}
        help_texts = {"status": _("While it is paused or finished, players write only off topic.")}

    def __init__(self, data: QueryDict | None, files: MultiValueDict[str, UploadedFile], *, campaign: Campaign) -> None:
        initial = {"chosen_mood": campaign.mood.value, "cover": campaign.cover_url}
        super().__init__(data, files or None, instance=campaign, initial=initial)
        if not campaign.cover_id:
            del self.fields["remove_cover"]
        if not settings.GAME_SYSTEMS[campaign.system].is_for_any_game:
            del self.fields["game"]

    def clean_pace_days(self) -> int:
        return self.cleaned_data["pace_days"] or 0

    def was_edited(self, field: MergedField) -> bool:
        # Removing is an edit of the cover, so that it clashes with one that was uploaded meanwhile.
        if field.name == "cover" and self.data.get("remove_cover"):
            return True
        return super().was_edited(field)

    def full_clean(self) -> None:
        super().full_clean()
        if self.errors and self.files:
            # A browser does not let a page fill a file in.
            self["cover"].help_text = _("Your image is not saved yet. Choose it again.")
