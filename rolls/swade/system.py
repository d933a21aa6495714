from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.swade.profile import Profile
from rolls.engine import turns
from rolls.engine.table import Table
from rolls.registry import Asked, Fitness, Offer
from rolls.swade import words
from rolls.swade.bennies import bennies_of, can_pay
from rolls.swade.fights import FIGHTS, weapon_offers, would_shuffle
from rolls.swade.recovery import first_aid_offers, patients, recovery_offers
from rolls.swade.requests import request_offer
from rolls.swade.rerolls import REROLL, may_reroll
from rolls.swade.traits import one_tap
from rolls.systems import PlaySystem


def character_offers(table: Table, character: Character) -> list[Offer]:
    profile, offers = Profile(character), recovery_offers(table, character)
    state = profile.state
    offers += first_aid_offers(patients(table, character))
    offers += [*weapon_offers(character), Offer("swade.trait", _("Roll a trait")), Offer("swade.grenade")]
    offers += [Offer("swade.power")] if profile.power_points else []
    if bennies_of(character):
        offers += [Offer("swade.recharge")] if profile.sheet.power_points and state.power_spent else []
        offers += [Offer("swade.sway")] if character.speaker.is_pc else []
    if table.reader.is_gm:
        if state.incapacitated and not (profile.wild_card or state.dead or state.injuries):
            offers.append(one_tap("swade.incapacitation", character, primary=False))
        if (combatant := table.combatant(character)) and not (
            combatant.acted or combatant.on_hold or would_shuffle(table, 1)
        ):
            offers.append(Offer("swade.draw"))
        offers += [Offer("swade.hurt"), Offer("swade.heal"), Offer("swade.adjust")]
    return offers


def fitness(character: Character) -> Fitness:
    state = character.state
    if state.get("dead"):
        return Fitness.DEAD
    return Fitness.DOWN if state.get("incapacitated") or state.get("dying") else Fitness.ABLE


def awaited(character: Character) -> dict[str, bool]:
    state = Profile(character).state
    if state.dead:
        return {}
    if state.dying:
        return {"death": True}
    if state.owes_vigor:
        return {"swade.vigor": False}
    # In a fight, their turn asks for the roll.
    return {"swade.bleeding": True} if state.bleeding and not turns.is_fighting(character) else {}


def blind_reroll(asked: Asked) -> Offer | None:
    return REROLL if may_reroll(asked.cause) and can_pay(asked) else None


SYSTEM = PlaySystem(
    dialogs=[Offer("swade.trait"), Offer("swade.attack")],
    gm_offers=[
        Offer("swade.request"),
        Offer("swade.session"),
        Offer("swade.award"),
        Offer("swade.adjust", _("Set your pool")),
    ],
    character_offers=character_offers,
    fitness=fitness,
    awaited=awaited,
    request_offer=request_offer,
    blind_reroll=blind_reroll,
    spared={"dying": False, "bleeding": False, "owes_vigor": False},
    debts={"power_spent": 0},
    outcomes=words.OUTCOMES,
    fights=FIGHTS,
)
