"""The words on Savage Worlds cards."""

from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from characters.swade import known
from rolls.engine.systems import Outcome
from rolls.swade.circumstances import CIRCUMSTANCES

# Before the key of a modifier that comes from the target, since the roller may have the same condition.
THEIRS = "target_"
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
    "complication": _("complication"),
    **{each.key: each.name for each in CIRCUMSTANCES},
    **{key: each.name for key, each in known.CONDITIONS.items()},
    **{
        THEIRS + key: format_lazy(_("{condition} (target)"), condition=each.name)
        for key, each in known.CONDITIONS.items()
    },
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
    "critical_failure": Outcome(_("Critical failure"), "dire", "lost"),
    "failure": Outcome(_("Failure"), "bad", "lost"),
    "success": Outcome(_("Success"), "good", "won"),
    "raise": Outcome(_("Raise"), "great"),
    "miss": Outcome(_("Miss"), "bad"),
    "hit": Outcome(_("Hit"), "good"),
    "no_effect": Outcome(_("No effect")),
    "shaken": Outcome(_("Shakes"), "good"),
    "wounds": Outcome(_("Wounds them"), "great"),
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
