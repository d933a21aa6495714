"""The dialog in which the GM sets an extended test."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from games.fields import SpeakersField
from rolls.dialogs.forms import ReasonForm, SummoningForm
from rolls.dialogs.registry import dialog
from rolls.v5 import commands, details, prompts
from rolls.v5.commands import MAX_STAGES
from rolls.v5.forms.dice import PoolField, difficulty_field
from rolls.v5.tasks import sides_of
from rolls.v5.words import COUNTS, TYPES


@dialog(commands.StartTask)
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
        self.offer_characters("team", self.table.scene_view.cast)
        self.offer_characters("blockers", self.table.scene_view.cast)
        is_complex = self.picked("type") == "complex"
        if not is_complex:
            self.fix(count="individual" if self.picked("type") == "series" else "cascade")
        self.numbers = range(1, MAX_STAGES + 1 if is_complex else 2)
        self.side_by_side = [(f"goal_{number}", f"difficulty_{number}") for number in self.numbers]
        for number in self.numbers:
            label = _("Pool of stage %(number)d") % {"number": number} if is_complex else _("Pool")
            self.fields[f"pool_{number}"] = PoolField(label=label, help_text=_("Empty: each chooses."))
            self.fields[f"goal_{number}"] = NumberField(
                label=_("Goal"), min_value=1, max_value=1000, required=number == 1
            )
            if self.picked("count") == "individual":
                self.fields[f"difficulty_{number}"] = difficulty_field()

    def check(self) -> None:
        typed = self.cleaned_data.copy()
        for number in self.numbers:
            if typed[f"pool_{number}"] and not typed[f"goal_{number}"]:
                self.add_error(f"goal_{number}", _("This stage needs a goal."))
            elif typed[f"goal_{number}"] and typed["count"] == "individual" and not typed[f"difficulty_{number}"]:
                self.add_error(f"difficulty_{number}", _("Rolls that count as one need a difficulty."))

    def values(self) -> dict[str, object]:
        typed, stages = self.cleaned_data, []
        for number in self.numbers:
            if goal := typed[f"goal_{number}"]:
                pool, difficulty = typed[f"pool_{number}"], typed.get(f"difficulty_{number}")
                stages.append(details.Stage(goal=goal, difficulty=difficulty, **prompts.fields_of(pool)))
        return super().values() | {"stages": stages}

    def try_out(self) -> None:
        assert isinstance(self.command, commands.StartTask)
        sides_of(self.table, self.command)
