"""The three things that play is made of.

A *move* is what a button or a dialog does. It records entries, each of a *kind*, and those open *prompts*,
each of which offers the next moves.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from django.utils.translation import gettext_lazy

from characters.models import Character
from games.lazy_text import LazyText
from games.models import Entry, Prompt
from rolls.cards.parts import Card

if TYPE_CHECKING:
    from games.ledger.draft import Draft
    from rolls.dialogs.forms import CorrectionForm, MoveForm
    from rolls.engine.chains import Chain
    from rolls.engine.play import Play
    from rolls.engine.table import Table

F = TypeVar("F", bound=Callable[..., Any])
DISMISS = gettext_lazy("Dismiss")


class Fitness(IntEnum):
    """How much a character can do. Each system says what counts as down."""

    DEAD = 0
    DOWN = 1
    ABLE = 2


@dataclass(frozen=True)
class Move:
    name: str
    title: LazyText
    play: Callable[..., None]
    form: "Callable[..., MoveForm] | None" = None
    gm_only: bool = False
    # The kinds of prompt that it closes. Unless `unprompted`, it needs one.
    answers: tuple[str, ...] = ()
    unprompted: bool = False
    # It acts on an earlier entry: one of the mover's own characters', unless `on_anyones`.
    on_roll: bool = False
    on_anyones: bool = False
    # The least that its character must be.
    needs: Fitness = Fitness.DEAD

    def can_answer(self, prompt: Prompt) -> bool:
        return prompt.kind in self.answers or "*" in self.answers


@dataclass(frozen=True)
class Offer:
    """A button. It opens the move's dialog if there is one, unless it is `one_tap`."""

    move: str
    label: LazyText = ""
    params: Mapping[str, Any] = field(default_factory=dict)
    primary: bool = False
    one_tap: bool = False

    @property
    def text(self) -> LazyText:
        return self.label or MOVES[self.move].title

    @property
    def opens_dialog(self) -> bool:
        return MOVES[self.move].form is not None and not self.one_tap


class Roll(NamedTuple):
    """A roll's facts, whether it is being recorded now or was recorded blind and is applied later."""

    character: Character
    input: dict[str, Any]
    result: dict[str, Any]
    detail: dict[str, Any]


@dataclass(frozen=True)
class Kind:
    label: LazyText
    draw: Callable[[Entry], Card] = lambda entry: Card()
    # Puts the roll's effects and prompts into an entry. It runs again for a reroll or correction that stands.
    settle: "Callable[[Play, Draft, Roll], None] | None" = None
    # Records whatever further entries the roll leads to.
    follow: "Callable[[Play, Entry], None] | None" = None
    # Rerolls and the like, while nothing has been built on the roll.
    offers: "Callable[[Table, Chain], list[Offer]] | None" = None
    correction: "type[CorrectionForm] | None" = None
    voidable: bool = True
    # What those who read the post but cannot open the entry are told.
    stand_in: LazyText = ""
    # The fields of state that it starts afresh for everyone, so that nothing from before it is given back.
    renews: tuple[str, ...] = ()
    # What it gives is on top of what a character had, and makes up for no cost.
    is_gift: bool = False


class Asked(NamedTuple):
    prompt: Prompt
    character: Character
    is_gm: bool

    @property
    def cause(self) -> Entry:
        """For the kinds of prompt that only an entry opens."""
        assert self.prompt.opened_by
        return self.prompt.opened_by

    @property
    def reason(self) -> str:
        return self.prompt.reason


@dataclass(frozen=True)
class PromptKind:
    offers: Callable[[Asked], list[Offer]]
    detail: Callable[[Asked], LazyText] | None = None
    # It follows from a character's state or a fight's order, so it is neither dismissed nor reopened by hand.
    derived: bool = False
    # While it is open, its character's turn is not offered.
    before_turn: bool = False
    # It means nothing once the fight is over, and closes with it.
    of_the_fight: bool = False
    # The words on the GM's button to dismiss it. With none, its own moves are the only ways out.
    dismissal: LazyText = DISMISS
    # Nobody but the GM knows of it, so dismissing it is not announced.
    unannounced: bool = False


MOVES: dict[str, Move] = {}
KINDS: dict[str, Kind] = {}
PROMPTS: dict[str, PromptKind] = {}
# What happens when a group's last prompt closes, by the part of its name before the colon.
GROUPS: "dict[str, Callable[[Play, str], None]]" = {}


def move(name: str, title: LazyText, **options: Any) -> Callable[[F], F]:
    def register(play: F) -> F:
        MOVES[name] = Move(name, title, play, **options)
        return play

    return register


def prompt(kind: str, label: LazyText, **options: Any) -> Callable[[F], F]:
    def register(offers: F) -> F:
        Prompt.LABELS[kind] = label
        PROMPTS[kind] = PromptKind(offers, **options)
        return offers

    return register


def belongs(name: str, system: str) -> bool:
    """A system's moves and kinds carry its key, as in `swade.soak`. The rest are for every campaign."""
    return name.startswith(f"{system}.") or "." not in name
