"""The three things that play is made of, each declared as a class.

A *command* asks for a move. A move records entries, each with the *detail* of its kind. Entries open prompts, each
with its *terms*, and a prompt offers the next commands. A class that has a `spec` is registered under its name.
"""

from dataclasses import KW_ONLY, dataclass
from enum import Enum, IntEnum, auto
from typing import Annotated, ClassVar, Literal, Self
from uuid import UUID, uuid4

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from games.lazy_text import LazyText
from games.ledger.shapes import Detail
from games.limits import REASON_LENGTH
from games.models import Entry, Prompt
from rolls.catalogue.registry import Registry

DISMISS = _("Dismiss")
Reason = Annotated[str, Field(max_length=REASON_LENGTH)]
# Who sees a roll, as its roller chooses. Empty is open.
Secrecy = Literal["", "open", "private", "blind"]


def belongs(name: str, system: str) -> bool:
    """A system's moves and kinds carry its key, as in `swade.soak`. The rest are for every campaign."""
    return name.startswith(f"{system}.") or "." not in name


@dataclass(frozen=True)
class PromptKind:
    name: str
    # What it says, with `%(name)s` for its character.
    label: LazyText
    _: KW_ONLY
    # It follows from a character's state or a fight's order, so it is neither dismissed nor reopened by hand.
    derived: bool = False
    # While it is open, its character's turn is not offered.
    before_turn: bool = False
    # It is harm that has yet to land.
    strikes: bool = False
    # It may yet strike anyone, so no prepared turn is played while it is open.
    threatens: bool = False
    # Another roll of its character's would take that choice from them.
    is_reroll: bool = False
    # While it is open, the next round does not deal itself.
    before_round: bool = False
    # It means nothing once the fight is over, and closes with it.
    of_the_fight: bool = False
    # The words on the GM's button to dismiss it. With none, its own moves are the only ways out.
    dismissal: LazyText = DISMISS
    # Nobody but the GM knows of it, so dismissing it is not announced.
    unannounced: bool = False


class Terms(BaseModel):
    """What a prompt fixes for its answer. Just the fields that were given a value are stored."""

    spec: ClassVar[PromptKind]

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: object) -> None:
        if "spec" in vars(cls):
            PROMPTS.add(cls.key(), cls)
            Prompt.LABELS[cls.key()] = cls.spec.label

    @classmethod
    def key(cls) -> str:
        return cls.spec.name

    @classmethod
    def of(cls, prompt: Prompt) -> Self:
        return cls.model_validate(prompt.data)

    def stored(self) -> dict[str, JsonValue]:
        return self.model_dump(mode="json", exclude_unset=True, by_alias=True)

    @property
    def is_endless(self) -> bool:
        """Whether answering it can open another like it, with no limit."""
        return False


@dataclass(frozen=True)
class Group:
    """Prompts that wait together. When the last of them closes, the group's resolver runs."""

    name: str
    # Those who are in it may come out hurt, so their prepared turns wait for it.
    is_a_clash: bool = False

    def __post_init__(self) -> None:
        GROUPS.add(self.name, self)

    @property
    def prefix(self) -> str:
        return f"{self.name}:"

    def new(self) -> str:
        return self.prefix + uuid4().hex[:16]


class Layout(Enum):
    """How a scene draws an entry that has no story of its own. One that follows from a roll is always a line."""

    CARD = auto()
    LINE = auto()
    # A line that the aftermath of the same character goes beneath.
    BLOW = auto()
    AFTERMATH = auto()
    DIVIDER = auto()


@dataclass(frozen=True)
class Kind:
    name: str
    label: LazyText
    _: KW_ONLY
    layout: Layout = Layout.CARD
    voidable: bool = True
    # Rolled blind, it waits for the GM to apply it.
    waits_if_blind: bool = False
    # What those who read the post but cannot open the entry are told.
    stand_in: LazyText = ""
    # The fields of state that it starts afresh for everyone, so that nothing from before it is given back.
    renews: tuple[str, ...] = ()
    # What it gives is on top of what a character had, and makes up for no cost.
    is_gift: bool = False


class KindDetail(Detail):
    spec: ClassVar[Kind]

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: object) -> None:
        if "spec" in vars(cls):
            KINDS.add(cls.key(), cls)

    @classmethod
    def key(cls) -> str:
        return cls.spec.name

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls.model_validate(entry.data["detail"])

    @classmethod
    def is_kind_of(cls, entry: Entry) -> bool:
        """Whether the entry is of this kind, or of one that extends it."""
        return issubclass(KINDS[entry.kind], cls)


class Fitness(IntEnum):
    """How much a character can do. Each system says what counts as down."""

    DEAD = 0
    DOWN = 1
    ABLE = 2


@dataclass(frozen=True)
class Move:
    name: str
    title: LazyText
    _: KW_ONLY
    gm_only: bool = False
    # The prompts that it closes. Unless `unprompted`, it needs one.
    answers: tuple[type[Terms], ...] = ()
    unprompted: bool = False
    # It acts on an earlier entry: one of the mover's own characters', unless `on_anyones`.
    on_roll: bool = False
    on_anyones: bool = False
    # The least that its character must be.
    needs: Fitness = Fitness.DEAD
    # What has been written in the composer may be published with it.
    with_story: bool = False
    # It can be left ready for its character's turn.
    preparable: bool = False

    def can_answer(self, prompt: Prompt) -> bool:
        return issubclass(PROMPTS[prompt.kind], self.answers)


class Command(BaseModel):
    """What someone chose for a move. It is plain data, so it can be kept and played later."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    spec: ClassVar[Move]
    # The fields that its dialog fills in from the sheet, and that are read from the sheet if they are None.
    from_the_sheet: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: object) -> None:
        if "spec" in vars(cls):
            MOVES.add(cls.key(), cls)

    @classmethod
    def key(cls) -> str:
        return cls.spec.name


class AimedCommand(Command):
    """An attack. Prepared, it may have to be aimed at someone else."""

    def aims(self) -> list[UUID]:
        raise NotImplementedError

    def aimed_instead(self, fallen: UUID, target: UUID) -> Self:
        raise NotImplementedError


MOVES = Registry[type[Command]]("command")
GROUPS = Registry[Group]("group")
KINDS = Registry[type[KindDetail]]("detail")
PROMPTS = Registry[type[Terms]]("terms")


def kind_of(entry: Entry) -> Kind:
    return KINDS[entry.kind].spec


def prompt_kind_of(prompt: Prompt) -> PromptKind:
    return PROMPTS[prompt.kind].spec


def is_in_a_clash(prompt: Prompt) -> bool:
    return bool(prompt.group) and GROUPS[prompt.group.partition(":")[0]].is_a_clash
