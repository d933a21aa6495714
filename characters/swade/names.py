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
ARCANE_SKILLS = ("spellcasting", "faith", "psionics", "focus", "weird_science")
TRAITS = ATTRIBUTES | SKILLS
# Smarts is the attribute of every other skill.
LINKED = {
    **dict.fromkeys(("athletics", "boating", "driving", "fighting", "piloting"), "agility"),
    **dict.fromkeys(("riding", "shooting", "stealth", "thievery"), "agility"),
    **dict.fromkeys(("faith", "focus", "intimidation", "performance", "persuasion"), "spirit"),
}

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
    "fired": _("Ammunition spent"),
    "advances": _("Advances"),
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
    "ammunition": _("Ammunition"),
    "trait": _("Trait"),
    "modifier": _("Modifier"),
    "dice": _("Trait dice"),
    "cost": _("Cost in Power Points"),
    "resisted_by": _("Resisted by"),
    "leaves": _("It leaves them"),
    "rounds": _("Rounds"),
    "doubles": _("A raise doubles it"),
}

# What a bonus can add to, besides a trait.
ROLLS = {
    "traits": _("Every trait roll"),
    "attacks": _("Attacks"),
    "shots": _("Ranged attacks"),
    "soak": _("Soaking"),
    "recover": _("Recovering"),
    "reroll": _("A benny's reroll"),
    "all_damage": _("Damage"),
    "melee_damage": _("Melee damage"),
}
DEFENCES = {
    **{key: SHEET[key] for key in ("parry", "toughness", "size", "pace")},
    "against": _("Actions against them"),
    "shots_at": _("Shots at them"),
}
SPECIAL = {
    "fighting_dice": _("Fighting dice"),
    "recoil": _("Offsets recoil"),
    "wild_die": _("Sides of the wild die"),
    "wound_penalty": _("Wound penalties ignored"),
    "resilient": _("Wounds that an Extra withstands"),
    "hardy": _("Being shaken again does not wound"),
    "no_vitals": _("Has no vitals"),
    "bennies": _("Bennies a session"),
    "cards": _("Further action cards"),
    "redraw": _("Redraws a card up to"),
    "hesitant": _("Keeps the lower of two cards"),
}
# For a sheet: those of them whose number is not added to anything.
PHRASES = {
    "recoil": _("Offsets %(value)d of recoil"),
    "wild_die": _("Wild die d%(value)d"),
    "wound_penalty": _("Ignores %(value)d of the wound penalty"),
    "redraw": _("Redraws a card of %(value)d or less"),
    **{key: SPECIAL[key] for key in ("hardy", "no_vitals", "hesitant")},
}
RANKS = (_("Novice"), _("Seasoned"), _("Veteran"), _("Heroic"), _("Legendary"))
VOCABULARY = ROLLS | DEFENCES | SPECIAL | TRAITS | PLACES | INJURIES | DURATIONS | STATE | SHEET
