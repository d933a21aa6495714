"""The disciplines that are known by name."""

from functools import cache

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.porting.text import letters
from characters.wording import in_every_language

DISCIPLINES = {
    "animalism": _("Animalism"),
    "auspex": _("Auspex"),
    "bloodsorcery": _("Blood Sorcery"),
    "celerity": _("Celerity"),
    "dominate": _("Dominate"),
    "fortitude": _("Fortitude"),
    "obfuscate": _("Obfuscate"),
    "oblivion": _("Oblivion"),
    "potence": pgettext_lazy("discipline", "Potence"),
    "presence": _("Presence"),
    "protean": _("Protean"),
    "thinbloodalchemy": _("Thin-Blood Alchemy"),
}
ALIASES = {"sorcery": "bloodsorcery", "alchemy": "thinbloodalchemy"}


@cache
def _spellings() -> dict[str, str]:
    return ALIASES | {letters(name): key for name, key in in_every_language(DISCIPLINES).items()}


def discipline_key(name: str) -> str:
    """Empty for one that is not known."""
    return _spellings().get(letters(name), "")
