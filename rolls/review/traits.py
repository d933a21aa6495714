"""Finding rolls by the name of a trait or a weapon. No sheet is read, so only what a roll itself says can match."""

import json
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from characters.wording import in_every_language
from games.models import Entry
from rolls.engine.systems import SYSTEMS
from rolls.review.facts import facts_of
from rules.text import fold


def made_with(rolls: QuerySet[Entry], system: str, name: str) -> Q:
    wanted = fold(name)
    finder = SYSTEMS[system].facts
    condition = Q(id__in=_named_by_users(rolls, wanted))
    spellings = {fold(spelling): key for spelling, key in in_every_language(finder.traits).items()}
    # «Pelea» is a whole name, and so does not also mean Pelea con Armas.
    if wanted in spellings:
        return condition | finder.rolled(spellings[wanted])
    for key, trait in finder.traits.items():
        if wanted in fold(str(trait)):
            condition |= finder.rolled(key)
    return condition


def _named_by_users(rolls: QuerySet[Entry], wanted: str) -> list[int]:
    """Weapons and a sheet's own traits. Their names are among an entry's words, and are erased with them."""
    labelled = rolls.filter(text__text__contains='"labels":{"').values_list("id", "text__text")
    likely = [id for id, text in labelled if _is_among(wanted, json.loads(text)["labels"].values())]
    found = []
    for roll in Entry.objects.filter(id__in=likely).select_related("text", "campaign").iterator():
        facts = facts_of(roll)
        if _is_among(wanted, (*facts.traits, facts.weapon)):
            found.append(roll.id)
    return found


def _is_among(wanted: str, names: Iterable[str]) -> bool:
    return any(wanted in fold(name) for name in names)
