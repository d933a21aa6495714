"""A feature is something that a character has for good, such as an Edge or a merit."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from pydantic import Field

from characters.bonuses import MAX_BONUSES, Bonus, Source
from characters.sheets import SheetItem
from games.lazy_text import LazyText
from games.limits import REASON_LENGTH
from rules.text import fold

# Where one name ends in a list that someone typed, and where what follows it stops being its name.
BETWEEN_NAMES = re.compile(r"[\n,;.•·]")
AFTER_A_NAME = re.compile(r"[:(—–]| - ")


class Feature(SheetItem):
    # The key of the known feature that it was made from, if it was.
    known: str = Field("", pattern=r"^[a-z_]{0,40}$")
    note: str = Field("", max_length=REASON_LENGTH)
    bonuses: list[Bonus] = Field([], max_length=MAX_BONUSES)
    # The one trait or weapon whose rolls it is for.
    only: str = Field("", pattern=r"^[a-z0-9_-]{0,40}$")

    @property
    def source(self) -> Source:
        return Source(self.id, self.name, self.bonuses, self.only, is_typed=True)


class KnownFeature(NamedTuple):
    name: LazyText
    bonuses: Sequence[Bonus]
    # Other spellings, besides its name in each of the site's languages.
    aliases: Sequence[str] = ()
    # It is for one trait or weapon, which has to be chosen.
    is_for_one: bool = False
    # The key of the lesser feature that it takes the place of.
    improves: str = ""

    def made(self, key: str) -> Feature:
        return Feature(name=str(self.name), known=key, bonuses=list(self.bonuses))


def counted(features: Sequence[Feature], known: Mapping[str, KnownFeature]) -> list[Feature]:
    """A sheet often lists an Edge beside its improved form, whose numbers include it."""
    improved = {known[each.known].improves for each in features if each.known in known}
    return [each for each in features if not (each.known and each.known in improved)]


def _plain(name: object) -> str:
    return " ".join(re.findall(r"\w+", fold(str(name))))


def recognised(texts: Iterable[str], known: Mapping[str, KnownFeature]) -> list[str]:
    """The keys of the features that these texts list by name. One that needs a choice is left to be picked."""
    spellings = {_plain(alias): key for key, feature in known.items() for alias in feature.aliases}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            spellings |= {_plain(feature.name): key for key, feature in known.items()}
    found = []
    for line in "\n".join(texts).splitlines():
        # After a colon comes a description, whose commas list nothing.
        for item in BETWEEN_NAMES.split(line.partition(":")[0]):
            key = spellings.get(_plain(item)) or spellings.get(_plain(AFTER_A_NAME.split(item)[0]))
            if key and key not in found and not known[key].is_for_one:
                found.append(key)
    improved = {known[key].improves for key in found}
    return [key for key in found if key not in improved]
