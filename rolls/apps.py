from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig
from django.conf import settings


class RollsConfig(AppConfig):
    name = "rolls"

    def ready(self) -> None:
        # Moves, kinds of entry and prompts register themselves as their modules load.
        for name in ("moves", *settings.GAME_SYSTEMS):
            package = import_module(f"rolls.{name}")
            for module in iter_modules(package.__path__):
                import_module(f"{package.__name__}.{module.name}")
