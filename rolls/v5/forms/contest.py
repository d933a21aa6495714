"""The dialogs of a contest."""

from django import forms
from django.utils.translation import gettext_lazy as _

from games.fields import SpeakerField, SpeakersField
from rolls.dialogs.forms import ReasonField, ReasonForm, SummoningForm
from rolls.dialogs.registry import dialog
from rolls.v5 import commands, prompts, turns, words
from rolls.v5.answers import plan_resistance
from rolls.v5.challenges import KEEPING_FACE, SNEAKING, SWAYING, plan_contest, possible_allies
from rolls.v5.dice import answering_modes, challenging_modes
from rolls.v5.forms.dice import EXTRAS, PICKS, DiceForm, PoolField, offer_opponents, stands_field
from rolls.v5.orders import never_rerolls
from rules.v5.tables import MAX_ONLOOKERS


class SideForm(DiceForm, ReasonForm):
    submit = _("Roll")
    folded = (*EXTRAS, "stands")

    allies = SpeakersField(label=_("Add the same pool of"), required=False)
    stands = stands_field()

    def prepare(self) -> None:
        super().prepare()
        self.initial["stands"] = never_rerolls(self.actor)

    def offer_allies(self, purpose: str) -> None:
        allies = possible_allies(self.table, self.actor, purpose)
        self.offer_characters("allies", allies)
        if not allies:
            self.drop("allies")


@dialog(commands.Contest, plan=plan_contest)
class ContestForm(SummoningForm, SideForm):
    sources = ("purpose", *PICKS)
    side_by_side = [*DiceForm.side_by_side, PICKS]

    opponent = SpeakerField(label=_("Against"))
    purpose = forms.ChoiceField(label=_("What for"), required=False, choices=list(words.PURPOSES.items()))
    their_pool = PoolField(label=_("Their pool"), help_text=_("All that they are told. Empty: they choose."))
    first = forms.ChoiceField(label=_("From the sheet"), required=False)
    second = forms.ChoiceField(label=_("Plus"), required=False)
    onlookers = forms.TypedChoiceField(
        label=_("Damage added by the audience"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[(damage, f"+{damage}") for damage in range(MAX_ONLOOKERS + 1)],
    )

    field_order = [
        *("reason", "opponent", "purpose", *PICKS, "pool", "hunger", "modifier"),
        *("their_pool", "onlookers", "allies"),
    ]

    def prepare(self) -> None:
        super().prepare()
        self.offer_modes(challenging_modes(self.table))
        self.offer_allies(self.picked("purpose"))
        offer_opponents(self, "opponent")
        self.warn(turns.cautions(self.table, self.intent))
        if self.picked("purpose") == "surprise":
            self.use_pool(SNEAKING, "purpose")
            self.drop("their_pool")
        if self.picked("purpose") == "social":
            self._fit_to_a_social_conflict()
        else:
            self.drop("onlookers", *PICKS)
        self.offer_bonuses()

    def _fit_to_a_social_conflict(self) -> None:
        self.suggest("purpose", their_pool=KEEPING_FACE.written())
        if not self.picked("reason"):
            self.suggest("purpose", reason=words.PURPOSES["social"])
        if not self.profile.has_traits:
            self.drop(*PICKS)
            return
        first, second = ("social", "") if self.profile.sheet.pools else SWAYING.traits
        self.suggest("purpose", first=first, second=second)
        self.pick_from_sheet()


@dialog(commands.Resist, plan=plan_resistance)
class ResistForm(SideForm):
    reason = ReasonField(required=False)

    field_order = ["reason", "pool", "hunger", "modifier", "allies"]

    def prepare(self) -> None:
        super().prepare()
        terms = self.intent.terms(prompts.Resist)
        self.offer_modes(answering_modes(self.table))
        self.offer_allies(terms.purpose)
        if terms.pool:
            self.use_pool(terms.pool)
        self.offer_bonuses()
