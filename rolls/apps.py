from django.apps import AppConfig
from django.core import checks


class RollsConfig(AppConfig):
    name = "rolls"

    def ready(self) -> None:
        # These need the models.
        import rolls.installed  # noqa: F401
        from rolls.checks import dangling_names

        checks.register(dangling_names)
