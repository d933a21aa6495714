"""The GM's correction of a roll, over the same dice."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from rolls.dialogs.forms import CorrectionForm
from rolls.v5.forms.dice import difficulty_field


class PoolCorrection(CorrectionForm):
    """The pool is rolled again into the same slots, where Willpower's faces have replaced the first ones."""

    modifier = ModifierField(label=_("Modifier"), help_text=_("Besides what the sheet and the table added."))
    difficulty = difficulty_field()

    def prepare(self) -> None:
        steps = [version.data["steps"][0] for version in self.intent.chain.versions]
        self.input = next(step["input"] for step in reversed(steps) if step["action"] == "v5.pool")
        self.named = self.intent.chain.standing.detail["modifiers"]
        self.initial.update({"modifier": self.named.get("modifier", 0), "difficulty": self.input.get("difficulty")})
        if "group" in self.intent.chain.root.detail:
            self.drop("difficulty")

    def mended(self) -> tuple[str, dict[str, Any], dict[str, Any]]:
        named = self.named | {"modifier": self.cleaned_data["modifier"]}
        mended = {
            "modifier": sum(named.values()),
            "difficulty": self.cleaned_data.get("difficulty", self.input.get("difficulty")),
        }
        return "v5.pool", self.input | mended, {"modifiers": named}


class FrenzyCorrection(CorrectionForm):
    difficulty = difficulty_field(required=True)

    def prepare(self) -> None:
        self.initial["difficulty"] = self.intent.chain.standing.input["difficulty"]

    def mended(self) -> tuple[str, dict[str, Any], dict[str, Any]]:
        action, input, detail = super().mended()
        return action, input | self.cleaned_data, detail
