"""The prompts of Vampire."""

from typing import TypedDict

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from pydantic import BaseModel

from characters.v5.pools import Pool
from rolls.catalogue.base import Group, PromptKind, Terms
from rolls.catalogue.prompts import Request, Requested

# The prompts of one opposed roll, and of one round of an extended test.
CONTEST = Group("contest", is_a_clash=True)
TASK = Group("task")


class PoolFields(TypedDict):
    traits: list[str]
    flat: int


def fields_of(pool: Pool | None) -> PoolFields:
    pool = pool or Pool()
    return {"traits": list(pool.traits), "flat": pool.flat}


class NamesPool(BaseModel):
    """A pool that someone else is to roll. If it is empty, they choose."""

    traits: list[str] = []
    flat: int = 0

    @property
    def pool(self) -> Pool | None:
        return Pool(tuple(self.traits), self.flat) if self.traits or self.flat else None

    def written(self) -> str:
        if not self.pool:
            return ""
        return self.pool.written() if self.traits else ngettext("%d die", "%d dice", self.flat) % self.flat


# What the GM calls for


class CalledPool(Requested, NamesPool):
    difficulty: int | None
    modifier: int


class PoolRequest(Request, CalledPool):
    pass


class Provoked(Requested):
    spec = PromptKind("v5.provoked", _("%(name)s must resist frenzy"))

    difficulty: int


class TaskSoFar(Terms):
    # The number of the entry that set the test.
    task: int
    stage: int
    progress: int
    goal: int


class Effort(CalledPool, TaskSoFar):
    spec = PromptKind("v5.effort", _("%(name)s is to roll in an extended test"))

    blocks: bool = False

    @property
    def is_endless(self) -> bool:
        return not self.blocks


class Stalled(TaskSoFar):
    spec = PromptKind("v5.stalled", _("Nobody of the team has rolled in an extended test"), dismissal="")


# Opposed rolls


class Challenged(Terms, NamesPool):
    """What the other side of a sealed roll is held to."""

    # `combat`, or a key of `words.PURPOSES`.
    purpose: str
    ranged: bool = False
    gun_in_melee: bool = False
    # The attacker has no cover. It is sealed with their roll.
    exposed: bool = False
    # What the audience of a social conflict adds to its damage.
    onlookers: int = 0


class Resist(Challenged):
    spec = PromptKind("v5.resist", _("%(name)s must answer an opposed roll"))

    by: str


class Defend(Challenged):
    spec = PromptKind("v5.defend", _("%(name)s is under attack"))

    by: str
    surprised: bool = False
    off_guard: bool = False


ANSWERED = (Defend, Resist)


class Stand(Terms):
    spec = PromptKind("v5.stand", _("%(name)s may spend Willpower"), unannounced=True)

    # The id of the other side's entry.
    against: int | None


class Blow(Terms):
    spec = PromptKind("v5.blow", _("%(name)s has been hit"), before_turn=True, strikes=True, before_round=True)

    damage: int
    type: str
    # Where the damage is in the exchange's result.
    path: str
    track: str = "health"
    # How much of the damage is besides that.
    added: int = 0


# The rest


class Frenzy(Terms):
    spec = PromptKind("v5.frenzy", _("%(name)s must resist frenzy"), derived=True)


class Compulsion(Terms):
    spec = PromptKind("v5.compulsion", _("The Beast compels %(name)s"), dismissal=_("No compulsion"))


class Feeding(Terms):
    spec = PromptKind("v5.feeding", _("%(name)s wants to feed"), dismissal=_("Turn it down"))

    meal: str


class Manoeuvre(Terms):
    spec = PromptKind("v5.manoeuvre", _("%(name)s has tried a manoeuvre"), before_round=True)


class Concession(Terms):
    spec = PromptKind(
        "v5.concession",
        _("%(name)s offers a concession"),
        dismissal=_("Turn it down"),
        of_the_fight=True,
        before_round=True,
    )
