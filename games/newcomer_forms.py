from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from games.fields import ProseField
from games.limits import MOST_PLAYERS_WANTED, REQUEST_LENGTH
from games.models import Campaign


class OpennessForm(MergingForm, forms.ModelForm):
    listed = forms.BooleanField(label=_("Show it in the list of tables"), required=False)
    players_wanted = forms.IntegerField(
        label=_("Players at a full table"),
        min_value=1,
        max_value=MOST_PLAYERS_WANTED,
        help_text=_("Count those that you already have. The rest are the free seats."),
    )
    public = forms.BooleanField(label=_("Anyone can read it, with no account"), required=False)
    indexed = forms.BooleanField(
        label=_("Let search engines in too"),
        required=False,
        help_text=_("They may keep a copy after you close it."),
    )

    class Meta:
        model = Campaign
        fields = ["listed", "players_wanted", "public", "indexed"]

    def __init__(self, data: QueryDict | None, *, campaign: Campaign) -> None:
        super().__init__(data, instance=campaign)
        # The number of players stays, since it limits the requests that are still to be answered.
        if not settings.TABLE_LIST:
            del self.fields["listed"]
        if not settings.PUBLIC_CAMPAIGNS:
            del self.fields["public"], self.fields["indexed"]


class SeatRequestForm(forms.Form):
    text = ProseField(
        label=_("A few words for the GM"),
        required=True,
        markdown=False,
        rows=4,
        max_length=REQUEST_LENGTH,
        help_text=_("Who you are, whom you would like to play, how often you can post. Only the GM reads it."),
    )
