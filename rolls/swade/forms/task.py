"""The dialogs of a dramatic task."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from games.fields import SpeakersField
from rolls.dialogs.forms import ReasonForm, SummoningForm
from rolls.dialogs.registry import dialog
from rolls.swade import commands, prompts
from rolls.swade.forms.dice import DiceForm, standard_traits
from rolls.swade.tasks import plan_effort
from rules.swade.tasks import MAX_ROUNDS, MAX_TEAM, MAX_TOKENS

USUAL_ROUNDS = 3
# For one hero, by the number of rounds.
TOKENS_ALONE = {3: 4, 4: 6, 5: 8}


@dialog(commands.StartTask)
class TaskForm(SummoningForm, ReasonForm):
    submit = _("Start")
    side_by_side = [("rounds", "goal")]

    team = SpeakersField(label=_("Who rolls"))
    trait = forms.ChoiceField(
        label=_("Trait"), choices=standard_traits, initial="athletics", help_text=_("Each may choose another.")
    )
    rounds = NumberField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS, initial=USUAL_ROUNDS, empty=USUAL_ROUNDS)
    goal = NumberField(label=_("Tokens"), min_value=1, max_value=MAX_TOKENS, help_text=_("Empty: worked out for you."))

    def prepare(self) -> None:
        self.offer_characters("team", self.table.scene_view.living)
        self.initial["team"] = [each.id for each in self.standing(self.table.scene_view.cast) if each.is_pc]

    def check(self) -> None:
        team, rounds = len(self.cleaned_data["team"]), self.cleaned_data["rounds"]
        if team > MAX_TEAM:
            self.add_error("team", _("The limit is %(limit)d characters in a task.") % {"limit": MAX_TEAM})
        elif not self.cleaned_data["goal"]:
            usual = TOKENS_ALONE.get(rounds, rounds + 1) if team == 1 else team * rounds
            self.cleaned_data["goal"] = min(usual, MAX_TOKENS)


@dialog(commands.Effort, plan=plan_effort)
class EffortForm(DiceForm):
    sources = ("trait",)

    trait = forms.ChoiceField(label=_("With"), required=False)

    field_order = ["trait"]

    def prepare(self) -> None:
        super().prepare()
        self.initial["trait"] = usual = self.intent.terms(prompts.Effort).trait
        if self.profile.has_traits:
            self.offer_traits(blank=False)
            self.drop("die", "wild")
        else:
            self.drop("trait")
            self.impose(usual)
        self.offer_modifiers(self.picked("trait"), "actions")
