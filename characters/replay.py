"""A character's numbers must be the replay of the ledger's effects on them."""

import json
from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef
from pydantic import JsonValue

from characters.models import Character
from characters.systems import sheet_system
from games.models import Campaign, Change, Speaker


def strays(campaign: Campaign) -> Iterator[tuple[Speaker, str]]:
    """Each character and field whose stored value does not follow from the ledger."""
    system = sheet_system(campaign.system)
    replayed: dict[str, dict[str, JsonValue]] = defaultdict(dict)
    broken: dict[str, set[str]] = defaultdict(set)
    entries = campaign.entries.filter(Exists(Change.objects.filter(entry=OuterRef("id")))).order_by("seq")
    for body in entries.values_list("body", flat=True).iterator():
        for effect in json.loads(body)["effects"]:
            numbers, field = replayed[effect["character"]], effect["field"]
            if numbers.get(field, system.defaults.get(field)) != effect["from"]:
                broken[effect["character"]].add(field)
            numbers[field] = effect["to"]
    for character in Character.objects.filter(speaker__campaign=campaign).select_related("speaker"):
        stored = character.state | (system.sheet.model_validate(character.sheet).numbers() if character.sheet else {})
        numbers = replayed[str(character.pk)]
        differing = {
            field
            for field in stored | numbers
            if stored.get(field, system.defaults.get(field)) != numbers.get(field, system.defaults.get(field))
        }
        yield from ((character.speaker, field) for field in sorted(differing | broken[str(character.pk)]))
