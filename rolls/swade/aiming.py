"""What an attack is made with and against, as the sheets have it. The plan and the dialog both read it here."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.models import Character
from characters.swade.profile import Profile
from characters.swade.sheet import Weapon
from rules.notation import Damage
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


def weapons_of(profile: Profile) -> dict[str, Weapon]:
    if not profile.has_sheet:
        return {}
    weapons = {weapon.id: weapon for weapon in profile.sheet.weapons}
    weapons[UNARMED] = Weapon(name=_("Unarmed"), damage="str")
    return weapons


def is_melee(weapon: Weapon | None, *, ranged: bool, range: str) -> bool:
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
