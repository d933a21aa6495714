"""What deciding for someone is made of. Each kind of prompt registers what answers it with no tap, and when."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeVar

from characters.models import Character
from games.ledger.shapes import Automatic
from games.models import Prompt
from rolls.catalogue.base import Command, prompt_kind_of
from rolls.catalogue.offers import OpenPrompt
from rolls.catalogue.registry import Registry
from rolls.engine.table import Table
from rolls.pace.orders import OrderBook, StandingOrders

OrdersT = TypeVar("OrdersT", bound=StandingOrders)


@dataclass(frozen=True)
class Case:
    """An open prompt, with all that deciding on it may read. The table is the GM's."""

    table: Table
    prompt: Prompt
    book: OrderBook

    @property
    def character(self) -> Character:
        return self.table.character(self.prompt.speaker_id)

    @property
    def asked(self) -> OpenPrompt:
        return OpenPrompt(self.prompt, self.character, is_gm=self.prompt.awaits_gm)

    @property
    def others(self) -> list[Prompt]:
        return [each for each in self.table.prompts if each is not self.prompt]

    @property
    def also_theirs(self) -> list[Prompt]:
        return [each for each in self.others if each.speaker_id == self.prompt.speaker_id]

    @property
    def may_still_reroll(self) -> bool:
        return any(prompt_kind_of(each).is_reroll for each in self.also_theirs)

    def orders(self, shape: type[OrdersT]) -> OrdersT:
        orders = self.book.of(self.character)
        assert isinstance(orders, shape)
        return orders


@dataclass(frozen=True)
class Step:
    why: Automatic
    # With none, the character's prepared turn is played.
    command: Command | None = None
    # The number of the roll that it acts on, if it does not answer the prompt itself.
    roll: int | None = None


class Wait(Enum):
    # For whoever the prompt is for.
    ASK = auto()
    # For another prompt's answer.
    HELD = auto()


Decision = Step | Wait


def forced(command: Command) -> Step:
    return Step(Automatic.FORCED, command)


def ordered(command: Command, *, roll: int | None = None) -> Step:
    return Step(Automatic.ORDERED, command, roll)


# A kind with no decider always asks, and one with no cautious answer waits however late it is.
DECIDERS = Registry[Callable[[Case], Decision]]("decider")
CAUTIOUS_ANSWERS = Registry[Callable[[Case], Command | None]]("cautious answer")
decides = DECIDERS.register
answers_cautiously = CAUTIOUS_ANSWERS.register

# By system: what comes before a turn's action. None once the character is free to act.
TURN_STARTS = Registry[Callable[[Case], Decision | None]]("start of a turn")
# By system: what is done with a turn whose time is up, if it does not simply pass.
LATE_TURNS = Registry[Callable[[Case], Command]]("late turn")
