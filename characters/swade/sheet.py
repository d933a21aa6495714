from collections.abc import Mapping
from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from pydantic import AfterValidator, BaseModel, Field, ValidationInfo, field_validator

from characters.bonuses import KEY, MAX_BONUS, MAX_BONUSES, Bonus
from characters.conditions import MAX_ROUNDS, Condition
from characters.features import Feature, KnownFeature, recognised
from characters.sheets import MAX_ROWS, BaseSheet, Prose, SheetItem
from characters.swade import known
from characters.swade.names import ARCANE_SKILLS, ATTRIBUTES, CORE_SKILLS, PLACES, TRAITS
from rules.notation import parse_damage, parse_die

DieText = Annotated[str, AfterValidator(lambda text: str(parse_die(text)))]
DamageText = Annotated[str, AfterValidator(lambda text: str(parse_damage(text)))]
MAX_WOUNDS, MAX_FATIGUE, MAX_BENNIES = 3, 2, 99
MAX_ADVANCES = 99
PLAYER_BENNIES, WILD_NPC_BENNIES = 3, 2
USUAL_DURATION = 5
LEAST_TRAITS = dict.fromkeys([*ATTRIBUTES, *CORE_SKILLS], "d4")


class CustomSkill(SheetItem):
    die: DieText


class Weapon(SheetItem):
    skill: Literal["fighting", "shooting", "athletics"] = "fighting"
    damage: DamageText
    range: str = Field("", max_length=30)
    rate_of_fire: int = Field(1, ge=1, le=6)
    ap: int = Field(0, ge=0, le=50)
    # What it holds. With None, nobody is counting.
    ammunition: int | None = Field(None, ge=1, le=999)

    @property
    def is_grenade(self) -> bool:
        """Any other thrown weapon adds its thrower's Strength."""
        return self.skill == "athletics" and not parse_damage(self.damage).strength


class Action(SheetItem):
    """A saved roll, such as a power. With damage it is an attack."""

    known: str = Field("", pattern=r"^[a-z_]{0,40}$")
    # A trait's key, or the id of a skill of the character's own.
    trait: str = Field(pattern=KEY)
    modifier: int = Field(0, ge=-MAX_BONUS, le=MAX_BONUS)
    dice: int = Field(1, ge=1, le=6)
    damage: DamageText | None = None
    ap: int = Field(0, ge=0, le=50)
    cost: int = Field(0, ge=0, le=99)
    resisted_by: Literal["", "agility", "smarts", "spirit", "strength", "vigor"] = ""
    # It leaves one of the known conditions, or else one of its own name, if it has bonuses.
    leaves: str = ""
    bonuses: list[Bonus] = Field([], max_length=MAX_BONUSES)
    rounds: int = Field(USUAL_DURATION, ge=1, le=MAX_ROUNDS)
    doubles: bool = False

    @field_validator("leaves")
    @classmethod
    def _is_known(cls, key: str) -> str:
        if key and key not in known.CONDITIONS:
            raise ValueError("unknown condition")
        return key


def _bolt(trait: str) -> Action:
    return Action(name=_("Bolt"), known="bolt", trait=trait, damage="2d6", cost=1)


def _protection(trait: str) -> Action:
    armor = [Bonus(to="toughness", value=2)]
    return Action(name=_("Protection"), known="protection", trait=trait, cost=1, bonuses=armor, doubles=True)


# Each makes its power for an arcane skill.
POWERS = {"bolt": _bolt, "protection": _protection}
POWER_NAMES = {
    "bolt": KnownFeature(gettext_lazy("Bolt"), [], ["rayo"]),
    "protection": KnownFeature(gettext_lazy("Protection"), []),
}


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
    actions: list[Action] = Field([], max_length=MAX_ROWS)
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

    @property
    def arcane_skill(self) -> str:
        return next((skill for skill in ARCANE_SKILLS if skill in self.traits), ARCANE_SKILLS[0])

    def recognised_features(self) -> list[Feature]:
        """Those that are only written as text, without the numbers that the sheet's dice and Size hold already."""
        held = {feature.known for feature in self.features}
        held |= {known.FEATURES[key].improves for key in held if key in known.FEATURES}
        features = []
        for key in recognised([self.edges, self.hindrances, self.powers], known.FEATURES):
            if key not in held:
                feature = known.FEATURES[key].made(key)
                feature.bonuses = [each for each in feature.bonuses if not self._holds(each)]
                features.append(feature)
        return features

    def _holds(self, bonus: Bonus) -> bool:
        if bonus.to == "size":
            return self.size >= bonus.value
        return bonus.to in self.traits and parse_die(self.traits[bonus.to]).flat >= bonus.value > 0

    def recognised_actions(self) -> list[Action]:
        if not any(skill in self.traits for skill in ARCANE_SKILLS):
            return []
        held = {action.known for action in self.actions}
        return [POWERS[key](self.arcane_skill) for key in recognised([self.powers], POWER_NAMES) if key not in held]

    def recognised(self) -> list[Feature | Action]:
        return [*self.recognised_features(), *self.recognised_actions()]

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
    # By weapon, since it was last loaded.
    fired: dict[str, int] = {}
    advances: int = Field(0, ge=0, le=MAX_ADVANCES)
