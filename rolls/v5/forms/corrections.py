"""The dialogs in which the GM corrects a roll."""

from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from rolls.dialogs.registry import correction_form
from rolls.moves.mending import CorrectionForm
from rolls.v5 import details
from rolls.v5.corrections import POOL_ROLLS, last_pool
from rolls.v5.forms.dice import difficulty_field
from rules.v5 import actions


@correction_form(*POOL_ROLLS)
class PoolCorrection(CorrectionForm):
    modifier = ModifierField(label=_("Modifier"), help_text=_("Besides what the sheet and the table added."))
    difficulty = difficulty_field()
    side_by_side = [("modifier", "difficulty")]

    def prepare(self) -> None:
        super().prepare()
        self.initial["modifier"] = self.roll.detail.modifiers.get("modifier", 0)
        self.initial["difficulty"] = last_pool(self.intent.chain).get("difficulty")
        if self.roll.detail.group:
            self.drop("difficulty")


@correction_form(details.Frenzy)
class FrenzyCorrection(CorrectionForm):
    difficulty = difficulty_field(required=True)

    def prepare(self) -> None:
        super().prepare()
        self.initial["difficulty"] = self.roll.input_of(actions.FRENZY)["difficulty"]
