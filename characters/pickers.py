"""Widgets for values that are tapped: a radio button for each usual value, and a text box for any other."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django import forms
from django.utils.datastructures import MultiValueDict

from games.lazy_text import LazyText

# The radio button that stands for the text box, which is sent as `<name>-other`. `bases.js` knows both.
OTHER = "other"


class Pick(NamedTuple):
    value: str
    spoken: LazyText
    # What it shows, and the classes that give it its shape.
    face: str = ""
    shape: str = ""


class Picker(forms.TextInput):
    """Its value is text, so its field also takes whatever is sent typed under the field's own name."""

    template_name = "characters/pickers/picks.html"

    def __init__(self, picks: Sequence[Pick], *, offers_other: bool = True) -> None:
        super().__init__()
        self.picks, self.offers_other = picks, offers_other

    def value_from_datadict(self, data: Mapping[str, object], files: MultiValueDict, name: str) -> object:
        if data.get(name) == OTHER:
            return data.get(f"{name}-{OTHER}")
        return data.get(name)

    def get_context(self, name: str, value: object, attrs: dict[str, object] | None) -> dict[str, object]:
        text = self.format_value(value) or ""
        is_other = bool(text) and all(pick.value != text for pick in self.picks)
        picker = {"picks": self.picks, "text": text, "is_other": is_other, "has_other": is_other or self.offers_other}
        return super().get_context(name, value, attrs) | picker

    def use_required_attribute(self, initial: object) -> bool:
        """A browser would refuse to send the form for a text box that is out of sight."""
        return False
