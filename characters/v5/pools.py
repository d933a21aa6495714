"""A pool as people type it: `7`, `Fuerza + Pelea + 1`, `fue+pelea`, `Strength + Brawl`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from characters.v5.names import CATEGORIES, TRAITS
from characters.wording import in_every_language
from games.lazy_text import LazyText
from rules.text import fold
from rules.v5.tables import MAX_POOL

NAMES = TRAITS | CATEGORIES
ALIASES = {"armas cc": "melee", "conciencia": "awareness", "armas cuerpo a cuerpo": "melee"}
MAX_TRAITS = 4


@dataclass(frozen=True)
class Pool:
    """Traits (or the ids of disciplines) and a flat number of dice."""

    traits: tuple[str, ...] = ()
    flat: int = 0

    def written(self, labels: Mapping[str, str] | None = None) -> str:
        terms = [str(NAMES.get(key) or (labels or {}).get(key, "…")) for key in self.traits]
        if not terms:
            return str(self.flat)
        traits = " + ".join(terms)
        if not self.flat:
            return traits
        sign = "+" if self.flat > 0 else "−"
        return f"{traits} {sign} {abs(self.flat)}"


@cache
def spellings() -> dict[str, str]:
    return ALIASES | {fold(name): key for name, key in in_every_language(NAMES).items()}


def _plain(text: str) -> str:
    text = re.sub("[−–—]", "-", fold(text))
    return re.sub(r"\+ ?-", "-", text).strip()


def parse_pool(text: str, disciplines: Mapping[str, str] | None = None) -> Pool:
    """`disciplines` gives the character's own, by id."""
    labels = dict(disciplines or {})
    known, text = dict(spellings()), _plain(text)
    for id, name in labels.items():
        # The hyphen of «Thin-Blood Alchemy» is not a minus.
        spelling = re.sub(r"\s*[+-]\s*", " ", _plain(name)).strip()
        known[spelling], text = id, text.replace(_plain(name), spelling)
    traits, flat = [], 0
    first, *rest = re.split(r"\s*([+-])\s*", text.removeprefix("+").strip())
    for sign, term in zip(["+", *rest[::2]], [first, *rest[1::2]], strict=True):
        if re.fullmatch(r"[0-9]{1,3}(?: ?d(?:10)?| dados| dice)?", term):
            flat += int(sign + re.split(r"\D", term)[0])
        elif sign == "+" and term:
            traits.append(_trait(term.rstrip("."), known, {**NAMES, **labels}))
        else:
            raise ValidationError(_("Write a number of dice, or traits: Strength + Brawl + 1."))
    if len(traits) > MAX_TRAITS or abs(flat) > MAX_POOL or not (traits or flat > 0):
        raise ValidationError(_("A pool has from 1 to 60 dice, and at most four traits."))
    return Pool(tuple(traits), flat)


def _trait(term: str, known: Mapping[str, str], names: Mapping[str, LazyText]) -> str:
    if term in known:
        return known[term]
    matches = {spelling: key for spelling, key in known.items() if term and spelling.startswith(term)}
    # «pel» is Pelea: the longer Pelea con Armas only begins with that word.
    candidates = {
        key for spelling, key in matches.items() if not any(spelling.startswith(f"{other} ") for other in matches)
    }
    if len(candidates) == 1:
        return candidates.pop()
    if not candidates:
        raise ValidationError(_("«%(text)s» is not a trait.") % {"text": term})
    options = ", ".join(sorted(str(names[key]) for key in candidates))
    raise ValidationError(_("«%(text)s» could be any of these: %(options)s.") % {"text": term, "options": options})
