"""What an attack is made with and against, as the sheets have it. The plan and the dialog both read it here."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.models import Character
from characters.swade.profile import Profile
from characters.swade.sheet import Action, Weapon
from rules.notation import Damage
from rules.swade.attack import MAX_RATE_OF_FIRE
from rules.swade.shapes import DefenceInput
from rules.swade.trait import STANDARD_TARGET

UNARMED = "unarmed"


class Aim(NamedTuple):
    # One of the rules' called shots, and the place whose armor it meets.
    called_shot: str
    place: str


AIMS = {
    "head": Aim("head", "head"),
    "face": Aim("face", "head"),
    "arm": Aim("limb", "arms"),
    "leg": Aim("limb", "legs"),
    "hand": Aim("hand", "arms"),
    "item": Aim("item", "torso"),
    "gap": Aim("gap", "torso"),
}


@dataclass(frozen=True, kw_only=True)
class Armament:
    """A weapon, bare hands, or an action that does damage."""

    id: str
    name: str
    skill: str = "fighting"
    damage: str
    # With the dice that features add to it.
    rate_of_fire: int = 1
    ap: int = 0
    weapon: Weapon | None = None
    action: Action | None = None

    @property
    def recoils(self) -> bool:
        return self.rate_of_fire > 1 and self.skill != "fighting" and not self.action


def weapons_of(profile: Profile) -> dict[str, Armament]:
    if not profile.has_sheet:
        return {}
    found = []
    for weapon in profile.sheet.weapons:
        numbers = weapon.model_dump(include={"id", "name", "skill", "damage", "rate_of_fire", "ap"})
        found.append(Armament(**numbers, weapon=weapon))
    for action in profile.sheet.actions:
        if action.damage:
            numbers = action.model_dump(include={"id", "name", "damage", "ap"})
            found.append(Armament(**numbers, skill=action.trait, rate_of_fire=action.dice, action=action))
    found.append(Armament(id=UNARMED, name=_("Unarmed"), damage="str"))
    return {each.id: _with_further_dice(profile, each) for each in found}


def _with_further_dice(profile: Profile, armament: Armament) -> Armament:
    if armament.skill != "fighting":
        return armament
    further = sum(each.adds(["fighting_dice"], scope=[armament.id, "fighting"]) for each in profile.sources)
    # Someone may have given the weapon those dice by hand.
    return replace(armament, rate_of_fire=min(MAX_RATE_OF_FIRE, max(armament.rate_of_fire, 1 + further)))


def kinds_of_attack(weapon: Armament | None, *, melee: bool) -> list[str]:
    """The keys that a bonus to it may have, besides its trait."""
    return ["actions", "attacks", "melee" if melee else "shots", *([weapon.id] if weapon else [])]


def damage_kinds(kinds: Collection[str]) -> list[str]:
    """The keys that a bonus to a roll's damage may have, given those of the roll."""
    if "melee" in kinds:
        return ["all_damage", "melee_damage"]
    return ["all_damage"] if "attacks" in kinds else []


def is_melee(weapon: Armament | None, *, ranged: bool, range: str) -> bool:
    if weapon:
        return weapon.skill == "fighting"
    return not ranged and range in ("", "short")


def in_hand(profile: Profile, damage: Damage) -> Damage:
    """With the wielder's Strength filled in, if it is known."""
    return damage.wielded(profile.die("strength")) if profile.has_traits else damage


def defence_of(target: Character | None, *, melee: bool, aim: str) -> DefenceInput:
    """As much of it as the target's sheet knows."""
    defence = DefenceInput()
    if not (target and target.sheet):
        return defence
    profile = Profile(target)
    difficulty = profile.parry if melee else STANDARD_TARGET
    if difficulty:
        defence["difficulty"] = difficulty
    place = AIMS[aim].place if aim in AIMS else "torso"
    toughness = profile.toughness(place)
    if toughness and aim != "item":
        defence["toughness"] = toughness
        defence["armor"] = profile.armor(place)
    return defence
