"""Who can act. Moves are refused, and buttons left out, by this one rule."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from characters.models import Character
from games.errors import Refusal
from rolls.catalogue.base import Fitness, Move
from rolls.catalogue.offers import Offer
from rolls.engine.systems import PlaySystem


def require(system: PlaySystem, character: Character, move: Move) -> None:
    fitness = system.fitness(character)
    if fitness >= move.needs:
        return
    if fitness == Fitness.DEAD:
        raise Refusal(_("%(name)s has died.") % {"name": character})
    raise Refusal(_("%(name)s is out of action.") % {"name": character})


def possible(system: PlaySystem, character: Character, offers: Iterable[Offer]) -> list[Offer]:
    fitness = system.fitness(character)
    return [offer for offer in offers if fitness >= offer.move.needs]
