"""The dialogs of a grenade's throw and of where it lands."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from characters.swade.fields import DamageField, DieField, ToughnessField
from characters.swade.profile import Profile
from games.fields import SpeakersField
from rolls.dialogs.forms import ReasonForm, SummoningForm
from rolls.dialogs.registry import dialog
from rolls.swade import commands, prompts
from rolls.swade.blasts import USUAL_TOUGHNESS, victims_of
from rolls.swade.dice import cautions_for_an_action
from rolls.swade.forms.attack import range_field
from rolls.swade.forms.dice import DiceForm
from rolls.swade.grenades import KINDS_OF_A_THROW, plan_throw


@dialog(commands.Grenade, plan=plan_throw)
class GrenadeForm(DiceForm, ReasonForm):
    damage = DamageField(label=_("Damage dice"), required=True, initial="3d6")
    ap = NumberField(label=_("AP"), max_value=50, empty=0)
    range = range_field()
    countdown = forms.BooleanField(
        label=_("Count down first"),
        required=False,
        help_text=_("Smarts. On a critical failure it goes off in the hand."),
    )
    smarts = DieField(label=_("Smarts"), initial="d6")
    field_order = ["reason"]
    side_by_side = [("wild", "modifier"), ("damage", "ap")]

    def prepare(self) -> None:
        super().prepare()
        self.impose("athletics")
        if self.profile.has_traits:
            self.drop("smarts")
        self.initial["reason"] = _("Grenade")
        grenades = {each.id: each for each in self.profile.sheet.weapons if each.is_grenade}
        self.weapon = self.picked("weapon") or next(iter(grenades), "")
        if grenade := grenades.get(self.weapon):
            self.initial.update({"reason": grenade.name, "damage": grenade.damage, "ap": grenade.ap})
            self.from_the_sheet("damage", "ap")
        self.offer_modifiers("athletics", *KINDS_OF_A_THROW, self.weapon)
        self.warn(cautions_for_an_action(self.table, self.actor))

    def carried(self) -> dict[str, str]:
        return {"weapon": self.weapon} if self.weapon else {}

    def values(self) -> dict[str, object]:
        return super().values() | self.carried()


@dialog(commands.MarkArea)
class AreaForm(SummoningForm):
    submit = _("Confirm")

    victims = SpeakersField(label=_("Who is in the area"), required=False)
    toughness = ToughnessField(label=_("Toughness of those with no sheet"), required=True, initial=USUAL_TOUGHNESS)

    def prepare(self) -> None:
        self.offer_characters("victims", self.table.scene_view.living)
        if all(Profile(character).toughness() for character in self.table.cast):
            self.drop("toughness")
        if not self.intent.terms(prompts.Area).hit:
            self.notices.append(_("The throw missed, so you decide where it lands."))

    def try_out(self) -> None:
        assert isinstance(self.command, commands.MarkArea)
        victims_of(self.table, self.intent, self.command)
