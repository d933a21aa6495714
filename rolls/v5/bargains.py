"""The GM grants a lost roll, at a cost."""

from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.models import Entry, Relation
from rolls.cards.parts import Card
from rolls.dialogs.forms import MoveForm, ReasonField
from rolls.engine import sequels
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.registry import KINDS, Kind, Offer, move


def _shortfall(roll: Entry) -> int:
    """By how many successes a roll that had any was lost. In a contest, that of the side which acts."""
    if roll.kind == "v5.pool":
        return -roll.result["margin"] if roll.result.get("can_bargain") else 0
    if roll.kind == "v5.contest" and roll.detail["purpose"] == "contest":
        result = roll.result
        return result["margin"] if result["winner"] == "b" and result["a"]["successes"] else 0
    return 0


def bargain_offers(table: Table, chain: Chain) -> list[Offer]:
    short = _shortfall(chain.standing) if table.reader.is_gm else 0
    return [Offer("v5.bargain", primary=short == 1)] if short else []


class BargainForm(MoveForm):
    submit = _("Grant it")

    reason = ReasonField(label=_("The cost"))


@move("v5.bargain", _("Grant it at a cost"), form=BargainForm, on_roll=True, gm_only=True)
def bargain(play: Play, form: BargainForm) -> None:
    chain = play.intent.chain
    roll = sequels.require_unanswered(play, chain)
    if not _shortfall(roll):
        raise Refusal(_("Only a lost roll with at least one success can be granted at a cost."))
    draft = sequels.sequel(play, chain, "v5.bargain", speaker=play.narrator, reason=form.cleaned_data["reason"])
    # A chain of its own, which closes the roll to rerolls and can be voided without it.
    draft.root = None
    draft.link(Relation.BUILDS_ON, roll)
    play.record(draft)


def _bargain_card(entry: Entry) -> Card:
    return Card(
        subtitle=_("The cost of no. %(seq)d") % {"seq": entry.data["builds_on"][0]},
        verdict=_("Success, at a cost"),
        tone="good",
    )


KINDS["v5.bargain"] = Kind(_("Win at a cost"), _bargain_card)
