from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.v5.names import HOUSE_RULES
from characters.v5.profile import DOWN, Profile
from rolls.engine.table import Table
from rolls.registry import Asked, Fitness, Offer
from rolls.systems import PlaySystem
from rolls.v5 import words
from rolls.v5.by_hand import has_ills
from rolls.v5.damage import refit
from rolls.v5.fights import FIGHTS, attack_offers
from rolls.v5.frenzy import USUAL_FRENZY
from rolls.v5.holds import has_lapsed, let_go
from rolls.v5.requests import request_offer
from rolls.v5.rerolls import THE_FAILURES, offers_for
from rules.v5.tables import MAX_HUNGER


def character_offers(table: Table, character: Character) -> list[Offer]:
    profile = Profile(character)
    offers = [Offer("v5.pool", _("Roll a pool")), *attack_offers(character), Offer("v5.contest")]
    if profile.is_vampire:
        if profile.hunger < MAX_HUNGER or table.reader.is_gm:
            offers.append(Offer("v5.rouse", one_tap=True))
            if profile.sheet.blood_potency:
                offers.append(Offer("v5.rouse", _("Rouse with two dice"), {"two_dice": "on"}, one_tap=True))
        offers += _frenzy_offers(profile)
    if profile.state.stains:
        offers.append(Offer("v5.remorse"))
    if table.reader.is_gm:
        offers += [Offer("v5.hurt"), Offer("v5.stain")] if profile.has_sheet else []
        offers += [Offer("v5.provoke")] if profile.is_vampire and not profile.is_down else []
        offers += [*([Offer("v5.heal")] if has_ills(profile) else []), Offer("v5.adjust")]
    return offers


def _frenzy_offers(profile: Profile) -> list[Offer]:
    due = profile.state.frenzy_due
    if profile.state.frenzied and not due:
        return []
    if not profile.has_willpower:
        return [Offer("v5.frenzy")]
    usual = Offer("v5.frenzy", _("Frenzy, difficulty %d") % (due or USUAL_FRENZY), one_tap=True)
    return [usual] if due else [usual, Offer("v5.frenzy", _("Another frenzy…"))]


def fitness(character: Character) -> Fitness:
    state = character.state
    if state.get("dead"):
        return Fitness.DEAD
    return Fitness.DOWN if any(state.get(field) for field in DOWN) else Fitness.ABLE


def awaited(character: Character) -> dict[str, bool]:
    profile = Profile(character)
    if profile.state.dead:
        return {}
    if profile.state.dying:
        return {"death": True}
    if profile.is_vampire and profile.state.frenzy_due and not profile.is_down:
        return {"v5.frenzy": False}
    return {}


def blind_reroll(asked: Asked) -> Offer | None:
    return THE_FAILURES if offers_for(asked.character, asked.cause) else None


SYSTEM = PlaySystem(
    dialogs=[Offer("v5.pool"), Offer("v5.attack"), Offer("v5.contest")],
    gm_offers=[Offer("v5.request"), Offer("v5.task"), Offer("v5.house_rules")],
    character_offers=character_offers,
    fitness=fitness,
    let_go=let_go,
    awaited=awaited,
    request_offer=request_offer,
    blind_reroll=blind_reroll,
    spared={"dying": False},
    refit=refit,
    has_lapsed=has_lapsed,
    debts={"willpower_superficial": 0, "willpower_aggravated": 0, "hunger": 1},
    outcomes=words.OUTCOMES,
    house_rules=HOUSE_RULES,
    fights=FIGHTS,
)
