"""The `verify` command with no site around it. It is the `__main__.py` of the file that `packing.py` makes."""

import sys

import django
from django.conf import settings

from rolls.management.commands.verify import Command

if __name__ == "__main__":
    settings.configure()
    django.setup()
    Command().run_from_argv([sys.argv[0], "", *sys.argv[1:]])
