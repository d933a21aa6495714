from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from characters.forms import NpcForm
from characters.porting.errors import Unreadable
from characters.porting.imported import Imported
from characters.porting.reading import read_characters
from characters.porting.services import check_batch
from characters.porting.text import MAX_BYTES, check_size, clean, decode
from games.audience import Reader
from games.fields import set_choices, set_rows
from games.limits import NAME_LENGTH
from games.models import Seat


class SourceForm(forms.Form):
    """Cleans to `characters`, and to the `text` that they were read from."""

    file = forms.FileField(label=_("File"), required=False, help_text=_("JSON or plain text, up to 2 MB."))
    text = forms.CharField(label=_("Or paste it here"), required=False, widget=forms.Textarea({"rows": 9}))

    def __init__(self, *args: Any, reader: Reader, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.reader = reader

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        file, text = self.cleaned_data["file"], clean(self.cleaned_data["text"])
        if bool(file) == bool(text):
            raise forms.ValidationError(gettext("Choose a file or paste a text: one of the two."))
        try:
            # By characters, so that a file that fitted still fits when the preview sends its text back.
            check_size(len(text))
            text = text or clean(decode(file.read(MAX_BYTES + 1)))
            characters = read_characters(text, system=self.reader.campaign.system)
            check_batch(self.reader.seat, characters)
        except Unreadable as error:
            raise forms.ValidationError({"file" if file else "text": str(error)}) from None
        return {"text": text, "characters": characters}


class PreviewForm(forms.Form):
    """What can still be decided about the characters that were read."""

    npc = forms.TypedChoiceField(
        label=_("Import as"),
        choices=[("pc", _("Player character")), ("npc", _("NPC"))],
        coerce="npc".__eq__,
        widget=forms.RadioSelect,
    )
    scene = NpcForm.base_fields["scene"]

    def __init__(self, data: QueryDict | None, *, reader: Reader, characters: Sequence[Imported]) -> None:
        super().__init__(data, initial={"npc": "npc" if characters[0].npc else "pc"})
        self.characters = [each.cast(npc=each.npc).brought_by(reader.seat) for each in characters]
        for index, each in enumerate(characters):
            self.fields[f"name{index}"] = forms.CharField(label=_("Name"), max_length=NAME_LENGTH, initial=each.name)
        set_rows(self.fields["scene"], reader.listed_scenes().filter(off_topic=False))
        # Among several, each is what its file says.
        if not reader.is_gm or len(characters) > 1:
            del self.fields["npc"]
        if not reader.is_gm:
            del self.fields["scene"]

    def rows(self) -> list[tuple[Imported, forms.BoundField]]:
        return [(each, self[f"name{index}"]) for index, each in enumerate(self.characters)]

    def chosen(self) -> list[Imported]:
        data = self.cleaned_data
        return [replace(each.cast(npc=data.get("npc", each.npc)), name=data[name.name]) for each, name in self.rows()]


class CopyForm(forms.Form):
    seat = forms.ChoiceField(label=_("Campaign"), widget=forms.RadioSelect)

    def __init__(self, data: QueryDict | None, *, seats: Sequence[Seat]) -> None:
        super().__init__(data, initial={"seat": seats[0].campaign.slug} if len(seats) == 1 else {})
        self.seats = {seat.campaign.slug: seat for seat in seats}
        set_choices(self.fields["seat"], [(slug, seat.campaign.name) for slug, seat in self.seats.items()])

    def clean_seat(self) -> Seat:
        return self.seats[self.cleaned_data["seat"]]
