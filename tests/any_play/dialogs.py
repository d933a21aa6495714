"""Something plausible to type into any dialog."""

from characters.conditions import Until
from characters.systems import sheet_system
from rolls.scene.offers import opens_dialog


def savage_fields(move, cast, chance):
    by_move = {
        "swade.attack": {
            "target": chance.choice(cast),
            "rate_of_fire": chance.randint(1, 3),
            "wild": True,
            "on_miss": chance.choice(["", "stand", "reroll"]),
        },
        "swade.trait": {"trait": "notice", "wild": True, "visibility": chance.choice(["open", "private", "blind"])},
        "swade.request": {"trait": "notice", "asked": chance.sample(cast, 2)},
        "swade.grenade": {"damage": "3d6", "countdown": chance.random() < 0.5},
        "swade.area": {"victims": chance.sample(cast, 2)},
        "swade.hurt": {"damage": chance.randint(5, 25), "toughness": 5},
        "swade.oppose": {"trait": "notice", "target": chance.choice(cast), "against": "spirit"},
        "swade.test": {"trait": "fighting", "target": chance.choice(cast), "leaves": "vulnerable"},
        "swade.support": {"trait": "fighting", "target": chance.choice(cast), "helps": "fighting"},
        "swade.task": {"team": chance.sample(cast, 2), "trait": "notice"},
        "swade.advance": {"receivers": cast[:1]},
        "swade.heal": {"healed": 1},
        "swade.award": {"receivers": chance.sample(cast, 1)},
        "swade.power": {"points": chance.randint(1, 4)},
        "swade.adjust": {"bennies": chance.randint(0, 2), "fatigue": chance.randint(0, 2)},
        "correct": {"modifier": chance.randint(-4, 4), "toughness_0": 5},
    }
    return by_move.get(move, {})


def vampire_fields(move, cast, chance):
    some = chance.sample(cast, chance.choice([1, 1, 2]))
    choices = {
        "pool": [2, 9, "Fuerza + Pelea"],
        "stance": ["attack", "attack", "all_out_attack"],
        "move": ["strike", "bite", "grapple", "stake"],
        "weapon": ["fists", "shotgun", "huge"],
        "purpose": ["contest", "surprise", "conflict", "social"],
        "difficulty": [2, 5],
        "modifier": [0, 2, -1],
        "surge": [True, False],
        "amount": [1, 4, 11],
        "track": ["health", "willpower"],
        "stains": [1, 6],
        "meal": ["sip", "drink", "kill"],
        "positions": [[0], [0, 1]],
        "type": ["race"] if move == "v5.task" else ["lethal", "fire", "superficial"],
    }
    fields = {name: chance.choice(values) for name, values in choices.items()}
    if move == "v5.heal":
        return {"willpower_superficial": 1, "health_aggravated": 1, "hunger": 1}
    people = {"targets": some, "opponent": some[0], "target": some[0], "team": some, "asked": some, "receivers": some}
    return {"goal_1": 5, "pool_1": 3, **people, **fields}


def other_fields(move, cast, chance):
    by_move = {
        "other.fight": {
            "combatants": chance.sample(cast, 4),
            "usual": chance.choice(["d6", "3"]),
            "each_round": chance.random() < 0.5,
            f"initiative_{cast[0].pk}": chance.choice(["", "-2", "2d6"]),
        },
        "other.adjust": {"out_of_action": chance.random() < 0.5, "dead": chance.random() < 0.2},
        "other.count": {"direction": chance.choice(["loses", "gains"]), "amount": chance.randint(1, 9)},
        "correct": {"modifier": chance.randint(-4, 4), "difficulty": 10},
    }
    return by_move.get(move, {})


def fields_for(system, offer, cast, chance):
    if not opens_dialog(offer):
        return dict(offer.params)
    shared = {"reason": "Porque sí", "skip": True}
    if offer.move.name == "fight":
        return {"combatants": chance.sample(cast, 4), "squads": True, "free_order": chance.random() < 0.5}
    if offer.move.name in ("free", "request_dice"):
        dice = {"expression": chance.choice(["d100<=45", "d20+2"]), "visibility": chance.choice(["open", "blind"])}
        return {**shared, **dice, "asked": chance.sample(cast, 2), **offer.params}
    if offer.move.name == "give_condition":
        stock = chance.choice(["", *sheet_system(system).stock_conditions])
        return {"condition": stock, "name": "Mareo", "until": chance.choice(list(Until)).value, **offer.params}
    if offer.move.name == "band_attack":
        return {"weapon": "Espada", **{f"target_{each.pk}": chance.choice(cast[:2]) for each in cast}, **offer.params}
    others = [each for each in cast if str(each.pk) != str(offer.params.get("speaker"))]
    own = {"swade": savage_fields, "v5": vampire_fields, "other": other_fields}[system](offer.move.name, others, chance)
    return shared | own | dict(offer.params)
