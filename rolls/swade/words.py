"""The words on Savage Worlds cards."""

from django.utils.translation import gettext_lazy as _

MODIFIERS = {
    "modifier": _("modifier"),
    "wounds": _("for wounds"),
    "fatigue": _("for fatigue"),
    "joker": _("joker"),
    "unskilled": _("unskilled"),
    "die": _("trait"),
    "range": _("range"),
    "recoil": _("recoil"),
    "called_shot": _("called shot"),
    "evade": _("evading"),
    "hot_potato": _("hot potato"),
}
CONDITIONS = {
    "injured": _("die lowered by an injury"),
    "shaken": _("while shaken"),
    "incapacitated": _("while incapacitated"),
    "capped": _("weapon die limited by Strength"),
    "struck": _("with a blow unanswered"),
    "out_of_turn": _("out of turn"),
}
OUTCOMES = {
    "critical_failure": _("Critical failure"),
    "failure": _("Failure"),
    "success": _("Success"),
    "raise": _("Raise"),
    "miss": _("Miss"),
    "hit": _("Hit"),
    "no_effect": _("No effect"),
    "shaken": _("Shakes"),
    "wounds": _("Wounds them"),
}
RANGES = {"short": _("Short, or melee"), "medium": _("Medium"), "long": _("Long"), "extreme": _("Extreme")}
CALLED_SHOTS = {
    "head": _("Head or vitals"),
    "face": _("Face, past an open helmet"),
    "limb": _("Limb"),
    "hand": _("Hand"),
    "item": _("An item"),
    "gap": _("A gap in the armor"),
}
