"""The dialogs of opposed rolls, Tests, Support and the sheet's actions."""

from typing import ClassVar

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.swade import known
from games.errors import Refusal
from games.fields import SpeakerField, set_choices
from rolls.dialogs.forms import ReasonField, SummoningForm
from rolls.dialogs.registry import dialog
from rolls.swade import commands, prompts
from rolls.swade.attempts import plan_attempt, plan_resistance
from rolls.swade.dice import cautions_for_an_action
from rolls.swade.forms.dice import DiceForm, on_miss_field, standard_traits


class AttemptForm(SummoningForm, DiceForm):
    """The die is the sheet's, so it is not asked for."""

    sources: ClassVar[tuple[str, ...]] = ("trait",)
    last_words = ("on_miss",)
    usual_traits: ClassVar[tuple[str, ...]] = ()

    reason = ReasonField(required=False)
    trait = forms.ChoiceField(label=_("With"))
    target = SpeakerField(label=_("Against"))
    on_miss = on_miss_field()

    field_order = ["reason", "trait", "target", "against", "leaves", "helps"]
    side_by_side = [("trait", "target")]

    def prepare(self) -> None:
        super().prepare()
        if not self.profile.has_traits:
            raise Refusal(_("This needs a sheet with its traits filled in."))
        self.drop("die", "wild")
        self.offer_modifiers(self.choose_trait(), "actions", self.picked("action"))
        self.offer_targets()
        self.offer_to_decide_ahead()
        self.warn(cautions_for_an_action(self.table, self.actor))

    def audience(self) -> str:
        readers = super().audience()
        if readers and self.setting.command is not commands.Oppose:
            return f"{readers}. {_('A condition shows at the table.')}"
        return readers

    def choose_trait(self) -> str:
        """Give the one that is picked. At first it is their best for the purpose."""
        self.offer_traits(blank=False, attributes=self.setting.command is commands.Oppose)
        self.initial["trait"] = max(self.usual_traits, key=self._how_good)
        return self.picked("trait")

    def _how_good(self, trait: str) -> int:
        die = self.profile.die(trait)
        return die.sides + 2 * die.flat

    def offer_targets(self) -> None:
        self.offer_characters("target", self.table.others(self.actor), blank="—")
        if self.setting.command is not commands.Support:
            self.start_on_a_lone_foe()


@dialog(commands.Oppose, plan=plan_attempt)
class OpposeForm(AttemptForm):
    usual_traits = ("persuasion",)

    against = forms.ChoiceField(label=_("They answer with"), choices=standard_traits, initial="spirit")


@dialog(commands.Test, plan=plan_attempt)
class TestForm(AttemptForm):
    usual_traits = ("taunt", "intimidation", "persuasion")

    leaves = forms.ChoiceField(
        label=_("If I win, it leaves"),
        choices=[(key, known.CONDITIONS[key].name) for key in (known.DISTRACTED, known.VULNERABLE)],
        initial=known.DISTRACTED,
        help_text=_("−2 to their rolls, or +2 to those against them. A raise also shakes them."),
    )


@dialog(commands.Support, plan=plan_attempt)
class SupportForm(AttemptForm):
    usual_traits = ("persuasion",)

    target = SpeakerField(label=_("Whom"))
    helps = forms.ChoiceField(
        label=_("In their next roll of"),
        choices=standard_traits,
        initial="fighting",
        help_text=_("+1, or +2 with a raise."),
    )


@dialog(commands.Use, plan=plan_attempt)
class UseForm(AttemptForm):
    sources = ("action",)

    action = forms.ChoiceField(label=_("Power or action"))
    target = SpeakerField(label=_("On whom"), required=False)

    field_order = ["reason", "action", "target"]
    side_by_side = [("action", "target")]

    def choose_trait(self) -> str:
        self.drop("trait")
        actions = {each.id: each for each in self.profile.sheet.actions if not each.damage}
        if not actions:
            raise Refusal(_("That action is no longer on the sheet."))
        set_choices(self.fields["action"], [(id, each.name) for id, each in actions.items()])
        self.initial["action"] = next(iter(actions))
        self.chosen = actions.get(self.picked("action")) or actions[self.initial["action"]]
        return self.chosen.trait

    def offer_targets(self) -> None:
        blank = "—" if self.chosen.resisted_by else str(self.actor)
        self.offer_characters("target", self.table.others(self.actor), blank=blank)
        if self.chosen.resisted_by:
            self.start_on_a_lone_foe()

    def values(self) -> dict[str, object]:
        # A prepared turn lists its rolls by their reasons.
        return super().values() | {"reason": self.cleaned_data.get("reason") or self.chosen.name}


@dialog(commands.Resist, plan=plan_resistance)
class ResistForm(DiceForm):
    def prepare(self) -> None:
        super().prepare()
        trait = self.intent.terms(prompts.Resist).trait
        self.impose(trait)
        self.offer_modifiers(trait)
