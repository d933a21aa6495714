"""Named modifiers to tap, beside a dialog's plain number."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from games.lazy_text import LazyText


class Chip(NamedTuple):
    key: str
    label: LazyText
    # Chips of one group exclude each other, and are drawn as one menu with this name.
    group: LazyText = ""


class ChipsWidget(forms.CheckboxSelectMultiple):
    template_name = "rolls/chips.html"
    chips: Sequence[Chip] = ()

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        """A menu with nothing picked sends an empty value."""
        return [key for key in super().value_from_datadict(data, files, name) or [] if key]

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        controls: dict[str, list[Chip]] = {}
        for chip in self.chips:
            controls.setdefault(str(chip.group or chip.key), []).append(chip)
        return {"name": name, "controls": list(controls.values()), "chosen": self.format_value(value)}


def chips_field(chips: Sequence[Chip]) -> forms.MultipleChoiceField:
    widget = ChipsWidget()
    widget.chips = chips
    choices = [(chip.key, chip.label) for chip in chips]
    return forms.MultipleChoiceField(label=_("What applies"), required=False, choices=choices, widget=widget)
