"""The forum's trait dialog, and the one in which the GM asks for such a roll."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from characters.swade.notation import die_text
from games.fields import set_choices
from rolls.dialogs.forms import RollForm
from rolls.dialogs.registry import dialog
from rolls.moves.requests import RequestForm
from rolls.swade import commands, prompts
from rolls.swade.dice import cautions_for_a_roll, sheet_die
from rolls.swade.forms.dice import DiceForm, difficulty_field, standard_traits
from rolls.swade.requests import own_skills_at
from rolls.swade.traits import ANY_TRAIT, known_trait, may_roll_as_a_group, plan_trait, requested_trait


@dialog(commands.Trait, plan=plan_trait)
class TraitForm(DiceForm, RollForm):
    sources = ("trait",)

    trait = forms.ChoiceField(label=_("From the sheet"), required=False)
    target = difficulty_field()
    group = forms.BooleanField(
        label=_("For the whole group"), required=False, help_text=_("Out of combat, Extras roll once with a wild die.")
    )
    field_order = ["reason", "trait", "die", "wild", "modifier", "target", "group"]
    chips_after = "target"
    side_by_side = [("modifier", "target")]

    def prepare(self) -> None:
        super().prepare()
        if not may_roll_as_a_group(self.table, self.profile):
            self.drop("group")
        asked_for, labels = requested_trait(self.intent) if self.intent.prompt else ("", {})
        if self.intent.prompt:
            terms = self.intent.terms(prompts.TraitRequest)
            self.drop("group")
            self.fix(modifier=terms.modifier, target=terms.target)
        if asked_for:
            self.drop("trait")
            self.impose(asked_for, labels.get(asked_for, ""))
        elif self.profile.has_traits or self.profile.skills:
            self._offer_the_sheets_traits()
        else:
            self.drop("trait")
        # What the GM asks for has its circumstances in its modifier.
        self.offer_modifiers(asked_for or self.picked("trait"), *([] if self.intent.prompt else ["actions"]))
        self.warn(cautions_for_a_roll(self.table, self.actor))

    def _offer_the_sheets_traits(self) -> None:
        self.offer_traits()
        if die := sheet_die(self.profile, known_trait(self.profile, self.picked("trait"))):
            self.suggest("trait", die=die_text(die))
            self.from_the_sheet("die")


@dialog(commands.AskForTrait)
class TraitRequestForm(RequestForm):
    trait = forms.ChoiceField(label=_("Trait"), initial="notice")
    modifier = ModifierField(label=_("Modifier"), help_text=_("Easy +2, hard −2, very hard −4."))
    target = difficulty_field()
    side_by_side = [("modifier", "target")]

    def prepare(self) -> None:
        super().prepare()
        others = [*own_skills_at(self.table).items(), (ANY_TRAIT, _("The one that each chooses"))]
        set_choices(self.fields["trait"], [*standard_traits(), (_("Others"), others)])
