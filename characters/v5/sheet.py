from collections.abc import Mapping
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, JsonValue, ValidationInfo, field_validator

from characters.bonuses import MAX_BONUSES, Bonus
from characters.conditions import Condition
from characters.features import Feature, recognised
from characters.sheets import MAX_ROWS, BaseSheet, Prose, SheetItem
from characters.v5.disciplines import discipline_key
from characters.v5.known_powers import POWERS, powers_in
from characters.v5.merits import MERITS
from characters.v5.names import ATTRIBUTES, CATEGORIES, OWN_DISCIPLINE, SKILLS, TRAITS
from games.limits import REASON_LENGTH
from rules.v5.blood import Meal

MAX_DOTS, MAX_BOXES = 10, 30
MAX_LEVEL, MAX_ROUSES = 5, 3
MAX_XP = 9999
LEAST_TRAITS = dict.fromkeys(ATTRIBUTES, 1)
Dots = Annotated[int, Field(ge=0, le=MAX_DOTS)]
Boxes = Annotated[int, Field(ge=1, le=MAX_BOXES)]
Way = Literal["unarmed", "melee_weapon", "firearm", "light_thrown", "heavy_thrown"]
DamageType = Literal["superficial", "lethal", "bullet", "fire", "sunlight", "aggravated"]


class Specialty(SheetItem):
    skill: str

    @field_validator("skill")
    @classmethod
    def _is_a_skill(cls, skill: str) -> str:
        if skill not in SKILLS:
            raise ValueError("unknown skill")
        return skill


class Discipline(SheetItem):
    dots: Dots = 1


class Weapon(SheetItem):
    way: Way = "melee_weapon"
    damage: int = Field(0, ge=0, le=10)
    type: DamageType = "lethal"
    large: bool = False


class Power(SheetItem):
    """An action: a saved roll, with what it costs, what resists it and what it leaves."""

    # The key of the known power that it was made from, if it was.
    known: str = Field("", pattern=r"^[a-z_]{0,40}$")
    note: str = Field("", max_length=REASON_LENGTH)
    # Its id on the sheet.
    discipline: str = Field("", pattern=r"^[0-9a-f-]{0,36}$")
    level: int = Field(1, ge=1, le=MAX_LEVEL)
    rouses: int = Field(0, ge=0, le=MAX_ROUSES)
    # The traits of its pool, and of the one that resists it. With none it is not rolled, or not resisted.
    first: str = ""
    second: str = ""
    their_first: str = ""
    their_second: str = ""
    difficulty: int | None = Field(None, ge=1, le=30)
    # Who gets a condition of the same name when it works.
    leaves: Literal["", "user", "target"] = ""
    until: Literal["scene", "fight", "turn_end", "gm"] = "scene"
    bonuses: list[Bonus] = Field([], max_length=MAX_BONUSES)
    per_dot: bool = False

    @field_validator("first", "second", "their_first", "their_second")
    @classmethod
    def _is_a_trait(cls, key: str, info: ValidationInfo) -> str:
        if key and key not in TRAITS and (info.field_name, key) != ("second", OWN_DISCIPLINE):
            raise ValueError("unknown trait")
        return key

    @property
    def traits(self) -> tuple[str, ...]:
        second = self.discipline if self.second == OWN_DISCIPLINE else self.second
        return tuple(filter(None, (self.first, second)))

    @property
    def resisted_with(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.their_first, self.their_second)))

    @property
    def has_target(self) -> bool:
        return bool(self.resisted_with) or self.leaves == "target"


class Sheet(BaseSheet):
    WORDS = {"clan", "powers", "merits", "predator_type", "convictions", "touchstones"}

    vampire: bool = True
    clan: str = Field("", max_length=80)
    blood_potency: Dots = 1
    starting_humanity: Dots = 7
    traits: dict[str, Dots] = LEAST_TRAITS
    # A quick NPC has whole pools, by category or skill, in place of traits.
    pools: dict[str, Annotated[int, Field(ge=1, le=30)]] = {}
    # A stated number of boxes wins over the formula.
    health: Boxes | None = None
    willpower: Boxes | None = None
    specialties: list[Specialty] = Field([], max_length=MAX_ROWS)
    disciplines: list[Discipline] = Field([], max_length=MAX_ROWS)
    weapons: list[Weapon] = Field([], max_length=MAX_ROWS)
    features: list[Feature] = Field([], max_length=MAX_ROWS)
    actions: list[Power] = Field([], max_length=MAX_ROWS)
    armor: Literal["none", "reinforced", "ballistic", "vest", "tactical"] = "none"
    rapid_reflexes: bool = False
    powers: Prose = ""
    merits: Prose = ""
    predator_type: str = Field("", max_length=80)
    convictions: Prose = ""
    touchstones: Prose = ""

    @field_validator("traits", "pools")
    @classmethod
    def _only_keywords(cls, values: dict[str, object], info: ValidationInfo) -> dict[str, object]:
        if unknown := values.keys() - (TRAITS if info.field_name == "traits" else CATEGORIES | SKILLS).keys():
            raise ValueError(f"unknown: {', '.join(sorted(unknown))}")
        return values

    def boxes(self, track: str) -> int:
        dots = self.traits.get
        if track == "health":
            return self.health or dots("stamina", 1) + 3
        return self.willpower or max(1, dots("composure", 1) + dots("resolve", 1))

    def discipline_known_as(self, key: str) -> Discipline | None:
        return next((each for each in self.disciplines if discipline_key(each.name) == key), None)

    def known_power(self, key: str) -> Power:
        discipline = self.discipline_known_as(POWERS[key].discipline)
        return Power.model_validate(POWERS[key].as_row(key) | {"discipline": discipline.id if discipline else ""})

    def recognised_features(self) -> list[Feature]:
        """Those that are written as text, and are not features yet."""
        had = {each.known for each in self.features}
        had |= {MERITS[key].improves for key in had if key in MERITS}
        return [MERITS[key].made(key) for key in recognised([self.merits], MERITS) if key not in had]

    def recognised_powers(self) -> list[Power]:
        """Those that are written as text and are not actions yet, if their discipline is on the sheet."""
        had = {each.known for each in self.actions}
        powers = [self.known_power(key) for key in powers_in(self.powers) if key not in had]
        return [each for each in powers if each.discipline]

    def recognised(self) -> list[Feature | Power]:
        return [*self.recognised_features(), *self.recognised_powers()]

    def starting_state(self) -> dict[str, JsonValue]:
        return {"humanity": self.starting_humanity, "hunger": int(self.vampire)}

    def misfit(self, state: Mapping[str, Any]) -> str:
        for track in ("health", "willpower"):
            if state.get(f"{track}_superficial", 0) + state.get(f"{track}_aggravated", 0) > self.boxes(track):
                return _("That would leave a track with more marks than boxes. The GM must heal it first.")
        return ""


class State(BaseModel):
    conditions: list[Condition] = []
    health_superficial: int = Field(0, ge=0)
    health_aggravated: int = Field(0, ge=0)
    willpower_superficial: int = Field(0, ge=0)
    willpower_aggravated: int = Field(0, ge=0)
    hunger: int = Field(0, ge=0, le=5)
    humanity: Dots = 7
    stains: Dots = 0
    bonus: int = Field(0, ge=0)
    # What is left to spend.
    xp: int = Field(0, ge=0, le=MAX_XP)
    xp_spent: int = Field(0, ge=0)
    # An aggravated box has been mended since waking.
    mended: bool = False
    frenzy_due: int = Field(0, ge=0)
    frenzied: bool = False
    unconscious: bool = False
    torpor: bool = False
    staked: bool = False
    grappled_by: str | None = None
    surprised_by: str | None = None
    dying: bool = False
    dead: bool = False


class HouseRules(BaseModel):
    """The narrator's state, so that a change to them is a ledger entry like any other."""

    bestial_only_on_zero: bool = False
    frenzy_pairs: bool = False
    shared_exposure: bool = False


class Permissions(BaseModel):
    """The rest of the narrator's state: what players may do without asking."""

    free_meals: list[Meal] = []
