"""Dice, damage and Toughness as people write them. `rules.notation` reads them."""

from django.utils.translation import gettext as _

from rules.notation import UNSKILLED, Damage, Die


def die_text(die: Die | str) -> str:
    return "d4-2" if str(die) == str(UNSKILLED) else str(die)


def damage_text(damage: Damage | str) -> str:
    # Translators: Strength, in a weapon's damage: Str+d6. It must be Str or FUE.
    return str(damage).replace("str", _("Str"))


def toughness_text(toughness: int | None, armor: int) -> str:
    return f"{toughness} ({armor})" if toughness and armor else str(toughness or "")
