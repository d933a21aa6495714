"""Editing bonuses, and the features that have them, in any system."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.bonuses import MAX_BONUS, MAX_BONUSES, Bonus
from characters.features import Feature, KnownFeature
from characters.fields import NumberField
from characters.sections import RowForm, SectionForm
from characters.sheets import MAX_ROWS
from games.fields import set_choices
from games.lazy_text import LazyText
from games.limits import REASON_LENGTH
from rules.text import fold

# By heading, the name of each key.
Targets = Mapping[LazyText, Mapping[str, LazyText]]

# The words for the fields of features and conditions, in a sheet's history.
VOCABULARY: dict[str, LazyText] = {
    "features": _("Features"),
    "actions": _("Actions"),
    "conditions": _("Conditions"),
    "known": _("Known as"),
    "bonuses": _("Effect"),
    "to": _("Adds to"),
    "value": _("How much"),
    "ticked": _("Only when ticked"),
    "only": _("Only with"),
}
GONE = _("something that is no longer on the sheet")


def choices_of(targets: Targets) -> list[tuple[object, object]]:
    return [("", "—"), *((heading, list(names.items())) for heading, names in targets.items() if names)]


def in_words(bonuses: Sequence[Bonus], targets: Targets, phrases: Mapping[str, LazyText] | None = None) -> str:
    """`phrases` word those whose number is not added to anything."""
    names = {key: name for group in targets.values() for key, name in group.items()}
    parts = []
    for bonus in bonuses:
        signed = f"{bonus.value:+}".replace("-", "−")
        part = f"{names.get(bonus.to, '…')} {signed}"
        if phrases and bonus.to in phrases and bonus.value > 0:
            part = str(phrases[bonus.to]) % {"value": bonus.value}
        parts.append(str(_("%(bonus)s when ticked") % {"bonus": part}) if bonus.ticked else part)
    return ", ".join(parts)


def add_bonus_fields(form: forms.BaseForm, targets: Targets, *, given: int = 0) -> None:
    """A line for each of those that are `given`, and one more."""
    sent = [line for line in range(MAX_BONUSES) if form.add_prefix(f"to_{line}") in form.data]
    for line in range(min(MAX_BONUSES, max([given, *sent]) + 1)):
        form.fields[f"to_{line}"] = forms.ChoiceField(label=VOCABULARY["to"], required=False)
        set_choices(form.fields[f"to_{line}"], choices_of(targets))
        form.fields[f"value_{line}"] = NumberField(label=VOCABULARY["value"], min_value=-MAX_BONUS, max_value=MAX_BONUS)
        form.fields[f"ticked_{line}"] = forms.BooleanField(label=VOCABULARY["ticked"], required=False)


def as_fields(bonuses: Sequence[Bonus]) -> dict[str, object]:
    return {f"{name}_{line}": value for line, bonus in enumerate(bonuses) for name, value in bonus}


def take_bonuses(form: forms.BaseForm) -> list[Bonus]:
    """Out of the cleaned data. A new line that is half filled in is an error."""
    bonuses = []
    for line in range(MAX_BONUSES):
        to, value, ticked = (form.cleaned_data.pop(f"{name}_{line}", None) for name in ("to", "value", "ticked"))
        if to and value:
            bonuses.append(Bonus(to=to, value=value, ticked=bool(ticked)))
        elif to and f"value_{line}" not in form.errors:
            form.add_error(f"value_{line}", _("Say how much it adds, such as +2 or −1."))
        elif value and f"to_{line}" not in (*form.errors, *form.initial):
            form.add_error(f"to_{line}", _("Say what it adds to."))
    return bonuses


class FoldedRowForm(RowForm):
    """A row with many fields. A stored one folds to its name, and a new one opens as it is picked or named."""

    template_name = "characters/folded_row.html"

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.is_stored:
            self.fields["name"].widget.attrs["placeholder"] = _("Or write another name")

    @property
    def is_unfolded(self) -> bool:
        if not self.is_bound:
            return False
        return bool(self.errors) or self.is_deleted or any(self.was_edited(each) for each in self.merged_fields())


class FeatureForm(FoldedRowForm):
    """Picked by name, it arrives with its effect. Each system gives those that it knows, and what they can add to."""

    known_features: ClassVar[Mapping[str, KnownFeature]]

    stock = forms.ChoiceField(label=_("Pick one"), required=False, widget=forms.Select({"class": "stock"}))
    note = forms.CharField(label=_("Note"), required=False, max_length=REASON_LENGTH)
    only = forms.ChoiceField(label=VOCABULARY["only"], required=False)

    field_order = ["stock", "name", "note"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        known = sorted(self.known_features.items(), key=lambda each: fold(str(each[1].name)))
        set_choices(self.fields["stock"], [("", "—"), *((key, each.name) for key, each in known)])
        self.fields["name"].required = not self["stock"].data
        if self.is_stored or not known:
            del self.fields["stock"]
        self._offer_scopes()
        add_bonus_fields(self, self.targets(), given=len(self.initial.get("bonuses", [])))
        self.order_fields([name for name in self.fields if name not in ("only", "DELETE")])

    def _offer_scopes(self) -> None:
        scopes, only = self.scopes(), self.initial.get("only")
        choices = choices_of(scopes)
        # Otherwise saving the section would make it count for everything.
        if only and not any(only in group for group in scopes.values()):
            choices.append((only, GONE))
        set_choices(self.fields["only"], choices)

    def targets(self) -> Targets:
        raise NotImplementedError

    def scopes(self) -> Targets:
        """The traits and weapons that a feature may be only for."""
        raise NotImplementedError

    @classmethod
    def read(cls, sheet: Feature) -> Mapping[str, object]:
        return sheet.model_dump() | as_fields(sheet.bonuses)

    def clean(self) -> None:
        self.bonuses = take_bonuses(self)
        stock = self.cleaned_data.get("stock")
        if stock and self.known_features[stock].is_for_one and not self.cleaned_data.get("only"):
            self.add_error("only", _("This one is for a single trait or weapon. Say which."))

    def changes(self) -> dict[str, Any]:
        row = super().changes()
        known, bonuses = self.initial.get("known", ""), self.bonuses
        if stock := row.pop("stock", ""):
            picked = self.known_features[stock]
            known, bonuses, row["name"] = stock, [*picked.bonuses, *bonuses], row["name"] or str(picked.name)
        return row | {"known": known, "bonuses": [each.model_dump() for each in bonuses[:MAX_BONUSES]]}


class RecognisedForm(SectionForm):
    """Turns a sheet's text into features and actions. The text stays, and nothing changes until this is saved."""

    phrases: ClassVar[Mapping[str, LazyText]] = {}

    chosen = forms.MultipleChoiceField(
        label=_("Make features of these"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Their numbers are added from then on. What you wrote stays as it is."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offered = {each.known: each for each in self.sheet.recognised()}
        labels = []
        for key, each in self.offered.items():
            effect = in_words(each.bonuses, self.targets(), self.phrases)
            labels.append((key, f"{each.name}: {effect}" if effect else each.name))
        set_choices(self.fields["chosen"], labels)
        self.initial["chosen"] = list(self.offered)

    def targets(self) -> Targets:
        raise NotImplementedError

    def changes(self) -> dict[str, Any]:
        lists = {"features": list(self.sheet.features), "actions": list(self.sheet.actions)}
        for key in self.cleaned_data["chosen"]:
            row = self.offered[key]
            lists["features" if isinstance(row, Feature) else "actions"].append(row)
        return {name: [each.model_dump() for each in rows[:MAX_ROWS]] for name, rows in lists.items()}
