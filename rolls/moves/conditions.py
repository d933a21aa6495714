"""Conditions by hand: the GM gives or ends any, and a player ends those that are theirs to end."""

from uuid import uuid4

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.bonus_forms import add_bonus_fields, take_bonuses
from characters.conditions import ENDS, MAX_ROUNDS, Condition, Until
from characters.fields import NumberField
from games.errors import Refusal
from games.fields import set_choices
from games.limits import NAME_LENGTH
from games.services.posting import Recipients
from rolls.catalogue import commands, details
from rolls.dialogs.forms import MoveForm
from rolls.dialogs.registry import dialog
from rolls.engine import conditions
from rolls.engine.errors import BadCommand
from rolls.engine.play import Play, plays
from rolls.scene.offers import conditions_to_end


@dialog(commands.GiveCondition)
class ConditionForm(MoveForm):
    sources = ("condition", "until")
    side_by_side = [("until", "rounds"), ("to_0", "value_0")]

    condition = forms.ChoiceField(label=_("Condition"), required=False)
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    until = forms.ChoiceField(label=_("It lasts"), required=False, choices=list(ENDS.items()))
    rounds = NumberField(label=_("Rounds"), min_value=1, max_value=MAX_ROUNDS, initial=5, empty=1)

    def prepare(self) -> None:
        sheets = self.table.sheets
        stock = sheets.stock_conditions
        set_choices(self.fields["condition"], [*((key, each.name) for key, each in stock.items()), ("", _("Another…"))])
        self.initial["condition"] = next(iter(stock), "")
        picked = stock.get(self.picked("condition"))
        self.suggest("condition", until=picked.until if picked else Until.GM)
        if not stock:
            self.drop("condition")
        if picked:
            self.drop("name")
        else:
            add_bonus_fields(self, sheets.bonus_targets(sheets.profile(self.actor).sheet))
            self.drop("to_1", "value_1", "ticked_1")
        if self.picked("until") != Until.ROUNDS:
            self.drop("rounds")

    def audience(self) -> str:
        return str(_("A condition shows at the table."))

    def check(self) -> None:
        self.bonuses = take_bonuses(self)

    def values(self) -> dict[str, object]:
        return super().values() | {"bonuses": self.bonuses, "until": self.cleaned_data["until"] or None}


@plays(commands.GiveCondition)
def give_condition(play: Play, command: commands.GiveCondition) -> None:
    stock = play.sheets.stock_conditions.get(command.condition)
    if play.actor.speaker.is_narrator or not (stock or command.name):
        raise BadCommand("condition", _("Pick a character and a condition."))
    until = command.until or (stock.until if stock else Until.GM)
    condition = Condition(key=command.condition if stock else str(uuid4()), bonuses=command.bonuses, until=until)
    play.speak(play.narrator, Recipients())
    draft = play.draft(details.ConditionGiven(), by=play.narrator)
    conditions.give(play, draft, play.actor, condition, name="" if stock else command.name, rounds=command.rounds)
    if not draft.effects:
        raise Refusal(_("Nothing has changed."))
    play.record(draft)


@dialog(commands.EndCondition)
class EndConditionForm(MoveForm):
    condition = forms.ChoiceField(label=_("Condition"))

    def prepare(self) -> None:
        set_choices(self.fields["condition"], conditions_to_end(self.table, self.actor).items())


@plays(commands.EndCondition)
def end_condition(play: Play, command: commands.EndCondition) -> None:
    if command.condition not in conditions_to_end(play, play.actor):
        raise Refusal(_("That condition is over, or only the GM can end it."))
    play.speak(play.actor, Recipients())
    draft = play.draft(details.ConditionEnded())
    conditions.take(draft, play.actor, [command.condition])
    play.record(draft)
