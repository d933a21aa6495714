"""Savage Worlds in words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

ATTRIBUTES = {
    "agility": _("Agility"),
    "smarts": _("Smarts"),
    "spirit": _("Spirit"),
    "strength": _("Strength"),
    "vigor": _("Vigor"),
}
SKILLS = {
    "academics": pgettext_lazy("swade", "Academics"),
    "athletics": _("Athletics"),
    "battle": _("Battle"),
    "boating": _("Boating"),
    "common_knowledge": _("Common Knowledge"),
    "driving": _("Driving"),
    "electronics": _("Electronics"),
    "faith": _("Faith"),
    "fighting": _("Fighting"),
    "focus": _("Focus"),
    "gambling": _("Gambling"),
    "hacking": _("Hacking"),
    "healing": _("Healing"),
    "intimidation": pgettext_lazy("swade", "Intimidation"),
    "language": pgettext_lazy("swade", "Language"),
    "notice": _("Notice"),
    "occult": _("Occult"),
    "performance": pgettext_lazy("swade", "Performance"),
    "persuasion": pgettext_lazy("swade", "Persuasion"),
    "piloting": _("Piloting"),
    "psionics": _("Psionics"),
    "repair": _("Repair"),
    "research": _("Research"),
    "riding": _("Riding"),
    "science": _("Science"),
    "shooting": _("Shooting"),
    "spellcasting": _("Spellcasting"),
    "stealth": _("Stealth"),
    "survival": _("Survival"),
    "taunt": _("Taunt"),
    "thievery": _("Thievery"),
    "weird_science": _("Weird Science"),
}
CORE_SKILLS = ("athletics", "common_knowledge", "notice", "persuasion", "stealth")
TRAITS = ATTRIBUTES | SKILLS

PLACES = {"torso": _("Torso"), "head": _("Head"), "arms": _("Arms"), "legs": _("Legs")}
INJURIES = {
    "groin": _("Hit in the groin"),
    "arm": _("Useless arm"),
    "guts_agility": _("Guts: Agility one die lower"),
    "guts_vigor": _("Guts: Vigor one die lower"),
    "guts_strength": _("Guts: Strength one die lower"),
    "leg": _("Leg: slowed"),
    "head_scar": _("Head: disfigured"),
    "head_eye": _("Head: one eye lost"),
    "head_brain": _("Head: Smarts one die lower"),
}
DURATIONS = {
    "permanent": _("permanent"),
    "until_healed": _("until every wound is healed"),
    "one_day": _("for 24 hours, or until healed"),
}
STATE = {
    "wounds": _("Wounds"),
    "fatigue": _("Fatigue"),
    "shaken": _("Shaken"),
    "incapacitated": _("Incapacitated"),
    "owes_vigor": _("Incapacitation roll due"),
    "bleeding": _("Bleeding out"),
    "dying": _("Death awaits the GM's word"),
    "dead": _("Dead"),
    "injuries": _("Injuries"),
    "bennies": _("Bennies"),
    "power_spent": _("Power Points spent"),
}
SHEET = {
    "wild_card": _("Wild Card"),
    "pace": _("Pace"),
    "size": _("Size"),
    "parry": _("Parry"),
    "parry_bonus": _("Parry from gear"),
    "toughness": _("Toughness"),
    "armor": _("Armor"),
    "power_points": _("Power Points"),
    "action_cards": _("Action cards drawn"),
    "custom_skills": _("Other skills"),
    "die": _("Die"),
    "weapons": _("Weapons"),
    "skill": _("Skill"),
    "damage": _("Damage"),
    "rate_of_fire": _("Rate of fire"),
    "ap": _("AP"),
}
VOCABULARY = TRAITS | PLACES | INJURIES | DURATIONS | STATE | SHEET
