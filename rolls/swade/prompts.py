"""What can await someone in Savage Worlds."""

from typing import Literal

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from rolls.catalogue.base import Group, PromptKind, Terms
from rolls.catalogue.prompts import Request


class TraitRequest(Request):
    trait: str
    modifier: int
    target: int


class Sway(Terms):
    spec = PromptKind("swade.sway", _("%(name)s offers a benny to sway the story"), dismissal="")


class Stand(Terms):
    """Something waits until a roller has spent a benny on their roll, or let it stand."""

    spec = PromptKind(
        "swade.stand",
        _("%(name)s may reroll with a benny"),
        is_reroll=True,
        dismissal="",
        before_turn=True,
        before_round=True,
    )


class Resist(Terms):
    spec = PromptKind("swade.resist", _("%(name)s must answer an opposed roll"), before_turn=True, before_round=True)

    trait: str
    # The total of whoever acts.
    against: int


# Dramatic tasks

TASK = Group("dramatic")


class TaskSoFar(Terms):
    # The number of the entry that set the task.
    task: int
    round: int
    tokens: int


class Effort(TaskSoFar):
    spec = PromptKind("swade.effort", _("%(name)s is to roll in a dramatic task"))

    goal: int
    rounds: int
    trait: str
    card: str


class Count(TaskSoFar):
    spec = PromptKind("swade.count", _("Everyone has rolled in a dramatic task"), dismissal="")

    group: str


# Blows and what follows


class Blow(Terms):
    spec = PromptKind("swade.blow", _("%(name)s has been hit"), before_turn=True, strikes=True, before_round=True)

    # Which of its roll's hits it is.
    hit: int
    damage: int
    toughness: int
    # Where the damage is in the result of the entry that opened it, if it is there.
    path: str | None


class Disarm(Terms):
    spec = PromptKind("swade.disarm", _("%(name)s hit a hand, which may disarm"), unannounced=True)


class SecondDamage(Terms):
    spec = PromptKind(
        "swade.second_damage", _("%(name)s has hit, and may reroll the damage unseen"), dismissal="", before_round=True
    )

    hit: int


class Vigor(Terms):
    spec = PromptKind(
        "swade.vigor", _("%(name)s is incapacitated, and must roll Vigor"), derived=True, before_round=True
    )


class Bleeding(Terms):
    spec = PromptKind("swade.bleeding", _("%(name)s is bleeding out"), derived=True)


# Grenades

GRENADE = Group("grenade")


class Charge(BaseModel):
    damage: str
    ap: int
    bonus: int
    # The named parts of that bonus, besides a joker's.
    damage_bonuses: dict[str, int] = {}
    fuse: Literal["normal", "timed", "in_hand", "returned"]
    thrower: str


class Throw(Terms):
    spec = PromptKind("swade.throw", _("%(name)s has a live grenade in hand"), threatens=True, before_round=True)

    grenade: Charge
    # The throw as it was planned before the countdown: an attack's input, and the parts of its modifier.
    input: dict[str, JsonValue]
    modifiers: dict[str, int]


class Landing(Terms, Charge):
    model_config = ConfigDict(populate_by_name=True)

    hit: bool
    raised: bool = Field(alias="raise")


class Area(Landing):
    spec = PromptKind("swade.area", _("%(name)s's grenade has landed"), threatens=True, before_round=True)


class Zone(Landing):
    victims: list[str]
    # With its armor, for those whose sheet gives none.
    toughness: tuple[int, int] | None
    group: str


class Duck(Zone):
    spec = PromptKind("swade.duck", _("A grenade lands beside %(name)s"), threatens=True, before_round=True)


class Detonate(Zone):
    spec = PromptKind(
        "swade.detonate", _("The grenade is about to go off"), threatens=True, dismissal="", before_round=True
    )
