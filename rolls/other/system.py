"""Any other game. It has no rules: free dice, counters and an order of turns are all that it adds to the story."""

from typing import Self

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.other.profile import Profile
from characters.other.system import FALLEN
from rolls.catalogue.base import Fitness
from rolls.catalogue.offers import Offer
from rolls.dialogs.registry import dialog
from rolls.engine.play import Play, plays
from rolls.engine.systems import Outcome, PlaySystem
from rolls.engine.table import Table
from rolls.moves.by_hand import StateForm, set_by_hand, state_in
from rolls.moves.free_cards import FAILURE
from rolls.other import commands, counters
from rolls.other.fights import FIGHTS, roll_offers
from rolls.pace.orders import ORDER_FORMS, OrdersForm, StandingOrders

# Nothing here calls this. Importing it registers its move and its dialog.
MOVES = (counters,)


class Orders(StandingOrders):
    @classmethod
    def usual(cls, character: Character) -> Self:
        """Nothing in a fight waits on an order, so none is urged on anyone."""
        return cls.starting(character)


class RequestOrdersForm(OrdersForm):
    orders = Orders


ORDER_FORMS.add("other", RequestOrdersForm)


@dialog(commands.Adjust)
class AdjustForm(StateForm):
    out_of_action = forms.BooleanField(label=FALLEN["out_of_action"], required=False)
    dead = forms.BooleanField(label=FALLEN["dead"], required=False)


@plays(commands.Adjust)
def adjust(play: Play, command: commands.Adjust) -> None:
    set_by_hand(play, command.reason, state_in(play, command))


def character_offers(table: Table, character: Character) -> list[Offer]:
    offers = roll_offers(character)
    if kept := Profile(character).counters:
        offers.append(Offer(commands.ChangeCounter, params={"counter": kept[0].counter.id}))
    if table.reader.is_gm:
        offers.append(Offer(commands.Adjust))
    return offers


def fitness(character: Character) -> Fitness:
    if character.state.get("dead"):
        return Fitness.DEAD
    return Fitness.DOWN if character.state.get("out_of_action") else Fitness.ABLE


SYSTEM = PlaySystem(
    character_offers=character_offers,
    fitness=fitness,
    outcomes={"failure": Outcome(FAILURE, "bad", "lost"), "success": Outcome(_("Success"), "good", "won")},
    fights=FIGHTS,
)
