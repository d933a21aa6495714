from uuid import UUID

from django.utils.translation import gettext_lazy as _

from characters.other.sheet import Count, Initiative
from rolls.catalogue import commands
from rolls.catalogue.base import Command, Move, Reason

USUAL_INITIATIVE = "d20"


class ChangeCounter(Command):
    spec = Move("other.count", _("Change a counter"), with_story=True)

    counter: str
    change: Count
    reason: Reason = ""


class Adjust(Command):
    spec = Move("other.adjust", _("Set the state"), gm_only=True)

    reason: Reason = ""
    out_of_action: bool | None = None
    dead: bool | None = None


class ArrangeFight(commands.ArrangeFight):
    spec = Move("other.fight", _("Fight"), gm_only=True, with_story=True)

    # For those who have none of their own.
    usual: Initiative = USUAL_INITIATIVE
    initiatives: dict[UUID, Initiative] = {}
    each_round: bool = False
