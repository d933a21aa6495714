from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.v5.names import HOUSE_RULES
from characters.v5.profile import DOWN, Profile
from rolls.catalogue.base import Fitness
from rolls.catalogue.offers import Offer, OpenPrompt
from rolls.catalogue.prompts import Death
from rolls.engine.play import AFTER_MOVES, Play
from rolls.engine.systems import Due, PlaySystem
from rolls.engine.table import Table
from rolls.v5 import (
    answers,
    automatic,
    challenges,
    clashes,
    commands,
    corrections,
    facts,
    frenzy,
    odds,
    pools,
    prompts,
    reasons,
    sessions,
    tasks,
    words,
)
from rolls.v5.by_hand import has_ills
from rolls.v5.commands import USUAL_FRENZY
from rolls.v5.damage import refit
from rolls.v5.experience import experience_offers
from rolls.v5.feeding import feeding_offers
from rolls.v5.fights import FIGHTS, attack_offers
from rolls.v5.forms import combat, contest, pool, power, task
from rolls.v5.forms import corrections as correction_forms
from rolls.v5.holds import has_lapsed, let_go
from rolls.v5.night import night_offers
from rolls.v5.powers import power_offers
from rolls.v5.requests import request_offer
from rolls.v5.rerolls import THE_FAILURES, offers_for
from rules.v5.tables import MAX_HUNGER

# Nothing here calls these. Importing them registers their moves and dialogs.
MOVES = (answers, automatic, challenges, clashes, corrections, frenzy, pools, reasons, sessions, tasks)
DIALOGS = (combat, contest, correction_forms, pool, power, task)


def character_offers(table: Table, character: Character) -> list[Offer]:
    profile = Profile(character)
    offers = [Offer(commands.RollPool, _("Roll a pool")), *attack_offers(character), Offer(commands.Contest)]
    offers += power_offers(character)
    if profile.is_vampire:
        offers += [*night_offers(table, profile), *feeding_offers(profile)]
        if profile.hunger < MAX_HUNGER or table.reader.is_gm:
            offers.append(Offer(commands.Rouse, one_tap=True))
            if profile.sheet.blood_potency:
                offers.append(Offer(commands.Rouse, _("Rouse with two dice"), {"two_dice": "on"}, one_tap=True))
        offers += _frenzy_offers(profile)
    if profile.state.stains:
        offers.append(Offer(commands.Remorse))
    offers += experience_offers(profile)
    if table.reader.is_gm:
        offers += _gm_offers(profile)
    return offers


def _gm_offers(profile: Profile) -> list[Offer]:
    offers = [Offer(commands.Hurt), Offer(commands.Stain)] if profile.has_sheet else []
    if profile.is_vampire and not profile.is_down:
        offers.append(Offer(commands.Provoke))
    if has_ills(profile):
        offers.append(Offer(commands.Heal))
    return [*offers, Offer(commands.Adjust)]


def _frenzy_offers(profile: Profile) -> list[Offer]:
    due = profile.state.frenzy_due
    if profile.state.frenzied and not due:
        return []
    if not profile.has_willpower:
        return [Offer(commands.Frenzy)]
    usual = Offer(commands.Frenzy, _("Frenzy, difficulty %d") % (due or USUAL_FRENZY), one_tap=True)
    return [usual] if due else [usual, Offer(commands.Frenzy, _("Another frenzy…"))]


def fitness(character: Character) -> Fitness:
    state = character.state
    if state.get("dead"):
        return Fitness.DEAD
    return Fitness.DOWN if any(state.get(field) for field in DOWN) else Fitness.ABLE


def due(character: Character) -> list[Due]:
    profile = Profile(character)
    if profile.state.dead:
        return []
    if profile.state.dying:
        return [Due(Death, for_gm=True)]
    if profile.is_vampire and profile.state.frenzy_due and not profile.is_down:
        return [Due(prompts.Frenzy)]
    return []


def drop_what_the_dead_await(play: Play) -> None:
    """The GM could do nothing with these but dismiss them."""
    dead = [id for id in play.touched if Profile(play.character(id)).state.dead]
    if dead:
        kinds = [each.key() for each in (prompts.Feeding, prompts.Compulsion, prompts.Provoked, prompts.Manoeuvre)]
        play.close(play.campaign.prompts.filter(speaker__in=dead, kind__in=kinds))


AFTER_MOVES.add("v5", drop_what_the_dead_await)


def blind_reroll(asked: OpenPrompt) -> Offer | None:
    return THE_FAILURES if offers_for(asked.character, asked.cause) else None


SYSTEM = PlaySystem(
    dialogs=[Offer(commands.RollPool, _("Dice pool")), Offer(commands.Attack, _("Attack")), Offer(commands.Contest)],
    gm_offers=[
        Offer(commands.AskForPool),
        Offer(commands.StartTask),
        Offer(commands.StartSession),
        Offer(commands.EndSession),
        Offer(commands.AwardExperience),
        Offer(commands.AllowFeeding),
        Offer(commands.SetHouseRules),
    ],
    character_offers=character_offers,
    fitness=fitness,
    let_go=let_go,
    due=due,
    request_offer=request_offer,
    blind_reroll=blind_reroll,
    spared={"dying": False},
    refit=refit,
    has_lapsed=has_lapsed,
    debts={"willpower_superficial": 0, "willpower_aggravated": 0, "hunger": 1},
    outcomes=words.OUTCOMES,
    odds_in_words=odds.in_words,
    facts=facts.FINDER,
    house_rules=HOUSE_RULES,
    fights=FIGHTS,
)
