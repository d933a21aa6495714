"""The guide's table of weapons."""

from django.utils.translation import gettext_lazy as _

from characters.v5.sheet import DamageType, Way, Weapon
from games.lazy_text import LazyText

# Each with how it is used, its damage and the type of it.
ARMORY: dict[str, tuple[LazyText, Way, int, DamageType]] = {
    "fists": (_("Fists"), "unarmed", 0, "superficial"),
    "knuckles": (_("Brass knuckles"), "unarmed", 1, "superficial"),
    "improvised": (_("Improvised weapon"), "melee_weapon", 0, "superficial"),
    "stake": (_("Stake"), "unarmed", 0, "lethal"),
    "club": (_("Club or bat"), "melee_weapon", 2, "superficial"),
    "switchblade": (_("Switchblade"), "melee_weapon", 2, "lethal"),
    "sword": (_("Sword or fire axe"), "melee_weapon", 3, "lethal"),
    "huge": (_("Claymore or steel beam"), "melee_weapon", 4, "lethal"),
    "crossbow": (_("Crossbow"), "firearm", 2, "lethal"),
    "light_pistol": (_("Small pistol"), "firearm", 2, "bullet"),
    "pistol": (_("9 mm pistol"), "firearm", 3, "bullet"),
    "rifle": (_("Rifle, or shotgun at range"), "firearm", 3, "bullet"),
    "magnum": (_("Magnum"), "firearm", 4, "bullet"),
    "shotgun": (_("Shotgun at close range"), "firearm", 4, "bullet"),
    "thrown_knife": (_("Thrown knife"), "light_thrown", 2, "lethal"),
    "thrown_object": (_("Heavy thrown object"), "heavy_thrown", 2, "superficial"),
}
LARGE = {"crossbow", "rifle", "shotgun"}


def stock_weapon(key: str) -> Weapon:
    name, way, damage, type = ARMORY[key]
    return Weapon(name=str(name), way=way, damage=damage, type=type, large=key in LARGE)


def stock_choices() -> list[tuple[str, str]]:
    return [(key, f"{name} +{damage}" if damage else str(name)) for key, (name, _way, damage, _type) in ARMORY.items()]
