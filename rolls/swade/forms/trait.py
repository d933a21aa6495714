"""The forum's trait dialog, and the one in which the GM asks for such a roll."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from characters.swade import names
from characters.swade.notation import die_text
from games.fields import set_choices
from rolls.dialogs.forms import RollForm
from rolls.dialogs.registry import dialog
from rolls.moves.requests import RequestForm
from rolls.swade import commands, prompts
from rolls.swade.dice import cautions_for_a_roll, sheet_die
from rolls.swade.forms.dice import DiceForm, difficulty_field
from rolls.swade.traits import known_trait, may_roll_as_a_group, plan_trait


@dialog(commands.Trait, plan=plan_trait)
class TraitForm(DiceForm, RollForm):
    sources = ("trait",)

    trait = forms.ChoiceField(label=_("From the sheet"), required=False)
    target = difficulty_field()
    group = forms.BooleanField(
        label=_("For the whole group"), required=False, help_text=_("Out of combat, Extras roll once with a wild die.")
    )
    field_order = ["reason", "trait", "die", "wild", "modifier", "target", "group"]
    side_by_side = [("modifier", "target")]

    def prepare(self) -> None:
        super().prepare()
        if not may_roll_as_a_group(self.table, self.profile):
            self.drop("group")
        if self.intent.prompt:
            terms = self.intent.terms(prompts.TraitRequest)
            self.drop("trait", "group")
            self.impose(terms.trait)
            self.fix(modifier=terms.modifier, target=terms.target)
        elif self.profile.has_traits or self.profile.skills:
            self._offer_the_sheets_traits()
        else:
            self.drop("trait")
        self.warn(cautions_for_a_roll(self.table, self.actor))

    def _offer_the_sheets_traits(self) -> None:
        profile = self.profile
        groups = {_("Attributes"): profile.attributes, _("Skills"): profile.skills, _("Unskilled"): profile.untrained}
        choices: list[tuple[object, object]] = [("", "—")]
        for heading, traits in groups.items():
            if traits:
                choices.append((heading, [(each.key, f"{each.name} {die_text(each.die)}") for each in traits]))
        set_choices(self.fields["trait"], choices)
        if die := sheet_die(profile, known_trait(profile, self.picked("trait"))):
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
        skills = sorted(names.SKILLS.items(), key=lambda skill: str(skill[1]))
        set_choices(self.fields["trait"], [(_("Attributes"), list(names.ATTRIBUTES.items())), (_("Skills"), skills)])
