"""The pool dialog."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.v5 import names
from characters.v5.pools import Pool
from games.fields import set_choices
from rolls.dialogs.forms import RollForm
from rolls.v5 import words
from rolls.v5.forms.dice import EXTRAS, DiceForm, difficulty_field, pool_in
from rules import actions
from rules.dice import ScriptedDice


class PoolForm(DiceForm, RollForm):
    sources = ("first", "second")
    folded = (*EXTRAS, "mode", "manoeuvre")

    first = forms.ChoiceField(label=_("From the sheet"), required=False)
    second = forms.ChoiceField(label=_("Plus"), required=False)
    difficulty = difficulty_field()
    mode = forms.ChoiceField(label=_("How"), required=False)
    manoeuvre = forms.BooleanField(
        label=_("It is a manoeuvre"), required=False, help_text=_("The GM may grant dice for your next roll.")
    )

    field_order = ["reason", "first", "second", "pool", "hunger", "difficulty", "modifier"]

    def prepare(self) -> None:
        super().prepare()
        modes = ["roll", "automatic", *(["half"] if self.table.reader.is_gm else [])]
        set_choices(self.fields["mode"], [(mode, words.MODES[mode]) for mode in modes])
        if terms := self.intent.terms:
            self._keep_to(terms)
        elif self.picked("manoeuvre"):
            self.warn_if_spent()
        if self.profile.has_traits and not self.fields["pool"].disabled:
            self._pick_from_sheet()
        else:
            self.drop("first", "second")

    def _keep_to(self, terms: dict[str, Any]) -> None:
        self.drop("manoeuvre")
        if pool := pool_in(terms):
            self.use_pool(pool, fixed=True)
        self.fix(difficulty=terms["difficulty"])
        if "task" in terms:
            self.drop("mode")
        else:
            self.fix(modifier=terms["modifier"])

    def _pick_from_sheet(self) -> None:
        sheet = self.profile.sheet
        keys = list(sheet.pools) or [*names.ATTRIBUTES, *sorted(names.SKILLS, key=lambda key: str(names.SKILLS[key]))]
        options = {key: f"{names.VOCABULARY[key]} {(sheet.pools or sheet.traits).get(key, 0)}" for key in keys}
        options |= {each.id: f"{each.name} {each.dots}" for each in sheet.disciplines}
        for name in self.sources:
            set_choices(self.fields[name], [("", "—"), *options.items()])
        if picked := tuple(self.picked(name) for name in self.sources if self.picked(name) in options):
            self.use_pool(Pool(picked), *self.sources)

    def check(self) -> None:
        super().check()
        if self.cleaned_data.get("mode") == "automatic":
            if self.cleaned_data["difficulty"]:
                actions.run("v5.pool", self.pool_input(), ScriptedDice([]))
            else:
                self.add_error("difficulty", _("An automatic win needs a difficulty."))

    @property
    def unfolded(self) -> bool:
        return super().unfolded or bool(self.picked("manoeuvre"))

    def circumstances(self) -> dict[str, Any]:
        mode = self.cleaned_data.get("mode")
        return super().circumstances() | {
            "difficulty": self.cleaned_data["difficulty"],
            "mode": mode != "roll" and mode,
        }

    def hints(self) -> list[str]:
        difficulty = self.cleaned_data["difficulty"]
        sure = difficulty and "mode" in self.fields and self.counted()["dice"] >= 2 * difficulty
        return super().hints() + ([str(_("May win without rolling"))] if sure else [])
