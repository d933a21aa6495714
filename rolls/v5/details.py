"""The kinds of entry of Vampire."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pydantic import BaseModel, Field

from characters.v5.pools import Pool
from rolls.catalogue.base import Kind, KindDetail, Layout
from rolls.v5.prompts import Challenged, NamesPool, PoolRequest, Provoked
from rules.v5.shapes import SideKey

ANSWER = pgettext_lazy("noun", "Answer")

# Pools


class Rolled(KindDetail):
    """Any roll of a pool."""

    pool: Pool = Pool()
    # Some of its dice have been rolled again.
    willpower: bool = False
    # Its roller does not want to be asked about Willpower.
    stands: bool = False


class PoolRoll(Rolled):
    spec = Kind("v5.pool", _("Dice pool"), waits_if_blind=True)

    manoeuvre: bool = False


class Request(KindDetail):
    spec = Kind("v5.request", _("Roll request"))

    terms: PoolRequest
    asked: list[str]


class Advantage(KindDetail):
    spec = Kind("v5.advantage", _("The manoeuvre pays off"))


class Bargain(KindDetail):
    spec = Kind("v5.bargain", _("Win at a cost"))


# Opposed rolls


class Declaration(BaseModel):
    """How one side fights."""

    stance: str
    move: str
    # Its damage.
    weapon: int
    aim: int


class Side(KindDetail):
    """Either half of an opposed roll."""

    opponent: str = ""
    # Only in combat.
    side: Declaration | None = None
    damage_type: str = ""


class Added(BaseModel):
    source: str
    value: int


class Challenge(Rolled, Side):
    spec = Kind("v5.challenge", _("Opposed roll"), waits_if_blind=True)

    terms: Challenged
    # Hunger shows at the table, so the rouse check for a Blood Surge waits until the rolls have met.
    surged: bool
    # The whole pool that this is a part of, and its modifiers.
    split_from: int = 0
    before_split: list[Added] = []


class Answer(Rolled, Side):
    spec = Kind("v5.answer", ANSWER)


class Unrolled(Side):
    spec = Kind("v5.unrolled", ANSWER)

    mode: str
    # Its successes.
    fixed: int


class Meeting(KindDetail):
    """Where the two halves are compared."""

    purpose: str
    fight: int | None
    # The characters: who challenged, and who answered.
    a: str
    b: str
    # How a side came by its successes, if not by rolling.
    unrolled: dict[SideKey, str]

    def fighter(self, key: SideKey) -> str:
        return self.a if key == "a" else self.b


class Clash(Meeting):
    spec = Kind("v5.clash", _("Exchange"))


class Contest(Meeting):
    spec = Kind("v5.contest", _("Contest"))


class Damage(KindDetail):
    spec = Kind("v5.damage", _("The blow lands"), stand_in=_("The blow lands."), layout=Layout.BLOW)

    track: str
    halved: bool


# Checks


class Rouse(KindDetail):
    spec = Kind("v5.rouse", _("Rouse check"), layout=Layout.LINE)


class Remorse(KindDetail):
    spec = Kind("v5.remorse", _("Remorse check"))


class Frenzy(KindDetail):
    spec = Kind("v5.frenzy", _("Frenzy check"), waits_if_blind=True)

    provoked: bool


class Provocation(KindDetail):
    spec = Kind("v5.provocation", _("Call for a frenzy check"))

    terms: Provoked
    asked: list[str]


# Extended tests


class Stage(NamesPool):
    goal: int = Field(ge=1, le=1000)
    difficulty: int | None = Field(default=None, ge=1, le=30)


class Task(KindDetail):
    spec = Kind("v5.task", _("Extended test"))

    type: str
    count: str
    stages: list[Stage]
    team: list[str]
    blockers: list[str]
    blocking: NamesPool

    def difficulty(self, stage: int) -> int | None:
        """Where successes add up, no roll passes or fails by itself."""
        return self.stages[stage].difficulty if self.count == "individual" else None


class Effort(Rolled):
    spec = Kind("v5.effort", _("Roll in an extended test"))

    task: int


class Progress(KindDetail):
    spec = Kind("v5.progress", _("Progress"))

    stage: int
    stages: int
    team: list[str]


class Abandoned(KindDetail):
    spec = Kind("v5.abandoned", _("The test is called off"), voidable=False)


# Fights


class Turn(KindDetail):
    spec = Kind("v5.turn", _("A new turn"), voidable=False, layout=Layout.DIVIDER)

    round: int
    order: list[str]


class Shortened(KindDetail):
    spec = Kind("v5.shortened", _("This conflict lasts three turns at most"), voidable=False, layout=Layout.LINE)


class Settled(KindDetail):
    spec = Kind("v5.settled", _("The conflict is settled"), voidable=False)

    # The exchanges that each side won.
    pcs: int
    npcs: int


class Concession(KindDetail):
    spec = Kind("v5.concession", _("Concession offered"))


class Conceded(KindDetail):
    spec = Kind("v5.conceded", _("Concession accepted"), voidable=False)


class HouseRules(KindDetail):
    spec = Kind("v5.house_rules", _("House rules"), layout=Layout.LINE)
