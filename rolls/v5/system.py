from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.v5.names import HOUSE_RULES
from characters.v5.profile import Profile
from games.models import Entry
from rolls.engine.table import Table
from rolls.registry import Offer
from rolls.systems import PlaySystem
from rolls.v5 import words
from rolls.v5.checks import USUAL_FRENZY
from rolls.v5.damage import refit
from rolls.v5.fights import FIGHTS, attack_offers
from rolls.v5.requests import request_offer
from rolls.v5.rerolls import THE_FAILURES, may_reroll
from rules.v5.tables import MAX_HUNGER


def character_offers(table: Table, character: Character) -> list[Offer]:
    profile, offers = Profile(character), []
    if not profile.is_down:
        offers += [Offer("v5.pool", _("Roll a pool")), *attack_offers(character), Offer("v5.contest")]
    if profile.is_vampire and not profile.state.dead:
        if profile.hunger < MAX_HUNGER or table.reader.is_gm:
            offers.append(Offer("v5.rouse", one_tap=True))
            if profile.sheet.blood_potency:
                offers.append(Offer("v5.rouse", _("Rouse with two dice"), {"two_dice": "on"}, one_tap=True))
        difficulty = profile.state.frenzy_due or USUAL_FRENZY
        offers.append(Offer("v5.frenzy", _("Frenzy, difficulty %d") % difficulty, one_tap=True))
        if not profile.state.frenzy_due:
            offers.append(Offer("v5.frenzy", _("Another frenzy…")))
    if profile.state.stains:
        offers.append(Offer("v5.remorse"))
    if table.reader.is_gm:
        offers += [*([Offer("v5.hurt"), Offer("v5.stain")] if profile.has_sheet else []), Offer("v5.adjust")]
    return offers


def awaited(character: Character) -> dict[str, bool]:
    profile = Profile(character)
    if profile.state.dead:
        return {}
    if profile.state.dying:
        return {"death": True}
    return {"v5.frenzy": False} if profile.is_vampire and profile.state.frenzy_due else {}


def blind_reroll(roll: Entry) -> Offer | None:
    return THE_FAILURES if may_reroll(roll) else None


SYSTEM = PlaySystem(
    dialogs=[Offer("v5.pool"), Offer("v5.attack"), Offer("v5.contest")],
    gm_offers=[Offer("v5.request"), Offer("v5.task"), Offer("v5.house_rules")],
    character_offers=character_offers,
    awaited=awaited,
    request_offer=request_offer,
    blind_reroll=blind_reroll,
    spared={"dying": False},
    refit=refit,
    outcomes=words.OUTCOMES,
    house_rules=HOUSE_RULES,
    fights=FIGHTS,
)
