from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.porting.formats import Importers
from characters.porting.foundry import SOURCE
from characters.v5.importers import foundry, progeny
from characters.v5.profile import Profile
from characters.v5.sheet import State

# These name another character, or belong to a roll, a scene or a night of the old campaign.
PENDING = {"grappled_by", "surprised_by", "frenzy_due", "dying", "bonus", "conditions", "mended"}


def portable(values: Mapping[str, Any]) -> dict[str, object]:
    return State.model_validate(values).model_dump(exclude=PENDING)


def summary(character: Character) -> dict[str, object]:
    profile = Profile(character)
    return {
        "traits": dict(sorted(profile.sheet.traits.items())),
        "health": profile.health.boxes,
        "willpower": profile.willpower.boxes,
        "humanity": profile.state.humanity,
        "hunger": profile.hunger,
    }


IMPORTERS = Importers(
    sources=[("Progeny", _("The JSON save file, and not the PDF.")), SOURCE],
    of_json=[progeny.read, foundry.read],
    portable=portable,
    summary=summary,
)
