from collections.abc import Mapping
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, JsonValue, ValidationInfo, field_validator

from characters.conditions import Condition
from characters.features import Feature
from characters.sheets import MAX_ROWS, BaseSheet, Prose, SheetItem
from characters.v5.names import ATTRIBUTES, CATEGORIES, SKILLS, TRAITS

MAX_DOTS, MAX_BOXES = 10, 30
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


class Sheet(BaseSheet):
    WORDS = {"clan", "powers", "merits"}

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
    armor: Literal["none", "reinforced", "ballistic", "vest", "tactical"] = "none"
    rapid_reflexes: bool = False
    powers: Prose = ""
    merits: Prose = ""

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
