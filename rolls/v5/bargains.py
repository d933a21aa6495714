"""The GM grants a lost roll, at a cost."""

from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.models import Entry, Relation
from rolls.cards.drawing import draws
from rolls.cards.parts import Card
from rolls.catalogue.offers import Offer
from rolls.dialogs.forms import MoveForm, ReasonField
from rolls.dialogs.registry import dialog
from rolls.engine import follow_ups
from rolls.engine.chains import Chain
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.scene.offers import offers_after
from rolls.v5 import commands, details
from rolls.v5.castings import leave_condition
from rules.v5 import actions


def _shortfall(roll: Entry) -> int:
    """By how many successes a roll that had any was lost. In a contest, that of the side which acts."""
    if details.PoolRoll.is_kind_of(roll):
        pool = roll.result_of(actions.POOL)
        return -pool["margin"] if pool.get("can_bargain") else 0
    if details.Contest.is_kind_of(roll) and details.Contest.of(roll).purpose == "contest":
        contest = roll.result_of(actions.CONTEST)
        return contest["margin"] if contest["winner"] == "b" and contest["a"]["successes"] else 0
    return 0


@offers_after(details.Contest)
def bargain_offers(table: Table, chain: Chain) -> list[Offer]:
    short = _shortfall(chain.standing) if table.reader.is_gm else 0
    return [Offer(commands.Bargain, primary=short == 1)] if short else []


@dialog(commands.Bargain)
class BargainForm(MoveForm):
    submit = _("Grant it")

    reason = ReasonField(label=_("The cost"))


@plays(commands.Bargain)
def bargain(play: Play, command: commands.Bargain) -> None:
    chain = play.intent.chain
    roll = follow_ups.require_unanswered(chain)
    if not _shortfall(roll):
        raise Refusal(_("Only a lost roll with at least one success can be granted at a cost."))
    draft = follow_ups.follow_up(play, chain, details.Bargain(), speaker=play.narrator, reason=command.reason)
    # A chain of its own, which closes the roll to rerolls and can be voided without it.
    draft.root = None
    draft.link(Relation.BUILDS_ON, roll)
    attempt = _attempt(roll)
    if casting := details.Rolled.of(attempt).casting:
        leave_condition(play, draft, play.character(attempt.speaker_id), casting)
    play.record(draft)


def _attempt(roll: Entry) -> Entry:
    """The pool that is granted. In a contest it is that of the side which acts."""
    if details.Contest.is_kind_of(roll):
        return roll.campaign.entries.get(seq__in=roll.data["builds_on"], kind=details.Challenge.key())
    return roll


@draws(details.Bargain)
def bargain_card(entry: Entry) -> Card:
    return Card(
        subtitle=_("The cost of no. %(seq)d") % {"seq": entry.data["builds_on"][0]},
        verdict=_("Success, at a cost"),
        tone="good",
    )
