"""The dialogs of a contest, and what answering any sealed roll has in common."""

from typing import Any

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _

from characters.v5.pools import Pool
from characters.v5.profile import Profile
from games.fields import SpeakerField, SpeakersField, offer
from games.ledger.draft import Draft
from rolls.chains import Chain
from rolls.forms import ReasonField, ReasonForm
from rolls.v5 import words
from rolls.v5.forms import EXTRAS, DiceForm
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
        allies = [each.speaker for each in self.table.cast if each != self.actor and each.sheet]
        offer(self.fields["allies"], allies)
        if self.purpose_key != "conflict" or not (allies and self.table.reader.is_gm):
            self.drop("allies")

    @property
    def purpose_key(self) -> str:
        return self.intent.terms.get("purpose") or self.picked("purpose") or "contest"

    def pool_input(self) -> dict[str, Any]:
        input, traits = super().pool_input(), Pool(self.cleaned_data["pool"].traits)
        allies = [Profile(self.table.character(each.id)) for each in self.cleaned_data.get("allies", [])]
        return input | {"pool": input["pool"] + sum(ally.dice(traits) for ally in allies)}

    def describe(self, draft: Draft) -> None:
        super().describe(draft)
        draft.detail["stands"] = self.cleaned_data["stands"]


class ContestForm(SideForm):
    sources = ("purpose",)

    opponent = SpeakerField(label=_("Against"))
    purpose = forms.ChoiceField(label=_("What for"), required=False, choices=list(PURPOSES.items()))

    field_order = ["reason", "opponent", "purpose"]

    def prepare(self) -> None:
        super().prepare()
        offer(self.fields["opponent"], [each for each in self.table.stage.cast if each.id != self.actor.pk])
        if self.purpose_key == "surprise":
            self.use_pool(SNEAKING, "purpose")


class AnsweringForm(DiceForm):
    """The GM may take half, or set the whole pool as the difficulty, and is told what each would mean."""

    mode = forms.ChoiceField(
        label=_("How"), required=False, choices=[(mode, words.MODES[mode]) for mode in ("roll", "half", "passive")]
    )

    def prepare(self) -> None:
        super().prepare()
        if not self.table.reader.is_gm:
            self.drop("mode")

    def circumstances(self) -> dict[str, Any]:
        mode = self.cleaned_data.get("mode")
        return super().circumstances() | {"mode": mode != "roll" and mode}

    def hints(self) -> list[str]:
        if not (self.table.reader.is_gm and self.intent.prompt and self.intent.prompt.opened_by):
            return super().hints()
        reach, dice = at_least(Chain.of(self.intent.prompt.opened_by).root.input), self.counted()["dice"]
        hint = _("%(mode)s: %(successes)d, which the other side's pool reaches %(percent)s %% of the time")
        return super().hints() + [
            hint
            % {
                "mode": words.MODES[mode],
                "successes": count,
                "percent": number_format(100 * sum(reach[count : count + 1]), 2),
            }
            for mode, count in (("half", dice // 2), ("passive", dice))
        ]


class ResistForm(AnsweringForm, SideForm):
    reason = ReasonField(required=False)

    field_order = ["reason"]

    def prepare(self) -> None:
        super().prepare()
        if self.purpose_key == "surprise":
            self.use_pool(WATCHING)
