from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.merging import MergingForm
from games.audience import Reader
from games.fields import SPECTATORS_ARE_ANYONE, ProseField, SpeakersField, set_speakers
from games.models import LorePage, Speaker


class LoreForm(forms.ModelForm):
    text = ProseField(label=_("Text"), rows=14, help_text=_("Start a line with ## and a space to make it a heading."))
    readers = SpeakersField(
        label=_("Characters"), required=False, help_text=_("Whoever plays them reads it, now or later.")
    )

    class Meta:
        model = LorePage
        fields = ["title", "text", "section", "audience"]
        labels = {"title": _("Title"), "section": _("Section"), "audience": _("Who reads it")}
        widgets = {"section": forms.RadioSelect, "audience": forms.RadioSelect}

    def __init__(self, data: QueryDict | None, *, reader: Reader, page: LorePage | None = None) -> None:
        super().__init__(data, instance=page)
        chosen = list(page.readers.values_list("id", flat=True)) if page else []
        characters = reader.speakers().filter(Q(retired=False) | Q(id__in=chosen), kind=Speaker.Kind.PC)
        set_speakers(self.fields["readers"], characters.order_by("name"))
        self.initial["readers"] = chosen
        if reader.campaign.is_public:
            self.fields["audience"].help_text = SPECTATORS_ARE_ANYONE

    def clean(self) -> None:
        is_for_some = self.cleaned_data.get("audience") == LorePage.Audience.CHOSEN
        if is_for_some and self.cleaned_data.get("readers") == []:
            self.add_error("readers", _("Tick at least one character."))


class EditLoreForm(MergingForm, LoreForm):
    WORDS = ("title", "text")
    READERS = ("audience", "readers")

    def full_clean(self) -> None:
        """One GM's new secret and another's new readers must not merge unseen."""
        new_readers = self._crosses(edited=self.WORDS, moved=self.READERS)
        new_words = self._crosses(edited=self.READERS, moved=self.WORDS)
        super().full_clean()
        if self.errors:
            return
        if new_readers:
            self.add_error(None, _("Nothing is saved yet: who reads this page has changed. Check it and save again."))
        elif new_words:
            self.add_error(None, _("Nothing is saved yet: the page's words have changed. Check them and save again."))

    def _crosses(self, *, edited: tuple[str, ...], moved: tuple[str, ...]) -> bool:
        """Whether this user changed one of the first fields while someone else changed one of the second."""
        if self.sent_base is None:
            return False
        was_edited = any(self.was_edited(self.merged(name)) for name in edited)
        return was_edited and any(self.has_moved(self.merged(name)) for name in moved)
