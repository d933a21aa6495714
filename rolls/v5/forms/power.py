"""The dialogs of a power. Its pool and its cost are the sheet's, so they ask only for the rest."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.bonus_forms import in_words
from characters.v5 import names
from characters.v5.pools import Pool
from characters.v5.profile import Profile
from characters.v5.sheet import Power
from games.fields import SpeakerField
from rolls.cards.parts import joined
from rolls.dialogs.forms import MoveForm, RollForm, SummoningForm
from rolls.dialogs.registry import dialog
from rolls.v5 import commands, turns
from rolls.v5.forms.dice import DiceForm, difficulty_field, offer_opponents
from rolls.v5.powers import find_power, plan_casting, plan_power
from rules.v5.tables import MAX_HUNGER


class PowerForm(MoveForm):
    power = forms.CharField(widget=forms.HiddenInput)
    target = SpeakerField(label=_("On whom"))

    def carried(self) -> dict[str, str]:
        return {"power": self.picked("power")}

    def values(self) -> dict[str, object]:
        # A prepared turn is listed by its reason.
        return super().values() | {"reason": self.chosen.name}

    def show_power(self, *, rolled: bool) -> Power:
        self.chosen = power = find_power(self.actor, self.picked("power"), rolled=rolled)
        profile = Profile(self.actor)
        effect = in_words(profile.left_by(power), names.bonus_targets())
        self.notices.append(f"{power.name}: {joined(profile.power_in_words(power), effect)}")
        # Its odds say so if it is rolled. One that is left ready may find them fed.
        if not rolled and profile.rouses_for(power) and profile.hunger == MAX_HUNGER:
            self.notices.append(_("Nobody may choose to rouse the blood at Hunger 5."))
        if power.leaves:
            self.notices.append(_("The table will see that it is in force."))
        if power.has_target:
            offer_opponents(self, "target")
        else:
            self.drop("target")
        return power


@dialog(commands.Activate)
class ActivationForm(PowerForm):
    submit = _("Use it")
    now = _("Use it now")

    def prepare(self) -> None:
        self.show_power(rolled=False)

    def try_out(self) -> None:
        assert isinstance(self.command, commands.Activate)
        plan_casting(self.table, self.actor, self.chosen, self.command.target)


@dialog(commands.RollPower, plan=plan_power)
class PowerRollForm(PowerForm, SummoningForm, DiceForm, RollForm):
    difficulty = difficulty_field()

    field_order = ["target", "hunger", "modifier", "difficulty"]

    def prepare(self) -> None:
        super().prepare()
        power = self.show_power(rolled=True)
        self.drop("reason", "pool", "mode")
        if power.resisted_with:
            self.drop("difficulty", "visibility")
        else:
            self.initial["difficulty"] = power.difficulty
        self.offer_bonuses(Pool(power.traits), "using_powers")
        self.warn(turns.cautions(self.table, self.intent))
