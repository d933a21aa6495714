"""Django's `check` finds a name that was declared and left with nothing behind it."""

from collections.abc import Iterable

from django.conf import settings
from django.core import checks

from rolls.catalogue.base import MOVES, PROMPTS
from rolls.catalogue.offers import BUTTONS
from rolls.catalogue.registry import Registry, V
from rolls.dialogs.registry import CORRECTION_FORMS, DIALOGS
from rolls.engine.corrections import CORRECTORS
from rolls.engine.play import HANDLERS
from rolls.engine.systems import SYSTEMS
from rolls.moves.bands import ARSENALS
from rolls.moves.fights import RANKERS
from rolls.pace.orders import ORDER_FORMS


def dangling_names(**kwargs: object) -> list[checks.CheckMessage]:
    asking_for_values = [name for name, command in MOVES.items() if command.model_fields]
    with_fights = [key for key, system in SYSTEMS.items() if system.fights]
    with_bands = [key for key, system in SYSTEMS.items() if system.fights and system.fights.bands_attack]
    return [
        *_missing(settings.GAME_SYSTEMS, ORDER_FORMS),
        *_missing(with_fights, RANKERS),
        *_missing(with_bands, ARSENALS),
        *_missing(MOVES, HANDLERS),
        *_missing(asking_for_values, DIALOGS),
        *_missing(PROMPTS, BUTTONS),
        *_missing(CORRECTORS, CORRECTION_FORMS),
        *_missing(CORRECTION_FORMS, CORRECTORS),
    ]


def _missing(names: Iterable[str], registry: Registry[V]) -> list[checks.CheckMessage]:
    hint = "Register one, in a module that rolls/installed.py or the system's system.py imports."
    return [
        checks.Error(f"{name!r} has no {registry.what}.", hint=hint, id="rolls.E001")
        for name in names
        if name not in registry
    ]
