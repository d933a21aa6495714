"""What the Narrator does by hand: healing, a character's state, stains and the house rules."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.fields import NumberField
from characters.v5 import names
from characters.v5.profile import Profile
from characters.v5.sheet import MAX_BOXES
from games.errors import Refusal
from games.models import Visibility
from rolls.dialogs.forms import EditingForm, PrivateForm, ReasonField, ReasonForm
from rolls.engine.play import Play
from rolls.moves.by_hand import StateForm, set_by_hand
from rolls.registry import KINDS, Kind, move
from rolls.v5.damage import mark, require_sheet
from rolls.v5.forms.dice import house_rules
from rules.v5.tables import MAX_HUMANITY, MAX_HUNGER

MARKS = [f"{track}_{kind}" for track in ("health", "willpower") for kind in ("superficial", "aggravated")]
NUMBERS = {
    "hunger": MAX_HUNGER,
    "humanity": MAX_HUMANITY,
    **dict.fromkeys(MARKS, MAX_BOXES),
    "stains": MAX_HUMANITY,
    "bonus": 10,
    "frenzy_due": 30,
}
TICKS = ("frenzied", "unconscious", "torpor", "staked", "dead")


class HealForm(PrivateForm):
    """It asks only about what there is to heal."""

    submit = _("Heal")
    reason = ReasonField(required=False)

    def prepare(self) -> None:
        profile = Profile(self.actor)
        self.marked = {name: now for name in (*MARKS, "hunger") if (now := getattr(profile.state, name))}
        for name, now in self.marked.items():
            label = _("Hunger slaked") if name == "hunger" else names.STATE[name]
            self.fields[name] = NumberField(label=label, max_value=now, empty=0, help_text=_("Up to %d.") % now)
        if profile.state.frenzied:
            self.fields["calm"] = forms.BooleanField(label=_("The frenzy ends"), required=False)
        if len(self.fields) == 1:
            raise Refusal(_("%(name)s has nothing to heal.") % {"name": self.actor})
        self.notices.append(_("Write how many points go."))

    def changes(self) -> dict[str, Any]:
        typed = self.cleaned_data
        changes: dict[str, Any] = {name: now - typed[name] for name, now in self.marked.items()}
        if typed.get("health_superficial") or typed.get("health_aggravated"):
            changes |= dict.fromkeys(("unconscious", "torpor", "dying"), False)
        return changes | ({"frenzied": False} if typed.get("calm") else {})


def has_ills(profile: Profile) -> bool:
    return any(getattr(profile.state, name) for name in (*MARKS, "hunger", "frenzied"))


@move("v5.heal", _("Heal or feed"), form=HealForm, gm_only=True)
def heal(play: Play, form: HealForm) -> None:
    set_by_hand(play, form.cleaned_data["reason"], form.changes())


class AdjustForm(StateForm):
    def prepare(self) -> None:
        for name, limit in NUMBERS.items():
            self.fields[name] = NumberField(label=names.STATE[name], max_value=limit, empty=0)
        for name in TICKS:
            self.fields[name] = forms.BooleanField(label=names.STATE[name], required=False)
        if self.actor.state.get("grappled_by") or self.actor.state.get("surprised_by"):
            self.fields["freed"] = forms.BooleanField(label=_("No longer grappled or surprised"), required=False)
        if not Profile(self.actor).is_vampire:
            self.drop("hunger", "frenzy_due", "frenzied", "torpor", "staked")
        super().prepare()

    def clean(self) -> None:
        if not self.errors and Profile(self.actor).sheet.misfit(self.actor.state | self.changes()):
            raise forms.ValidationError(_("A track cannot have more marks than boxes."))

    def changes(self) -> dict[str, Any]:
        return super().changes() | (
            {"grappled_by": None, "surprised_by": None} if self.cleaned_data.get("freed") else {}
        )


@move("v5.adjust", _("Set the state"), form=AdjustForm, gm_only=True)
def adjust(play: Play, form: AdjustForm) -> None:
    set_by_hand(play, form.cleaned_data["reason"], form.changes())


class StainForm(PrivateForm, ReasonForm):
    stains = NumberField(label=_("Stains"), min_value=1, max_value=MAX_HUMANITY, initial=1, empty=1)


@move("v5.stain", _("Give stains"), form=StainForm, gm_only=True)
def stain(play: Play, form: StainForm) -> None:
    require_sheet(play.actor)
    state = Profile(play.actor).state
    fitting = min(form.cleaned_data["stains"], max(0, MAX_HUMANITY - state.humanity - state.stains))
    overflow = mark(play.actor, "willpower", form.cleaned_data["stains"] - fitting, "aggravated")
    set_by_hand(play, form.cleaned_data["reason"], {"stains": state.stains + fitting, **overflow})


class HouseRulesForm(EditingForm):
    def prepare(self) -> None:
        for name, in_force in house_rules(self.table):
            self.fields[name] = forms.BooleanField(label=names.HOUSE_RULES[name], required=False, initial=in_force)
            self.fields[name].widget.attrs["class"] = "wide"


@move("v5.house_rules", _("House rules"), form=HouseRulesForm, gm_only=True)
def set_house_rules(play: Play, form: HouseRulesForm) -> None:
    draft = play.draft("v5.house_rules", by=play.narrator, visibility=Visibility.PUBLIC)
    effects.set_state(draft, play.narrator, **form.cleaned_data)
    if not draft.effects:
        raise Refusal(_("Nothing has changed."))
    play.record(draft)


KINDS["v5.house_rules"] = Kind(_("House rules"))
