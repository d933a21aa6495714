import re
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.bonuses import KEY
from characters.models import Character
from characters.porting.documents import wrong_value
from characters.porting.formats import Importers
from characters.porting.foundry import SOURCE
from characters.swade import names
from characters.swade.importers import foundry, savagedus, statblock
from characters.swade.importers.transcript import snake_case
from characters.swade.notation import die_text
from characters.swade.profile import Profile
from characters.swade.sheet import MAX_BENNIES, State

# These wait for the answer to a prompt, or for a fight's rounds, which do not travel.
PENDING = {"owes_vigor", "dying", "conditions"}


def portable(values: Mapping[str, Any]) -> dict[str, object]:
    state = State.model_validate(values)
    for each in state.injuries:
        if each.injury not in names.INJURIES:
            raise wrong_value(names.STATE["injuries"], each.injury)
    for field, most in (("bennies", MAX_BENNIES), ("power_spent", 999)):
        if getattr(state, field) > most:
            raise wrong_value(names.STATE[field], values[field])
    # An effect's values are in the ledger's body, which holds no words.
    if stray := next((id for id, count in state.fired.items() if not re.fullmatch(KEY, id) or count < 0), None):
        raise wrong_value(names.STATE["fired"], stray)
    return state.model_dump(exclude=PENDING)


def summary(character: Character) -> dict[str, object]:
    profile = Profile(character)
    traits = {snake_case(skill.name): skill.die for skill in profile.sheet.custom_skills} | profile.sheet.traits
    return {
        "traits": {key: die_text(die) for key, die in sorted(traits.items())},
        "wild_card": profile.wild_card,
        "parry": profile.parry,
        "toughness": profile.toughness(),
        "armor": profile.armor(),
        "armor_by_place": profile.sheet.armor,
    }


IMPORTERS = Importers(
    sources=[
        (_("Stat block"), _("Copied from a book or a PDF, in English or Spanish. A GM can paste several at once.")),
        ("savaged.us", _("The «Generic JSON» export.")),
        SOURCE,
    ],
    of_json=[savagedus.read, foundry.read],
    of_text=[statblock.read],
    portable=portable,
    summary=summary,
    if_played={"wild_card": True},
)
