"""Rolling again: with a benny for new dice, or by the GM's correction over the same ones."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.fields import ModifierField
from games.errors import Refusal
from games.ledger.draft import use
from games.models import Entry, Relation
from rolls import sequels
from rolls.chains import Chain
from rolls.forms import CorrectionForm
from rolls.play import Play
from rolls.registry import Offer, move
from rolls.swade.bennies import pay_benny, purse_of
from rolls.swade.forms import difficulty_field
from rolls.table import Table
from rules.swade.trait import STANDARD_TARGET

REROLL = Offer("swade.reroll", _("Reroll · 1 benny"))
# Rolls in which a raise adds nothing to a success.
PASS_OR_FAIL = ("swade.unshake", "swade.stabilize", "swade.countdown", "swade.evade", "swade.hot_potato")


def may_reroll(roll: Entry) -> bool:
    return roll.is_roll and roll.kind.startswith("swade.") and roll.outcome in ("success", "failure")


def _could_be_better(roll: Entry) -> bool:
    if shots := roll.result.get("shots"):
        return not all(shot["raise"] for shot in shots)
    return roll.outcome != "success" or roll.kind not in PASS_OR_FAIL


def reroll_offers(table: Table, chain: Chain) -> list[Offer]:
    """No button invites a benny that could only buy a critical failure."""
    roll = chain.standing
    worth_it = may_reroll(roll) and _could_be_better(roll)
    return [REROLL] if worth_it and purse_of(table, table.character(roll.speaker_id)) else []


@move("swade.reroll", REROLL.label, answers=("second_chance",), unprompted=True, on_roll=True)
def reroll(play: Play) -> None:
    chain = play.intent.chain
    roll = sequels.require_open(play, chain)
    if not may_reroll(roll):
        raise Refusal(_("That roll cannot be repeated."))
    draft = sequels.new_version(play, chain)
    draft.detail.pop("rerolled", None)
    pay_benny(play, draft, play.actor)
    draft.link(Relation.REPEATS, roll)
    action = roll.data["steps"][0]["action"]
    result = draft.run(action, roll.input | {"previous": roll.result["totals"]}, uses=[use(roll, "totals", "previous")])
    if stands := result["kept"] == "new":
        draft.link(Relation.REPLACES, roll)
        sequels.undo(play, draft, chain)
    else:
        sequels.back_to_gm(play, draft, chain)
    play.record(draft, settle=stands)


class TraitCorrection(CorrectionForm):
    modifier = ModifierField(label=_("Modifier"), help_text=_("Besides what the sheet and the table added."))
    target = difficulty_field()

    def prepare(self) -> None:
        self.roll = self.intent.chain.standing
        self.initial["modifier"] = self.roll.detail["modifiers"].get("modifier", 0)
        self.initial["target"] = self.roll.input.get("target", STANDARD_TARGET)

    def mended(self) -> tuple[str, dict[str, Any], dict[str, Any]]:
        modifiers = self.roll.detail["modifiers"] | {"modifier": self.cleaned_data["modifier"]}
        # It has already beaten the roll that it repeated, and both would move alike.
        input = {key: value for key, value in self.roll.input.items() if key != "previous"}
        input["modifier"] = sum(modifiers.values())
        if "target" in self.fields:
            input["target"] = self.cleaned_data["target"]
        return self.roll.data["steps"][0]["action"], input, {"modifiers": modifiers}
