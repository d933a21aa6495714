"""The dialogs of a contest, and what answering any sealed roll has in common."""

from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.v5.pools import Pool
from characters.v5.profile import Profile
from games.fields import SpeakerField, SpeakersField, set_speakers
from games.ledger.draft import Draft
from rolls.dialogs.forms import ReasonField, ReasonForm, SummoningForm
from rolls.engine.chains import Chain
from rolls.v5 import words
from rolls.v5.forms.dice import EXTRAS, DiceForm, PoolField, UnrolledForm, pool_in, pool_terms
from rules.odds import at_least

SNEAKING, WATCHING = Pool(("dexterity", "stealth")), Pool(("wits", "awareness"))
PURPOSES = {
    "contest": _("A contest"),
    "surprise": _("Taking them by surprise"),
    "conflict": _("A whole conflict, in one roll"),
}


def stands_field() -> forms.BooleanField:
    return forms.BooleanField(label=_("Do not ask me about Willpower"), required=False)


class SideForm(DiceForm, ReasonForm):
    submit = _("Roll")
    folded = (*EXTRAS, "stands")

    allies = SpeakersField(label=_("Add the same pool of"), required=False)
    stands = stands_field()

    def prepare(self) -> None:
        super().prepare()
        self.initial["stands"] = not self.actor.speaker.is_pc
        # Only the GM reads other sheets. A player adds their allies' dice as a modifier.
        allies = [each.speaker for each in self.table.cast if each != self.actor and Profile(each).has_traits]
        set_speakers(self.fields["allies"], allies)
        if self.purpose_key != "conflict" or not (allies and self.table.reader.is_gm):
            self.drop("allies")

    @property
    def purpose_key(self) -> str:
        return self.intent.terms.get("purpose") or self.picked("purpose") or "contest"

    def check(self) -> None:
        super().check()
        if self.cleaned_data.get("allies") and not self.cleaned_data["pool"].traits:
            self.add_error("pool", _("Name the traits, so that each ally's can be added."))

    def modifiers(self) -> dict[str, int]:
        traits = Pool(self.cleaned_data["pool"].traits)
        allies = [Profile(self.table.character(each.id)) for each in self.cleaned_data.get("allies", [])]
        return super().modifiers() | ({"allies": sum(ally.dice(traits) for ally in allies)} if allies else {})

    def describe(self, draft: Draft) -> None:
        super().describe(draft)
        draft.detail["stands"] = self.cleaned_data["stands"]


class ContestForm(SummoningForm, UnrolledForm, SideForm):
    sources = ("purpose",)

    opponent = SpeakerField(label=_("Against"))
    purpose = forms.ChoiceField(label=_("What for"), required=False, choices=list(PURPOSES.items()))

    their_pool = PoolField(label=_("Their pool"), help_text=_("All that they are told. Empty: they choose."))

    field_order = ["reason", "opponent", "purpose", "pool", "hunger", "modifier", "their_pool"]

    def prepare(self) -> None:
        super().prepare()
        set_speakers(
            self.fields["opponent"], [each for each in self.table.scene_view.living if each.id != self.actor.pk]
        )
        self.warn_if_spent()
        if self.purpose_key == "surprise":
            self.use_pool(SNEAKING, "purpose")
            self.drop("their_pool")

    @property
    def opponents(self) -> list[Character]:
        return [self.table.character(self.cleaned_data["opponent"].id)]

    def pool_inputs(self) -> list[dict[str, Any]]:
        return [self.pool_input()]

    def terms(self) -> dict[str, Any]:
        return {"purpose": self.purpose_key, **pool_terms(self.cleaned_data.get("their_pool", WATCHING))}


class AnsweringForm(UnrolledForm):
    """The GM may take half, or set the whole pool as the difficulty, and is told what each would mean."""

    modes = ("roll", "half", "passive")

    def hints(self) -> list[str]:
        if not (self.table.reader.is_gm and self.intent.prompt and self.intent.prompt.opened_by):
            return super().hints()
        reach, dice = at_least(Chain.of(self.intent.prompt.opened_by).root.input), self.counted()["dice"]
        hint = _("%(mode)s: %(successes)d, which the other side's pool reaches %(percent)s %% of the time")
        hints = super().hints()
        for mode, count in (("half", dice // 2), ("passive", dice)):
            percent = number_format(100 * reach[count] if count < len(reach) else 0, 2)
            hints.append(hint % {"mode": words.MODES[mode], "successes": count, "percent": percent})
        return hints


class ResistForm(AnsweringForm, SideForm):
    reason = ReasonField(required=False)

    field_order = ["reason"]

    def prepare(self) -> None:
        super().prepare()
        if pool := pool_in(self.intent.terms):
            self.use_pool(pool)
