"""The kinds of entry of Vampire."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from pydantic import BaseModel, Field

from characters.bonuses import Bonus
from characters.conditions import Until
from characters.v5.pools import Pool
from rolls.catalogue.base import Kind, KindDetail, Layout
from rolls.v5.prompts import Challenged, NamesPool, PoolRequest, Provoked
from rules.v5.shapes import SideKey

ANSWER = pgettext_lazy("noun", "Answer")

# Pools


class Casting(BaseModel):
    """A power as it was when it was used. Its name is among the entry's labels."""

    power: str
    rouses: int
    two_dice: bool
    # Who gets its condition if it works. Empty if it leaves none.
    bearer: str
    bonuses: list[Bonus]
    until: Until


class Rolled(KindDetail):
    """Any roll of a pool."""

    pool: Pool = Pool()
    # Some of its dice have been rolled again.
    willpower: bool = False
    # Its roller does not want to be asked about Willpower.
    stands: bool = False
    casting: Casting | None = None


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
    # What the audience of a social conflict adds to its damage.
    onlookers: int = 0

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


# The night


class Activation(KindDetail):
    """A power that needs no pool. Its steps are its rouse checks."""

    spec = Kind("v5.activation", _("Power"))

    casting: Casting


class Waking(KindDetail):
    spec = Kind("v5.waking", _("Waking"), layout=Layout.LINE)


class Mending(KindDetail):
    spec = Kind("v5.mending", _("Mending"), stand_in=_("The blood closes some wounds."), layout=Layout.LINE)


class FeedingAsked(KindDetail):
    spec = Kind("v5.feeding_asked", _("Asks to feed"), layout=Layout.LINE)

    meal: str


class Fed(KindDetail):
    spec = Kind("v5.fed", _("Feeding"), layout=Layout.LINE)

    meal: str


class FeedingAllowed(KindDetail):
    spec = Kind("v5.feeding_allowed", _("Feeding without asking"), layout=Layout.LINE)


class Compelled(KindDetail):
    spec = Kind("v5.compelled", _("Compulsion"), layout=Layout.LINE)

    compulsion: str


# Sessions and experience


class SessionStarted(KindDetail):
    spec = Kind("v5.session", _("A new session begins"), voidable=False, layout=Layout.DIVIDER)


class Rested(KindDetail):
    spec = Kind("v5.rested", _("Willpower recovered"), layout=Layout.LINE)


class SessionEnded(KindDetail):
    spec = Kind("v5.session_ended", _("The session ends"), voidable=False, layout=Layout.DIVIDER)


class Earned(KindDetail):
    spec = Kind("v5.xp_earned", _("Experience earned"), layout=Layout.LINE)


class Bought(KindDetail):
    # A voiding puts back only state, and this changes the sheet.
    spec = Kind("v5.xp_spent", _("Experience spent"), voidable=False, layout=Layout.LINE)

    purchase: str
    # A trait's key, or the id of a row of the sheet.
    what: str
    # 0 for what has no levels.
    level: int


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
