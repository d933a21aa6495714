from importlib import import_module

from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "notifications"
    # Databases and backups store this label, in their tables' names and their list of migrations.
    label = "mailing"

    def ready(self) -> None:
        import_module("notifications.push.receivers")
