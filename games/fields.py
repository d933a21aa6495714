"""Form fields that every app shares."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from games.lazy_text import LazyText
from games.limits import POST_LENGTH
from games.models import Speaker
from games.pictures.uploads import ConvertedUpload

SPECTATORS_ARE_ANYONE = _("This campaign is public: anyone can read what a spectator reads.")


class ProseField(forms.CharField):
    """Long text. The limit is checked by the server alone: a browser would silently cut a long paste."""

    def __init__(self, *, rows: int = 6, markdown: bool = True, **kwargs: Any) -> None:
        kwargs = {"required": False, "max_length": POST_LENGTH, **kwargs}
        kwargs["widget"] = forms.Textarea({"rows": rows})
        if markdown:
            kwargs["template_name"] = "forms/prose.html"
        super().__init__(**kwargs)

    def to_python(self, value: str | None) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def widget_attrs(self, widget: forms.Widget) -> dict[str, str]:
        return {}


class PictureField(forms.FileField):
    """Cleans to the bytes of the re-encoded image. A view that takes a lock needs `converts_pictures`."""

    def __init__(self, *, longest_side: int, shrinks_in_browser: bool = True, **kwargs: Any) -> None:
        self.longest_side = longest_side
        kwargs.setdefault("help_text", _("JPEG, HEIC, PNG, WebP or GIF, up to 30 MB."))
        widget = forms.FileInput({"accept": "image/*", "data-picture": True})
        if shrinks_in_browser:
            widget.attrs["data-longest-side"] = longest_side
        kwargs.setdefault("widget", widget)
        super().__init__(**kwargs)

    def clean(self, data: UploadedFile | None, initial: object = None) -> bytes | None:
        upload: UploadedFile | None = super().clean(data)
        if not upload:
            return None
        if not isinstance(upload, ConvertedUpload):
            upload = ConvertedUpload(upload, longest_side=self.longest_side)
        if upload.error:
            raise upload.error
        return upload.webp


class SpeakerField(forms.ChoiceField):
    """One of a list of speakers that is already loaded."""

    speakers: dict[str, Speaker]

    def clean(self, value: str | None) -> Speaker | None:
        return self.speakers.get(super().clean(value))


class SpeakersField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple
    speakers: dict[str, Speaker]

    def clean(self, value: list[str] | None) -> list[Speaker]:
        return [self.speakers[key] for key in dict.fromkeys(super().clean(value))]


# A form's `fields` are typed as plain fields, so these narrow them.


def set_choices(field: forms.Field, choices: Iterable[tuple[object, object]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


def set_rows(field: forms.Field, rows: QuerySet[Model]) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows


def set_speakers(field: forms.Field, speakers: Iterable[Speaker], *, blank: LazyText | None = None) -> None:
    assert isinstance(field, SpeakerField | SpeakersField)
    field.speakers = {str(speaker.id): speaker for speaker in speakers}
    named = [(key, str(speaker)) for key, speaker in field.speakers.items()]
    field.choices = named if blank is None else [("", blank), *named]
