"""Vampire V5 in words."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.bonus_forms import Targets
from characters.conditions import ENDS
from characters.v5.compulsions import COMPULSIONS

CATEGORIES = {"physical": _("Physical"), "social": _("Social"), "mental": _("Mental")}
ATTRIBUTE_GROUPS = {
    "physical": _("Physical attributes"),
    "social": _("Social attributes"),
    "mental": _("Mental attributes"),
}
SKILL_GROUPS = {"physical": _("Physical skills"), "social": _("Social skills"), "mental": _("Mental skills")}
ATTRIBUTES_BY_CATEGORY = {
    "physical": {"strength": _("Strength"), "dexterity": _("Dexterity"), "stamina": _("Stamina")},
    "social": {"charisma": _("Charisma"), "manipulation": _("Manipulation"), "composure": _("Composure")},
    "mental": {"intelligence": _("Intelligence"), "wits": _("Wits"), "resolve": _("Resolve")},
}
SKILLS_BY_CATEGORY = {
    "physical": {
        "athletics": _("Athletics"),
        "brawl": _("Brawl"),
        "craft": _("Craft"),
        "drive": _("Drive"),
        "firearms": _("Firearms"),
        "larceny": _("Larceny"),
        "melee": _("Melee"),
        "stealth": _("Stealth"),
        "survival": _("Survival"),
    },
    "social": {
        "animal_ken": _("Animal Ken"),
        "etiquette": _("Etiquette"),
        "insight": _("Insight"),
        "intimidation": pgettext_lazy("v5", "Intimidation"),
        "leadership": _("Leadership"),
        "performance": pgettext_lazy("v5", "Performance"),
        "persuasion": pgettext_lazy("v5", "Persuasion"),
        "streetwise": _("Streetwise"),
        "subterfuge": _("Subterfuge"),
    },
    "mental": {
        "academics": pgettext_lazy("v5", "Academics"),
        "awareness": _("Awareness"),
        "finance": _("Finance"),
        "investigation": _("Investigation"),
        "medicine": _("Medicine"),
        "occult": _("Occult"),
        "politics": _("Politics"),
        "science": _("Science"),
        "technology": _("Technology"),
    },
}
ATTRIBUTES = {key: name for group in ATTRIBUTES_BY_CATEGORY.values() for key, name in group.items()}
SKILLS = {key: name for group in SKILLS_BY_CATEGORY.values() for key, name in group.items()}
TRAITS = ATTRIBUTES | SKILLS
CATEGORY_OF = {
    key: category
    for table in (ATTRIBUTES_BY_CATEGORY, SKILLS_BY_CATEGORY)
    for category in table
    for key in table[category]
}

ARMORS = {
    "none": _("No armor"),
    "reinforced": _("Reinforced clothing (2, none against bullets)"),
    "ballistic": _("Ballistic cloth (2)"),
    "vest": _("Bulletproof vest (4)"),
    "tactical": _("Tactical armor (6, −1 to Dexterity)"),
}
DAMAGE_TYPES = {
    "superficial": _("Superficial"),
    "lethal": _("Lethal"),
    "bullet": _("Bullet"),
    "fire": _("Fire"),
    "sunlight": _("Sunlight"),
    "aggravated": _("Aggravated"),
}
WAYS = {
    "unarmed": _("Fists or claws"),
    "melee_weapon": _("Melee weapon"),
    "firearm": _("Firearm"),
    "light_thrown": _("Light thrown weapon"),
    "heavy_thrown": _("Heavy thrown weapon"),
}
STATE = {
    "health_superficial": _("Health, superficial"),
    "health_aggravated": _("Health, aggravated"),
    "willpower_superficial": _("Willpower, superficial"),
    "willpower_aggravated": _("Willpower, aggravated"),
    "hunger": _("Hunger"),
    "humanity": _("Humanity"),
    "stains": _("Stains"),
    "bonus": _("Dice for the next roll"),
    "xp": _("Experience"),
    "xp_spent": _("Experience spent"),
    "mended": _("Has mended aggravated damage tonight"),
    "free_meals": _("Allowed"),
    "frenzy_due": _("Frenzy check due, at difficulty"),
    "frenzied": _("In frenzy"),
    "unconscious": _("Unconscious"),
    "torpor": _("In torpor"),
    "staked": _("Staked"),
    "grappled_by": _("Grappled by"),
    "surprised_by": _("Surprised by"),
    "dying": _("Death awaits the GM's word"),
    "dead": _("Dead"),
}
HOUSE_RULES = {
    "bestial_only_on_zero": _("A bestial failure only with no success at all"),
    "frenzy_pairs": _("Pairs of 10s count against frenzy"),
    "shared_exposure": _("Two sides without cover both ignore its −2"),
}
SHEET = {
    "vampire": _("Vampire"),
    "blood_potency": _("Blood Potency"),
    "health": _("Health"),
    "willpower": _("Willpower"),
    "starting_humanity": _("Starting Humanity"),
    "rapid_reflexes": _("Rapid Reflexes"),
    "armor": _("Armor"),
    "pools": _("Pools"),
    "specialties": _("Specialties"),
    "skill": _("Skill"),
    "disciplines": _("Disciplines"),
    "dots": _("Dots"),
    "weapons": _("Weapons"),
    "way": _("Used as"),
    "damage": _("Damage"),
    "type": _("Type of damage"),
    "large": _("Large firearm"),
}
# In a power's pool, it stands for the discipline that the power belongs to.
OWN_DISCIPLINE = "own_discipline"
BEARERS = {"user": _("Whoever uses it"), "target": _("Its target")}
POWER = {
    "actions": _("Powers"),
    "discipline": _("Discipline"),
    "level": _("Level"),
    "rouses": _("Rouse checks"),
    "first": _("It rolls"),
    "second": _("Plus"),
    OWN_DISCIPLINE: _("Its discipline"),
    "difficulty": _("Difficulty"),
    "their_first": _("Resisted with"),
    "their_second": _("Plus"),
    "leaves": _("Leaves a condition on"),
    "until": _("It lasts"),
    "per_dot": _("For each dot in the discipline"),
}
MEALS = {
    "sip": _("A sip"),
    "drink": _("A safe drink"),
    "deep_drink": _("A harmful drink"),
    "harmful_drink": _("A very harmful drink"),
    "kill": _("Drinking to the death"),
    "animal": _("An animal"),
    "large_animal": _("A large animal"),
    "bag": _("A bag of blood"),
}
# What a bonus can add to, besides a trait or a category.
KINDS_OF_POOL = {
    "every_pool": _("Every pool"),
    "attacking": _("Attack pools"),
    "defending": _("Defence pools"),
    "resisting": _("Answers to opposed rolls"),
    "using_powers": _("Pools of powers"),
}
VOCABULARY = {
    **TRAITS,
    **CATEGORIES,
    **ARMORS,
    **DAMAGE_TYPES,
    **WAYS,
    **STATE,
    **HOUSE_RULES,
    **SHEET,
    **BEARERS,
    **POWER,
    **MEALS,
    **KINDS_OF_POOL,
    **ENDS,
    **{key: compulsion.name for key, compulsion in COMPULSIONS.items()},
}


def bonus_targets() -> Targets:
    skills = dict(sorted(SKILLS.items(), key=lambda skill: str(skill[1])))
    return {_("Pools"): KINDS_OF_POOL | CATEGORIES, _("Attributes"): ATTRIBUTES, _("Skills"): skills}
