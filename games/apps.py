from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.ledger import guards

        # SQLite drops a table's triggers whenever a migration remakes it.
        post_migrate.connect(guards.reinstall, sender=self)
        checks.register(guards.check, checks.Tags.database)
