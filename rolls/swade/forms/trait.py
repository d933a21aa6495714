"""The forum's trait dialog."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.swade import names
from characters.swade.notation import die_text
from games.fields import set_choices
from rolls.dialogs.forms import RollForm
from rolls.swade.forms.dice import DiceForm, difficulty_field


class TraitForm(DiceForm, RollForm):
    sources = ("trait",)

    trait = forms.ChoiceField(label=_("From the sheet"), required=False, widget=forms.Select({"class": "wide"}))
    target = difficulty_field()
    group = forms.BooleanField(
        label=_("For the whole group"), required=False, help_text=_("Out of combat, Extras roll once with a wild die.")
    )

    field_order = ["reason", "trait", "die", "wild", "modifier", "target", "group"]

    @property
    def trait_key(self) -> str:
        picked = self.intent.terms.get("trait") or self.picked("trait")
        return picked if picked in names.TRAITS or picked in self.profile.sheet.labels() else ""

    def prepare(self) -> None:
        super().prepare()
        profile = self.profile
        if not profile.has_sheet or profile.sheet.wild_card or self.table.fight:
            self.drop("group")
        if terms := self.intent.terms:
            self.drop("trait", "group")
            self.impose(terms["trait"])
            self.fix(modifier=terms["modifier"], target=terms["target"])
        elif profile.has_traits or profile.skills:
            groups = {
                _("Attributes"): profile.attributes,
                _("Skills"): profile.skills,
                _("Unskilled"): profile.untrained,
            }
            set_choices(
                self.fields["trait"],
                [
                    ("", "—"),
                    *(
                        (name, [(each.key, f"{each.name} {die_text(each.die)}") for each in traits])
                        for name, traits in groups.items()
                        if traits
                    ),
                ],
            )
            if self.sheet_die:
                self.suggest("trait", die=die_text(self.sheet_die))
        else:
            self.drop("trait")
        self.warn_if_unfit()

    def roller(self) -> dict[str, Any]:
        return super().roller() | ({"wild": True} if self.cleaned_data.get("group") else {})

    def declared(self) -> tuple[str, dict[str, Any]]:
        return "swade.trait", self.roller() | {"target": self.cleaned_data["target"]}
