"""Invented characters in the shapes that other programs write."""

import json
from pathlib import Path

from characters.management.commands.import_character import describe
from characters.porting.reading import read_characters
from characters.v5.names import ATTRIBUTES

BANDIT, BOAR = ((Path(__file__).parent / "sheets" / f"{name}.txt").read_text("utf-8") for name in ("bandolera", "boar"))
DICE = {"agility": 8, "smarts": 6, "spirit": 6, "strength": 8, "vigor": 6}


def read_all(source):
    return [describe(each) for each in read_characters(source if isinstance(source, str) else json.dumps(source))]


def read(source):
    [character] = read_all(source)
    return character


def pick(character, fields):
    return tuple(character[field] for field in fields.split())


def weapons(character):
    return [tuple(value for key, value in weapon.items() if key != "ammunition") for weapon in character["weapons"]]


def savagedus(**changes):
    return {
        "name": "Tía Remedios",
        "playerCharacter": True,
        "wildcard": True,
        "attributes": [{"name": key, "value": f"d{sides}", "mod": 0} for key, sides in DICE.items()],
        "skills": [
            {"name": "(Unskilled)", "value": "d4-2", "mod": -2},
            {"name": "Healing", "value": "d8+2", "mod": 2},
            {"name": "Shooting", "value": "d6-1", "mod": 0},
            {"name": "Language (Latin)", "value": "d6", "mod": 0},
        ],
        "paceTotal": 5,
        "parryTotal": 2,
        "toughnessTotal": 8,
        "armorValue": 2,
        "armor": [
            {"name": "(Unarmored)", "armor": 0, "coversTorso": True, "equipped": False},
            {"name": "Coat", "armor": 2, "coversTorso": True, "coversArms": True, "equipped": True},
            {"name": "Helmet", "armor": 3, "coversHead": True, "equipped": False},
        ],
        "weapons": [
            {"name": "Unarmed", "damage": "Str", "range": "Melee", "rof": 0, "profiles": [{"skillName": "Shooting"}]},
            {"name": "Carbine", "damage": "2d8", "range": "20/40/80", "rof": 3, "ap": 2},
        ],
        "gear": [{"name": "Basket", "contains": {"gear": [{"name": "Candle", "quantity": 3}]}}],
        "abs": [{"powerPointsMax": 10, "powerPointsCurrent": 0, "powers": [{"name": "Relief", "powerPoints": "1"}]}],
        "wounds": 1,
        "bennies": 2,
        "background": "Midwife of three valleys.",
    } | changes


def item(name, type, body="system", **fields):
    return {"name": name, "type": type, body: fields}


def foundry_swade(body="system", *, items=(), effects=(), **changes):
    fields = {
        "attributes": {key: {"die": {"sides": sides, "modifier": ""}} for key, sides in DICE.items()},
        "stats": {"speed": {"value": "6"}, "toughness": {"value": 0}, "parry": {"value": 0}, "size": -1},
        "details": {
            "autoCalcToughness": True,
            "autoCalcParry": True,
            "biography": {"value": "<p>She&rsquo;s from @UUID[Scene.x]{the docks}.</p><script>steal()</script>"},
        },
        "bennies": {"value": 3},
        "wildcard": True,
    }
    usual = [
        item("Unskilled Attempt", "skill", body, die={"sides": 4, "modifier": -2}),
        item("Fighting", "skill", body, die={"sides": "8", "modifier": None}),
        item("Jerkin", "armor", body, armor="2", equipped=True, locations={"torso": True}),
        item("Halberd", "weapon", body, damage="@str+d10; AP 1", range="", rof="", ap=0, actions={"skill": "Pelear"}),
    ]
    return {
        "name": "Nuño",
        "type": "character",
        body: fields | changes,
        "items": [*usual, *items],
        "effects": [*effects],
    }


def progeny(**changes):
    def power(name, discipline, level):
        return {"name": name, "discipline": discipline, "level": level, "summary": "…"}

    return {
        "name": "Begoña Arriaga",
        "clan": "Toreador",
        "attributes": dict.fromkeys(ATTRIBUTES, 2),
        "skills": {"animal ken": 3, "brawl": 1, "craft": 2},
        "skillSpecialties": [{"skill": "animal ken", "name": "Cats"}],
        "predatorType": {"name": "Siren", "pickedSpecialties": [{"skill": "craft", "name": "Lace"}]},
        "disciplines": [power("Rapid Reflexes", "celerity", 1), power("Cat's Grace", "celerity", 1)],
        "bloodPotency": 1,
        "maxHealth": 0,
        "willpower": 4,
        "humanity": 6,
        "ambition": "Own the theatre",
        "ephemeral": {"hunger": 0, "superficialDamage": 2, "aggravatedWillpowerDamage": 1, "humanityStains": 1},
        "version": "4",
    } | changes


def foundry_wod5e(type="vampire", *, items=(), **changes):
    fields = {
        "attributes": {key: {"value": 2} for key in ATTRIBUTES},
        "skills": {"animalken": {"value": 1}, "firearms": {"value": 3, "bonuses": [{"source": "Pistols", "value": 1}]}},
        "disciplines": {"sorcery": {"value": 0}},
        "health": {"max": 5, "value": 3.5, "superficial": 1, "aggravated": 1},
        "willpower": {"max": 4, "value": 4},
        "hunger": {"value": 2, "max": 5},
        "humanity": {"value": 5, "stains": 0},
        "blood": {"potency": 2},
    }
    return {"name": "Íñigo", "type": type, "system": fields | changes, "items": [*items]}


EVERY_JSON = [savagedus(), foundry_swade(), progeny(), foundry_wod5e()]
