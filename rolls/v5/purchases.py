"""What experience can buy on a sheet, and the sheet that each purchase leaves."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from characters.features import Feature, recognised
from characters.v5 import names
from characters.v5.disciplines import DISCIPLINES
from characters.v5.merits import MERITS
from characters.v5.sheet import MAX_DOTS, Discipline, Sheet, Specialty
from games.lazy_text import LazyText
from rules.text import fold
from rules.v5.experience import Purchase, cost

# Any more dots than these are for the GM to write on the sheet.
HIGHEST = 5


class Option(NamedTuple):
    purchase: Purchase
    # A trait's key, a discipline's id, or the key of a discipline that is not on the sheet yet.
    what: str
    name: LazyText
    # The one that it reaches. 0 for what has no levels.
    level: int = 0

    @property
    def cost(self) -> int:
        return cost(self.purchase, self.level)


def on_offer(sheet: Sheet) -> dict[str, Option]:
    """A key names the level, so that a choice made for one price is never played at another."""
    return {f"{each.purchase}:{each.what}:{each.level}": each for each in _options(sheet)}


def _options(sheet: Sheet) -> Iterator[Option]:
    for key, name in names.TRAITS.items():
        if (dots := sheet.traits.get(key, 0)) < HIGHEST:
            yield Option("attribute" if key in names.ATTRIBUTES else "skill", key, name, dots + 1)
    if sheet.vampire:
        yield from _disciplines(sheet, "clan_discipline")
        yield from _disciplines(sheet, "discipline")
        if sheet.blood_potency < MAX_DOTS:
            yield Option("blood_potency", "blood_potency", names.SHEET["blood_potency"], sheet.blood_potency + 1)
    yield Option("specialty", "", _("A specialty"))
    yield Option("advantage", "", _("A dot of an advantage"))


def _disciplines(sheet: Sheet, purchase: Purchase) -> Iterator[Option]:
    """A clan is only a name on the sheet, so the player says which are its disciplines."""
    for discipline in sheet.disciplines:
        if discipline.dots < HIGHEST:
            yield Option(purchase, discipline.id, discipline.name, discipline.dots + 1)
    for key, name in DISCIPLINES.items():
        if not sheet.discipline_known_as(key):
            yield Option(purchase, key, name, 1)


def apply(sheet: Sheet, option: Option, *, name: str, skill: str) -> str:
    """Change the sheet, and give the key or the id of what was bought."""
    match option.purchase:
        case "attribute" | "skill":
            sheet.traits[option.what] = option.level
        case "blood_potency":
            sheet.blood_potency = option.level
        case "clan_discipline" | "discipline":
            return _raise_discipline(sheet, option)
        case "specialty":
            sheet.specialties.append(Specialty(name=name, skill=skill))
            return sheet.specialties[-1].id
        case "advantage":
            return _add_advantage(sheet, name)
    return option.what


def _raise_discipline(sheet: Sheet, option: Option) -> str:
    for discipline in sheet.disciplines:
        if discipline.id == option.what:
            discipline.dots = option.level
            return discipline.id
    sheet.disciplines.append(Discipline(name=str(option.name), dots=option.level))
    return sheet.disciplines[-1].id


def _add_advantage(sheet: Sheet, name: str) -> str:
    """A further dot of one that is there changes nothing on the sheet: the log counts them."""
    known = next(iter(recognised([name], MERITS)), "")
    for feature in sheet.features:
        if fold(feature.name) == fold(name) or (known and feature.known == known):
            return feature.id
    sheet.features.append(MERITS[known].made(known) if known else Feature(name=name))
    return sheet.features[-1].id
