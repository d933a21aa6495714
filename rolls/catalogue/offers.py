"""Buttons, and which ones each kind of prompt has."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import NamedTuple

from characters.models import Character
from games.lazy_text import LazyText
from games.models import Entry, Prompt
from rolls.catalogue.base import Command, Move
from rolls.catalogue.registry import Registry


@dataclass(frozen=True)
class Offer:
    """A button. It opens the move's dialog if there is one, unless it is `one_tap`."""

    command: type[Command]
    label: LazyText = ""
    params: Mapping[str, object] = field(default_factory=dict)
    _: KW_ONLY
    primary: bool = False
    one_tap: bool = False
    # A turn cannot end without it, unless the GM says so.
    is_duty: bool = False
    # Among a prompt's buttons, it is folded away.
    is_seldom: bool = False

    def __post_init__(self) -> None:
        if not hasattr(self.command, "spec"):
            raise TypeError(f"An offer takes a command's class, and {self.command!r} is none.")

    @property
    def move(self) -> Move:
        return self.command.spec

    @property
    def text(self) -> LazyText:
        return self.label or self.move.title


def with_params(offers: Iterable[Offer], **params: object) -> list[Offer]:
    return [replace(offer, params={**params, **offer.params}) for offer in offers]


class OpenPrompt(NamedTuple):
    """A prompt with its character, as a player or a GM finds it."""

    prompt: Prompt
    character: Character
    is_gm: bool

    @property
    def cause(self) -> Entry:
        """For the kinds of prompt that only an entry opens."""
        assert self.prompt.opened_by
        return self.prompt.opened_by


BUTTONS = Registry[Callable[[OpenPrompt], list[Offer]]]("buttons")
# A few words after a prompt's label, for whoever can answer it.
SUMMARIES = Registry[Callable[[OpenPrompt], LazyText]]("summary")
buttons_for = BUTTONS.register
summary_of = SUMMARIES.register
