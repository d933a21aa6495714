"""The `cubilete` command, which is also `manage.py`."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from config import VERSION
from operations.program import program


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        # Django would print its own version.
        print(VERSION)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Django would hide the error of a bad setting, and say that the command is unknown.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"The data folder cannot be used: {error}. CUBILETE_DATA chooses another.")
    try:
        execute_from_command_line(sys.argv)
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(
            f"The database failed: {str(error).strip()}\n"
            "Check that it is up and has room.\n"
            f"When it is new or after an upgrade, run `{program()} migrate`.\n"
            "Only the role that owns its tables can migrate, restore or delete a campaign."
        )
