"""Turns that are spent on getting ready: Defend and Aim."""

from django.utils.translation import gettext_lazy as _

from characters.conditions import Condition
from characters.swade import known
from rolls.catalogue.base import KindDetail
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine import conditions
from rolls.engine.play import Play, plays
from rolls.swade import commands, details
from rolls.swade.dice import cautions_for_an_action
from rolls.swade.powers import stock_condition
from rolls.swade.turns import record_action

WHAT_IT_GIVES = {
    commands.Defend.key(): _("It takes the turn, and gives +4 Parry until the next one."),
    commands.Aim.key(): _("It takes the turn, and gives +2 to a ranged attack in the next one."),
}


@dialog(commands.Defend, commands.Aim)
class StanceForm(MoveForm):
    submit = _("Confirm")
    now = _("Do it now")

    def prepare(self) -> None:
        self.notices.append(WHAT_IT_GIVES[self.setting.command.key()])
        self.warn(cautions_for_an_action(self.table, self.actor))


@plays(commands.Defend)
def defend(play: Play, command: commands.Defend) -> None:
    _spend_the_turn(play, details.Defend(), stock_condition(known.DEFENDING))


@plays(commands.Aim)
def aim(play: Play, command: commands.Aim) -> None:
    _spend_the_turn(play, details.Aim(), stock_condition(known.AIMING).model_copy(update={"once": True}))


def _spend_the_turn(play: Play, detail: KindDetail, condition: Condition) -> None:
    draft = play.draft(detail)
    conditions.give(play, draft, play.actor, condition, takes_their_turn=True)
    record_action(play, draft)
