import re
from argparse import ArgumentParser
from contextlib import chdir

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

IGNORED = [".*", "data", "dist", "tests", "benchmarks", "docs"]


class Command(BaseCommand):
    help = "For developers: gather the strings into the Spanish catalogue, and compile it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing, and fail unless all is translated")

    def handle(self, *, check: bool, **options: object) -> None:
        # Imported here, since only developers install it.
        import polib

        source = settings.LOCALE_PATHS[0] / "es" / "LC_MESSAGES" / "django.po"
        compiled, committed = source.with_suffix(".mo"), source.read_bytes()
        try:
            with chdir(settings.ROOT):
                call_command(
                    "makemessages",
                    locale=["es"],
                    ignore=IGNORED,
                    no_location=True,
                    no_obsolete=True,
                    no_wrap=True,
                    verbosity=0,
                )
            source.write_text(re.sub(r'"POT-Creation-Date.*\n', "", source.read_text("utf-8")), "utf-8")
            catalogue = polib.pofile(str(source))
        finally:
            if check:
                source.write_bytes(committed)
        # The compiled file is committed, so that running the site needs no gettext tools.
        if not check:
            compiled.write_bytes(catalogue.to_binary())
        if missing := [entry.msgid for entry in catalogue if not entry.translated()]:
            raise CommandError("Untranslated:\n  " + "\n  ".join(missing))
        if compiled.read_bytes() != catalogue.to_binary():
            raise CommandError("The compiled catalogue is out of date. Run ./dev messages.")
