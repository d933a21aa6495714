"""The fields that every Savage Worlds roll begins with."""

from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField, NumberField
from characters.swade import names
from characters.swade.fields import DieField
from characters.swade.notation import die_text
from characters.swade.profile import Profile
from games.fields import SpeakerField, set_speakers
from games.lazy_text import LazyText
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.swade import commands
from rolls.swade.dice import cautions_for_an_action
from rolls.swade.recovery import plan_first_aid, require_patients
from rolls.swade.traits import PURPOSES, plan_purpose
from rules.swade.trait import STANDARD_TARGET


def trait_die_field(label: LazyText) -> DieField:
    return DieField(label=label, template_name="rolls/swade/die_field.html")


def difficulty_field(label: LazyText = "", *, initial: int = STANDARD_TARGET, help_text: LazyText = "") -> NumberField:
    return NumberField(
        label=label or _("Difficulty"),
        min_value=1,
        max_value=100,
        initial=initial,
        empty=STANDARD_TARGET,
        help_text=help_text,
    )


class DiceForm(MoveForm):
    submit = _("Roll")

    die = trait_die_field(_("Trait die"))
    wild = forms.BooleanField(label=_("Wild die"), required=False)
    modifier = ModifierField(label=_("Modifier"), help_text=_("Easy +2, hard −2, very hard −4."))
    side_by_side: Sequence[tuple[str, ...]] = [("wild", "modifier")]

    def prepare(self) -> None:
        super().prepare()
        self.profile = Profile(self.actor)
        self.initial["wild"] = self.profile.wild_card
        if self.profile.has_sheet:
            self.from_the_sheet("wild")

    def impose(self, trait: str) -> None:
        self.fields["die"].label = names.TRAITS[trait]
        if self.profile.has_traits:
            self.fix(die=die_text(self.profile.die(trait)), wild=self.profile.wild_card)
            # It has no dice to tap now, so it needs no row of its own.
            self.side_by_side = [*self.side_by_side, ("die", "wild")]


@dialog(*PURPOSES, plan=plan_purpose)
class PurposeForm(DiceForm):
    def prepare(self) -> None:
        super().prepare()
        assert issubclass(self.setting.command, commands.DiceRoll)
        self.impose(PURPOSES[self.setting.command].trait)


@dialog(commands.FirstAid, plan=plan_first_aid)
class FirstAidForm(DiceForm):
    patient = SpeakerField(label=_("Patient"))
    field_order = ["patient"]

    def prepare(self) -> None:
        super().prepare()
        self.impose("healing")
        set_speakers(self.fields["patient"], require_patients(self.table, self.actor))
        self.warn(cautions_for_an_action(self.table, self.actor))
