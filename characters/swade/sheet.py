from collections.abc import Mapping
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, Field, ValidationInfo, field_validator

from characters.conditions import Condition
from characters.features import Feature
from characters.sheets import MAX_ROWS, BaseSheet, Prose, SheetItem
from characters.swade.names import ATTRIBUTES, CORE_SKILLS, PLACES, TRAITS
from rules.notation import parse_damage, parse_die

DieText = Annotated[str, AfterValidator(lambda text: str(parse_die(text)))]
DamageText = Annotated[str, AfterValidator(lambda text: str(parse_damage(text)))]
MAX_WOUNDS, MAX_FATIGUE, MAX_BENNIES = 3, 2, 99
PLAYER_BENNIES, WILD_NPC_BENNIES = 3, 2
LEAST_TRAITS = dict.fromkeys([*ATTRIBUTES, *CORE_SKILLS], "d4")


class CustomSkill(SheetItem):
    die: DieText


class Weapon(SheetItem):
    skill: Literal["fighting", "shooting", "athletics"] = "fighting"
    damage: DamageText
    range: str = Field("", max_length=30)
    rate_of_fire: int = Field(1, ge=1, le=6)
    ap: int = Field(0, ge=0, le=50)


class Sheet(BaseSheet):
    WORDS = {"edges", "hindrances", "powers", "range"}

    wild_card: bool = True
    traits: dict[str, DieText] = LEAST_TRAITS
    custom_skills: list[CustomSkill] = Field([], max_length=MAX_ROWS)
    pace: int = Field(6, ge=0, le=99)
    size: int = Field(0, ge=-4, le=30)
    parry_bonus: int = Field(0, ge=-10, le=10)
    # A stated number wins over the formula. Toughness includes the torso's armor.
    parry: int | None = Field(None, ge=1, le=50)
    toughness: int | None = Field(None, ge=1, le=99)
    armor: dict[str, Annotated[int, Field(ge=0, le=50)]] = {}
    weapons: list[Weapon] = Field([], max_length=MAX_ROWS)
    features: list[Feature] = Field([], max_length=MAX_ROWS)
    power_points: int = Field(0, ge=0, le=999)
    action_cards: int = Field(1, ge=1, le=3)
    edges: Prose = ""
    hindrances: Prose = ""
    powers: Prose = ""

    @field_validator("traits", "armor")
    @classmethod
    def _only_keywords(cls, values: dict[str, object], info: ValidationInfo) -> dict[str, object]:
        if unknown := values.keys() - (TRAITS if info.field_name == "traits" else PLACES).keys():
            raise ValueError(f"unknown: {', '.join(sorted(unknown))}")
        return values

    def misfit(self, state: Mapping[str, Any]) -> str:
        if self.toughness is not None and self.toughness <= self.armor.get("torso", 0):
            return _("Toughness includes the armor, so it must be higher than it.")
        return ""


class Injury(BaseModel):
    injury: str
    until: Literal["permanent", "until_healed", "one_day"]


class State(BaseModel):
    conditions: list[Condition] = []
    wounds: int = Field(0, ge=0, le=MAX_WOUNDS)
    fatigue: int = Field(0, ge=0, le=MAX_FATIGUE)
    shaken: bool = False
    incapacitated: bool = False
    owes_vigor: bool = False
    bleeding: bool = False
    dying: bool = False
    dead: bool = False
    injuries: list[Injury] = []
    bennies: int = Field(0, ge=0)
    power_spent: int = Field(0, ge=0)
