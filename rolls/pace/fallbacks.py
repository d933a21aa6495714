"""Whom a prepared attack is for, if its target has fallen by then."""

from collections import Counter
from uuid import UUID

from django.utils.translation import gettext as _

from characters.models import Character
from games.errors import Refusal
from games.lazy_text import LazyText
from rolls.catalogue.base import AimedCommand, Fitness
from rolls.engine.systems import system_of
from rolls.engine.table import Table
from rolls.models import band_of

# A fallback is one of these, a band's name after its prefix, or a character's id.
SAME_BAND, ANY_FOE, NOBODY, EVEN_SO = "", "foe", "nobody", "even_so"
BAND = "band:"


def is_standing(table: Table, character: Character) -> bool:
    return table.is_in_scene(character.pk) and system_of(table).fitness(character) == Fitness.ABLE


def foes_of(table: Table, attacker: Character) -> list[Character]:
    """Those of the other side who are standing: the ones in the fight, if any are."""
    foes = [each for each in table.cast if each.speaker.is_pc != attacker.speaker.is_pc and is_standing(table, each)]
    return [each for each in foes if table.combatant(each)] or foes


def lone_foe(table: Table, attacker: Character) -> Character | None:
    """Out of a fight, the only other person present may be no foe at all."""
    foes = [each for each in foes_of(table, attacker) if table.combatant(each)]
    return foes[0] if len(foes) == 1 else None


def choices_for(table: Table, attacker: Character) -> list[tuple[str, LazyText]]:
    foes = foes_of(table, attacker)
    bands = Counter(band_of(each.speaker) for each in foes)
    choices: list[tuple[str, LazyText]] = [(SAME_BAND, _("Another of their group")), (ANY_FOE, _("Any opponent"))]
    choices += [(BAND + band, _("Any %(band)s") % {"band": band}) for band in bands if band]
    choices += [(str(each.pk), str(each)) for each in foes if not band_of(each.speaker)]
    return [*choices, (EVEN_SO, _("Attack them even so")), (NOBODY, _("Ask me"))]


def reaimed(table: Table, attacker: Character, command: AimedCommand, fallback: str) -> AimedCommand:
    if fallback == EVEN_SO:
        return command
    for id in dict.fromkeys(command.aims()):
        target = table.character(id)
        if not is_standing(table, target):
            command = command.aimed_instead(id, _instead_of(table, attacker, target, fallback))
    return command


def _instead_of(table: Table, attacker: Character, fallen: Character, fallback: str) -> UUID:
    if fallback == SAME_BAND and band_of(fallen.speaker):
        fallback = BAND + band_of(fallen.speaker)
    for foe in foes_of(table, attacker):
        if fallback in (ANY_FOE, BAND + band_of(foe.speaker), str(foe.pk)) and system_of(table).is_known_target(foe):
            return foe.pk
    raise no_other_target(fallen)


def no_other_target(fallen: Character) -> Refusal:
    return Refusal(_("%(name)s has fallen or left, and there was no other target.") % {"name": fallen})
