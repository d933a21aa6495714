"""The dialog in which the GM sets an extended test."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from characters.v5.profile import Profile
from games.fields import SpeakersField, set_speakers
from rolls.dialogs.forms import ReasonForm, SummoningForm
from rolls.v5.forms.dice import PoolField, difficulty_field, pool_terms

MAX_STAGES, MAX_TEAM = 4, 30
TYPES = {"race": _("Race"), "series": _("Series"), "complex": _("Complex task")}
COUNTS = {"cascade": _("Successes add up"), "individual": _("Each roll that is won counts as one")}


class TaskForm(SummoningForm, ReasonForm):
    submit = _("Start")
    sources = ("type", "count")
    folded = ("blockers", "blocking_pool")
    fold = _("Someone is blocking it")

    type = forms.ChoiceField(label=_("Type"), choices=list(TYPES.items()), initial="race")
    count = forms.ChoiceField(label=_("How it is counted"), choices=list(COUNTS.items()))
    team = SpeakersField(label=_("Who rolls"))
    blockers = SpeakersField(label=_("Who blocks"), required=False)
    blocking_pool = PoolField(label=_("Their pool"), help_text=_("Empty: each chooses."))

    def prepare(self) -> None:
        set_speakers(self.fields["team"], self.table.scene_view.cast)
        set_speakers(self.fields["blockers"], self.table.scene_view.cast)
        is_complex = self.picked("type") == "complex"
        if not is_complex:
            self.fix(count="individual" if self.picked("type") == "series" else "cascade")
        self.numbers = range(1, MAX_STAGES + 1 if is_complex else 2)
        for number in self.numbers:
            label = _("Pool of stage %(number)d") % {"number": number} if is_complex else _("Pool")
            self.fields[f"pool_{number}"] = PoolField(label=label, help_text=_("Empty: each chooses."))
            self.fields[f"goal_{number}"] = NumberField(
                label=_("Goal"), min_value=1, max_value=1000, required=number == 1
            )
            if self.picked("count") == "individual":
                self.fields[f"difficulty_{number}"] = difficulty_field()

    def clean(self) -> None:
        typed = self.cleaned_data
        if self.errors:
            return
        if set(typed["team"]) & set(typed["blockers"]) or len(typed["team"]) > MAX_TEAM:
            self.add_error("team", _("A team has 30 members at most, and none of them blocks."))
        elif down := [each for each in self.table.characters(typed["team"]) if Profile(each).is_down]:
            self.add_error("team", _("%(name)s is out of action.") % {"name": down[0]})
        for number in self.numbers:
            if typed[f"pool_{number}"] and not typed[f"goal_{number}"]:
                self.add_error(f"goal_{number}", _("This stage needs a goal."))
            elif typed[f"goal_{number}"] and typed["count"] == "individual" and not typed[f"difficulty_{number}"]:
                self.add_error(f"difficulty_{number}", _("Rolls that count as one need a difficulty."))

    def stages(self) -> list[dict[str, Any]]:
        typed = self.cleaned_data
        return [
            pool_terms(typed[f"pool_{number}"])
            | {"goal": typed[f"goal_{number}"], "difficulty": typed.get(f"difficulty_{number}")}
            for number in self.numbers
            if typed[f"goal_{number}"]
        ]
