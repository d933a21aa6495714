"""What the GM does to a character's state by hand."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.fields import NumberField
from characters.swade import names
from characters.swade.profile import Profile
from characters.swade.sheet import MAX_BENNIES, MAX_FATIGUE, MAX_WOUNDS, Injury
from games.fields import set_choices
from rolls.dialogs.forms import PrivateForm, ReasonField
from rolls.engine.play import Play
from rolls.moves.by_hand import StateForm, set_by_hand
from rolls.registry import move


class HealForm(PrivateForm):
    submit = _("Heal")
    sources = ("day",)

    reason = ReasonField(required=False)
    healed = NumberField(label=_("Wounds healed"), max_value=MAX_WOUNDS, empty=0)
    day = forms.BooleanField(label=_("24 hours have passed"), required=False)

    def prepare(self) -> None:
        self.suggest("day", healed=0 if self.picked("day") else 1)


@move("swade.heal", _("Heal"), form=HealForm, answers=("swade.bleeding",), unprompted=True, gm_only=True)
def heal(play: Play, form: HealForm) -> None:
    typed, state = form.cleaned_data, Profile(play.actor).state
    wounds = max(0, state.wounds - typed["healed"])
    ended = {"until_healed", "one_day"} if not wounds else {"one_day"} if typed["day"] else set()
    changes: dict[str, Any] = {
        "wounds": wounds,
        "injuries": [each.model_dump() for each in state.injuries if each.until not in ended],
    }
    if typed["healed"]:
        changes |= dict.fromkeys(("incapacitated", "owes_vigor", "bleeding", "dying"), False)
    set_by_hand(play, typed["reason"], changes)


class AdjustForm(StateForm):
    wounds = NumberField(label=names.STATE["wounds"], max_value=MAX_WOUNDS, empty=0)
    fatigue = NumberField(label=names.STATE["fatigue"], max_value=MAX_FATIGUE, empty=0)
    bennies = NumberField(label=names.STATE["bennies"], max_value=MAX_BENNIES, empty=0)
    power_spent = NumberField(label=names.STATE["power_spent"], max_value=999, empty=0)
    shaken = forms.BooleanField(label=names.STATE["shaken"], required=False)
    incapacitated = forms.BooleanField(label=names.STATE["incapacitated"], required=False)
    owes_vigor = forms.BooleanField(label=names.STATE["owes_vigor"], required=False)
    bleeding = forms.BooleanField(label=names.STATE["bleeding"], required=False)
    dead = forms.BooleanField(label=names.STATE["dead"], required=False)
    cured = forms.MultipleChoiceField(label=_("Remove injuries"), required=False, widget=forms.CheckboxSelectMultiple)
    injury = forms.ChoiceField(label=_("Add an injury"), required=False, choices=[("", "—"), *names.INJURIES.items()])
    until = forms.ChoiceField(label=_("It lasts"), required=False, choices=list(names.DURATIONS.items()))

    def prepare(self) -> None:
        if self.actor.speaker.is_narrator:
            self.drop(*self.fields.keys() - {"reason", "bennies"})
        elif injuries := self._injuries():
            set_choices(self.fields["cured"], [(key, names.INJURIES[each.injury]) for key, each in injuries.items()])
        else:
            self.drop("cured")
        super().prepare()

    def _injuries(self) -> dict[str, Injury]:
        """By what each is and not by its place in the list, which may have changed since the dialog opened."""
        injuries = Profile(self.actor).state.injuries
        return {
            f"{each.injury}.{each.until}.{injuries[:index].count(each)}": each for index, each in enumerate(injuries)
        }

    def changes(self) -> dict[str, Any]:
        typed = self.cleaned_data
        injuries = [each.model_dump() for key, each in self._injuries().items() if key not in typed.get("cured", [])]
        if typed.get("injury"):
            injuries.append({"injury": typed["injury"], "until": typed["until"] or "permanent"})
        return super().changes() | {"injuries": injuries}


@move("swade.adjust", _("Set the state"), form=AdjustForm, gm_only=True)
def adjust(play: Play, form: AdjustForm) -> None:
    set_by_hand(play, form.cleaned_data["reason"], form.changes())
