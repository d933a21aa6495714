from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.swade.profile import Profile
from rolls.catalogue.base import Fitness
from rolls.catalogue.offers import Offer, OpenPrompt
from rolls.catalogue.prompts import Death
from rolls.engine import turns
from rolls.engine.systems import Due, PlaySystem
from rolls.engine.table import Table
from rolls.swade import (
    advances,
    attacks,
    attempts,
    automatic,
    blasts,
    by_hand,
    commands,
    corrections,
    damage,
    ducking,
    facts,
    grenades,
    odds,
    prompts,
    reasons,
    stances,
    tasks,
    words,
)
from rolls.swade.bennies import can_pay
from rolls.swade.fights import FIGHTS, manoeuvre_offers, weapon_offers, would_shuffle
from rolls.swade.forms import attack, attempt, grenade, task, trait
from rolls.swade.forms import corrections as correction_forms
from rolls.swade.recovery import first_aid_offers, patients, recovery_offers
from rolls.swade.requests import request_offer
from rolls.swade.rerolls import may_reroll
from rolls.swade.traits import one_tap

# Nothing here calls these. Importing them registers their moves and dialogs.
MOVES = (
    advances,
    attacks,
    attempts,
    stances,
    tasks,
    automatic,
    blasts,
    by_hand,
    corrections,
    damage,
    ducking,
    grenades,
    reasons,
)
DIALOGS = (attack, attempt, task, correction_forms, grenade, trait)


def character_offers(table: Table, character: Character) -> list[Offer]:
    profile = Profile(character)
    offers = recovery_offers(table, character) + first_aid_offers(patients(table, character))
    offers += [*weapon_offers(character), Offer(commands.Trait, _("Roll a trait"))]
    offers += manoeuvre_offers(character, has_turns=bool(table.combatant(character)))
    if profile.has_traits:
        offers.append(Offer(commands.Oppose))
    # The GM may hand anyone a grenade, and with no sheet there is no knowing who carries one.
    if not any(each.is_grenade for each in profile.sheet.weapons) and (table.reader.is_gm or not profile.has_sheet):
        offers.append(Offer(commands.Grenade))
    if profile.power_points:
        offers.append(Offer(commands.SpendPower))
    if profile.state.bennies and profile.sheet.power_points and profile.state.power_spent:
        offers.append(Offer(commands.Recharge))
    if profile.state.bennies and character.speaker.is_pc:
        offers.append(Offer(commands.Sway))
    if table.reader.is_gm:
        offers += _gm_offers(table, profile)
    return offers


def _gm_offers(table: Table, profile: Profile) -> list[Offer]:
    offers, combatant = [], table.combatant(profile.character)
    if profile.state.incapacitated and not (profile.wild_card or profile.state.injuries):
        offers.append(one_tap(commands.Incapacitation, profile.character, primary=False))
    if combatant and not (combatant.acted or combatant.on_hold or would_shuffle(table, 1)):
        offers.append(Offer(commands.DrawAnother))
    return [*offers, Offer(commands.Hurt), Offer(commands.Heal), Offer(commands.Adjust)]


def fitness(character: Character) -> Fitness:
    state = Profile(character).state
    if state.dead:
        return Fitness.DEAD
    return Fitness.DOWN if state.incapacitated or state.dying else Fitness.ABLE


def due(character: Character) -> list[Due]:
    state = Profile(character).state
    if state.dead:
        return []
    if state.dying:
        return [Due(Death, for_gm=True)]
    if state.owes_vigor:
        return [Due(prompts.Vigor)]
    # In a fight, their turn asks for the roll.
    if state.bleeding and not turns.is_fighting(character):
        return [Due(prompts.Bleeding, for_gm=True)]
    return []


def blind_reroll(asked: OpenPrompt) -> Offer | None:
    return Offer(commands.Reroll) if may_reroll(asked.cause) and can_pay(asked) else None


SYSTEM = PlaySystem(
    dialogs=[Offer(commands.Trait, _("Trait roll")), Offer(commands.Attack, _("Attack roll"))],
    gm_offers=[
        Offer(commands.AskForTrait),
        Offer(commands.StartSession),
        Offer(commands.Award),
        Offer(commands.StartTask),
        Offer(commands.Advance),
        Offer(commands.Adjust, _("Set your pool")),
    ],
    character_offers=character_offers,
    fitness=fitness,
    is_known_target=lambda character: bool(Profile(character).parry and Profile(character).toughness()),
    due=due,
    request_offer=request_offer,
    blind_reroll=blind_reroll,
    spared={"dying": False, "bleeding": False, "owes_vigor": False},
    debts={"power_spent": 0},
    outcomes=words.OUTCOMES,
    odds_in_words=odds.in_words,
    facts=facts.FINDER,
    fights=FIGHTS,
)
