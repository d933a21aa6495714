"""The kinds of entry of Savage Worlds."""

from typing import Literal

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from characters.conditions import Condition
from rolls.catalogue.base import Kind, KindDetail, Layout
from rolls.swade.prompts import Charge, TraitRequest

# What an attacker has said ahead about a benny: no reroll, or one if every shot misses. Empty is to be asked.
OnMiss = Literal["", "stand", "reroll"]

# Trait rolls


class Rolled(KindDetail):
    """Any roll of a trait's die."""

    # What was irregular about it, as keys of `words.CONDITIONS`.
    conditions: list[str] = []


class Trait(Rolled):
    spec = Kind("swade.trait", _("Trait roll"), waits_if_blind=True)


class Unshake(Rolled):
    spec = Kind("swade.unshake", _("Recovering from shaken"), waits_if_blind=True, layout=Layout.AFTERMATH)


class Soak(Rolled):
    spec = Kind("swade.soak", _("Soak"), waits_if_blind=True)


class Incapacitation(Rolled):
    spec = Kind("swade.incapacitation", _("Incapacitation roll"), waits_if_blind=True, layout=Layout.AFTERMATH)


class Bleed(Rolled):
    spec = Kind("swade.bleed", _("Bleeding out"), waits_if_blind=True, layout=Layout.AFTERMATH)


class FirstAid(Rolled):
    spec = Kind("swade.stabilize", _("First aid"), waits_if_blind=True)

    patient: str


class Request(KindDetail):
    spec = Kind("swade.request", _("Roll request"))

    terms: TraitRequest
    asked: list[str]


class Deliberate(Rolled):
    """A roll that its character chose to make as an action."""

    on_miss: OnMiss = ""
    # The Power Points that a success costs.
    power: int = 0
    # What it leaves on whoever it works on, for how long, and whether a raise doubles its bonuses.
    leaves: Condition | None = None
    rounds: int = 1
    doubles: bool = False


class Attempt(Deliberate):
    spec = Kind("swade.attempt", _("Action roll"))

    purpose: Literal["opposed", "test", "support", "action"]
    target: str
    # The target's trait that opposes it, if one does.
    resisted_by: str = ""
    # The id of the sheet's action.
    action: str = ""


class Resist(Rolled):
    spec = Kind("swade.resist", _("Resisting"))


class Opposed(KindDetail):
    spec = Kind("swade.opposed", _("Opposed roll"), layout=Layout.LINE)

    a: str
    b: str


class Rally(Rolled):
    spec = Kind("swade.rally", _("Recovering from stunned"), layout=Layout.AFTERMATH)


class Defend(KindDetail):
    spec = Kind("swade.defend", _("Defends"), layout=Layout.LINE)


class Aim(KindDetail):
    spec = Kind("swade.aim", _("Takes aim"), layout=Layout.LINE)


class Reload(KindDetail):
    spec = Kind("swade.reload", _("Reloads"), layout=Layout.LINE)


# Dramatic tasks


class Task(KindDetail):
    spec = Kind("swade.task", _("Dramatic task"))

    team: list[str]
    usual_trait: str
    goal: int
    rounds: int


class Effort(Rolled):
    spec = Kind("swade.effort", _("Dramatic task"))


class Progress(KindDetail):
    spec = Kind("swade.progress", _("Dramatic task"))

    round: int


class Abandoned(KindDetail):
    spec = Kind("swade.abandoned", _("The task is called off"), voidable=False, layout=Layout.LINE)


# Attacks and damage


class BoughtDamage(BaseModel):
    """Damage that a benny bought before its roll was corrected."""

    model_config = ConfigDict(populate_by_name=True)

    damage: int
    raised: bool = Field(alias="raise")


class Harmful(KindDetail):
    """Any roll that does damage."""

    # The id of whom each shot or hit is for, where it is for anyone.
    targets: list[str | None] = []
    # By the hit's index.
    rerolled: dict[str, BoughtDamage] = {}
    unliving: bool = False
    # The named parts of the damage's bonus, besides a joker's.
    damage_bonuses: dict[str, int] = {}


class Aimed(Rolled, Harmful):
    """An attack's roll, made with a weapon or a grenade."""

    melee: bool = False
    weapon: str = ""


class Attack(Aimed, Deliberate):
    spec = Kind("swade.attack", _("Attack"), waits_if_blind=True)


class Damage(Harmful):
    spec = Kind("swade.damage", _("Damage"), waits_if_blind=True)

    # In a benny's reroll: which of its roll's hits it is.
    hit: int | None = None


class Wound(KindDetail):
    spec = Kind("swade.wound", _("The blow lands"), stand_in=_("The blow lands."), layout=Layout.BLOW)


# Grenades


class PlannedThrow(BaseModel):
    input: dict[str, JsonValue]
    modifiers: dict[str, int]


class Countdown(Rolled):
    spec = Kind("swade.countdown", _("Countdown"), waits_if_blind=True)

    grenade: Charge
    throw: PlannedThrow


class Throw(Aimed):
    spec = Kind("swade.throw", _("Grenade thrown"), waits_if_blind=True)

    grenade: Charge


class Area(KindDetail):
    spec = Kind("swade.area", _("The grenade lands"))

    victims: list[str]


class Choice(KindDetail):
    """What someone beside a grenade did."""


class Evade(Choice, Rolled):
    spec = Kind("swade.evade", _("Evading"), waits_if_blind=True)


class HotPotato(Choice, Rolled):
    spec = Kind("swade.hot_potato", _("Hot potato"), waits_if_blind=True)


class Cover(Choice):
    spec = Kind("swade.cover", _("Covers the grenade"))


class Brace(Choice):
    spec = Kind("swade.brace", _("Stays where the grenade fell"))


class Returned(KindDetail):
    spec = Kind("swade.returned", _("The grenade flies back"))


class Escaped(KindDetail):
    spec = Kind("swade.escaped", _("The grenade goes off, and catches nobody"))


class Blast(Harmful):
    spec = Kind("swade.blast", _("Blast"), waits_if_blind=True)


# Fights


class Deal(KindDetail):
    spec = Kind("swade.deal", _("Action cards"), voidable=False, is_gift=True, layout=Layout.DIVIDER)

    round: int
    # By whoever drew a card, the ids of all who act on it.
    hands: dict[str, list[str]]


class EmptyRound(KindDetail):
    spec = Kind("swade.round", _("A round with no cards to deal"), voidable=False, layout=Layout.DIVIDER)

    round: int


class Hold(KindDetail):
    spec = Kind("swade.hold", _("Goes on hold"), voidable=False, layout=Layout.LINE)


class Interrupt(KindDetail):
    spec = Kind("swade.interrupt", _("Stops holding, and acts"), voidable=False, layout=Layout.LINE)


# Bennies


class Session(KindDetail):
    # Undoing it in the open would name the NPCs that were given bennies in private.
    spec = Kind("swade.session", _("A new session begins"), voidable=False, renews=("bennies",), layout=Layout.DIVIDER)


class Award(KindDetail):
    spec = Kind("swade.award", _("Bennies awarded"), is_gift=True, layout=Layout.LINE)


class Advance(KindDetail):
    spec = Kind("swade.advance", _("An advance"), layout=Layout.LINE)


class Shrug(KindDetail):
    spec = Kind("swade.shrug", _("Shakes it off with a benny"), layout=Layout.AFTERMATH)


class Power(KindDetail):
    spec = Kind("swade.power", _("Power Points spent"), layout=Layout.LINE)


class Recharge(KindDetail):
    spec = Kind("swade.recharge", _("Power Points regained"), layout=Layout.LINE)


class Sway(KindDetail):
    spec = Kind("swade.sway", _("Offers a benny to sway the story"))


class Grant(KindDetail):
    spec = Kind("swade.grant", _("The GM lets the story be swayed"))


class Deny(KindDetail):
    spec = Kind("swade.deny", _("The GM does not take the benny"))
