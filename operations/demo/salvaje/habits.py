"""What anyone at this table does without being told."""

from characters.models import Character
from games.models import Entry
from operations.demo.troupe import Troupe

# A blow wounds when it beats Toughness by this much.
RAISE = 4


def reroll_a_failure(t: Troupe, character: Character, roll: Entry) -> Entry:
    """Returns the roll that stands. A critical failure cannot be rerolled."""
    if roll.outcome == "failure" and t.has(character, "bennies"):
        return t.roll(character, "swade.reroll", roll=roll.seq)
    return roll


def take_blows(t: Troupe, *, soaking: bool = True) -> None:
    while blow := t.awaited("swade.blow"):
        victim = blow.speaker.character
        wounds = blow.data["damage"] >= blow.data["toughness"] + RAISE
        can_soak = t.has(victim, "bennies") and not t.has(victim, "incapacitated")
        if soaking and wounds and can_soak:
            t.answer(blow, "swade.soak")
        else:
            t.answer(blow, "swade.accept")
        t.answer_all({"swade.vigor": "swade.incapacitation", "death": "spare"})


def get_ready(t: Troupe, character: Character) -> bool:
    """Make the roll that begins a turn, if one is due. Returns whether the character can go on to act."""
    if t.has(character, "bleeding"):
        t.do(character, "swade.bleed")
        t.answer_all({"death": "spare"})
    if t.has(character, "incapacitated"):
        return False
    if t.has(character, "shaken"):
        t.do(character, "swade.unshake")
    if t.has(character, "shaken") and t.has(character, "bennies"):
        t.do(character, "swade.shrug")
    return not t.has(character, "shaken")
