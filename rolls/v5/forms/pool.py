"""The pool dialog."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.v5.pools import Pool
from rolls.dialogs.forms import RollForm
from rolls.dialogs.registry import dialog
from rolls.v5 import commands, prompts, turns
from rolls.v5.forms.dice import EXTRAS, PICKS, DiceForm, difficulty_field
from rolls.v5.pools import called_for, plan_pool, pool_modes
from rolls.v5.tasks import plan_effort


@dialog(commands.RollPool, plan=plan_pool)
@dialog(commands.Effort, plan=plan_effort)
class PoolForm(DiceForm, RollForm):
    sources = PICKS
    folded = (*EXTRAS, "mode", "manoeuvre")

    first = forms.ChoiceField(label=_("From the sheet"), required=False)
    second = forms.ChoiceField(label=_("Plus"), required=False)
    difficulty = difficulty_field()
    manoeuvre = forms.BooleanField(
        label=_("It is a manoeuvre"), required=False, help_text=_("The GM may grant dice for your next roll.")
    )

    field_order = ["reason", "first", "second", "pool", "hunger", "modifier", "difficulty"]
    side_by_side = [*DiceForm.side_by_side, ("first", "second")]

    # The traits picked from the lists, which stand in for an empty pool.
    picked_pool: Pool | None = None

    def prepare(self) -> None:
        super().prepare()
        self.offer_modes(pool_modes(self.table, self.intent))
        if called := called_for(self.intent):
            self._keep_to(called)
        elif self.picked("manoeuvre"):
            self.warn(turns.cautions(self.table, self.intent))
        if self.profile.has_traits and not self.fields["pool"].disabled:
            self.picked_pool = self.pick_from_sheet()
        else:
            self.drop(*PICKS)
        self.offer_bonuses(called.pool if called else None)

    def _keep_to(self, called: prompts.CalledPool) -> None:
        self.drop("manoeuvre")
        if called.pool:
            self.use_pool(called.pool, fixed=True)
        self.fix(difficulty=called.difficulty)
        if not self.intent.is_answering(prompts.Effort):
            self.fix(modifier=called.modifier)

    @property
    def unfolded(self) -> bool:
        return super().unfolded or bool(self.picked("manoeuvre"))

    def values(self) -> dict[str, object]:
        return {"pool": self.picked_pool} | super().values()
