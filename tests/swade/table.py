"""Shorthand for a Savage Worlds table. A fighter has d6 in most things, Fighting d8, Parry 6 and Toughness 5."""

from characters.models import Character
from characters.services import edit_sheet
from characters.swade.known import FEATURES
from rolls.models import Combatant
from rules.swade.cards import DECK
from tests.factories import FighterSheet

SWORD, GUN = 0, 1


def weapon(character, index):
    return Character.objects.get(pk=character.pk).sheet["weapons"][index]["id"]


def extra(party, name="Guardia", **details):
    return party.npc(name, sheet=FighterSheet(wild_card=False), **details)


def rewrite(party, character, **changes):
    edit_sheet(seat=party.gm.seat, character=character, changes=changes)


def set_state(party, character, **state):
    party.gm.do("swade.adjust", speaker=character, **state)


def attack(member, target, held=SWORD, **fields):
    by = fields.pop("speaker", member.character)
    fields = {"reason": "Ataco", "wild": True, "weapon": weapon(by, held), **fields}
    return member.do("swade.attack", speaker=by, target=target, **fields)


def notice(member, **fields):
    return member.do("swade.trait", **{"reason": "Miro", "trait": "notice", "wild": True, **fields})


def hurt(party, character, damage):
    """Leave a pending blow, with no dice."""
    return party.gm.do("swade.hurt", speaker=character, reason="Golpe", damage=damage, toughness=5)


def wound(member, damage):
    hurt(member.party, member.character, damage)
    return member.answer("swade.blow", "swade.accept")


def blows(member):
    return [(prompt.speaker.name, prompt.data["damage"]) for prompt in member.awaited("swade.blow")]


def picking(*cards, dealt=()):
    """The faces that deal these cards."""
    remaining, faces = [card for card in DECK if card not in dealt], []
    for card in cards:
        faces.append(remaining.index(card) + 1)
        remaining.remove(card)
    return faces


def start_fight(party, dice, cards, **options):
    """`cards` gives each combatant's card, or None for one who shares another's."""
    dice(*picking(*filter(None, cards.values())))
    return party.gm.do("fight", combatants=list(cards), **options)


def cards_held():
    return {each.speaker.name: each.card for each in Combatant.objects.select_related("speaker")}


def whose_turn(party):
    return sorted(party.scene.prompts.filter(kind="turn", closed_at=None).values_list("speaker__name", flat=True))


def give(party, character, *keys, **own):
    """Known features, by key. `own` is added to each."""
    sheet = Character.objects.get(pk=character.pk).sheet
    features = [FEATURES[key].made(key).model_dump() | own for key in keys]
    rewrite(party, character, features=[*sheet.get("features", []), *features])
    return features[0]["id"]


def teach(party, character, *actions):
    rewrite(party, character, power_points=10, actions=[each.model_dump() for each in actions])
    return actions[0].id


def conditions(party, character):
    return [each["key"] for each in party.state(character).get("conditions", [])]
