from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.dice_fields import DiceField, TargetField, take_comparison, under_field
from characters.fields import NotationField, NumberField
from characters.other.sheet import Counter, parse_initiative
from characters.saved_rolls import SavedRoll
from characters.sections import RowForm, SectionForm, SheetForm
from games.fields import ProseField
from games.limits import REASON_LENGTH
from rules.limits import MAX_NUMBER
from rules.notation import parse_free
from rules.notation.reading import tidy


class CountField(NumberField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=-MAX_NUMBER, max_value=MAX_NUMBER, **kwargs)


class InitiativeField(NotationField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{"label": _("Initiative"), "empty": "", **kwargs})

    def parse(self, text: str) -> str:
        initiative = parse_initiative(text)
        if "d" in initiative:
            if parse_free(text).comparison:
                raise forms.ValidationError(_("An initiative has no difficulty. Write only the dice, such as 1d20+2."))
        elif tidy(text).startswith("+"):
            # A d20 game's sheet gives the bonus alone, which would never be rolled.
            raise forms.ValidationError(
                _("Write the die too, as in 1d20+3. A fixed number goes without the plus sign.")
            )
        return initiative


class TextForm(SectionForm):
    text = ProseField(
        label=_("The sheet, in your own words"),
        rows=14,
        help_text=_("Attributes, skills, spells: whatever your game needs. Only you and the GM read it."),
    )


class InitiativeForm(SectionForm):
    initiative = InitiativeField(help_text=_("Dice such as 1d20+2, or a fixed number. The highest acts first."))


class SavedRollForm(RowForm):
    dice = DiceField()
    target = TargetField()
    under = under_field()
    note = forms.CharField(label=_("Note"), required=False, max_length=REASON_LENGTH)

    def clean(self) -> None:
        take_comparison(self, "dice")

    def changes(self) -> dict[str, Any]:
        row = super().changes()
        return row | {"dice": str(row["dice"])}


class CounterForm(RowForm):
    maximum = CountField(label=_("Maximum"))
    start = CountField(label=_("It starts at"))
    shown = forms.BooleanField(label=_("Everyone sees it"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["start"].widget.attrs["placeholder"] = _("The maximum")
        if self.is_stored:
            # From then on it changes in play.
            del self.fields["start"]

    def changes(self) -> dict[str, Any]:
        row = super().changes()
        start = self.initial["start"] if self.is_stored else row["start"]
        return row | {"start": (row["maximum"] or 0) if start is None else start}


class QuickNpcForm(SheetForm):
    health = NumberField(label=_("Hit points"), min_value=1, max_value=MAX_NUMBER)
    attack = DiceField(label=_("Attack"), required=False, help_text=_("Such as 1d20+4, or 1d100<=45."))
    damage = DiceField(label=_("Damage"), required=False)
    initiative = InitiativeForm.base_fields["initiative"]

    def changes(self) -> dict[str, Any]:
        actions, counters = [], []
        for name in ("attack", "damage"):
            if dice := self.cleaned_data[name]:
                actions.append(SavedRoll.of(str(self.fields[name].label), dice))
        if health := self.cleaned_data["health"]:
            counters.append(Counter(name=str(self.fields["health"].label), start=health, maximum=health))
        return {"actions": actions, "counters": counters, "initiative": self.cleaned_data["initiative"]}
