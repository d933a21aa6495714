from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.management.files import add_output, check_output
from games.management.progress import with_progress
from operations.backups.format import BackupError
from operations.backups.writing import back_up


class Command(BaseCommand):
    help = "Save the database, the uploads and the key to one file. People can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_output(parser)

    def handle(self, *, file: Path, overwrite: bool, **options: object) -> None:
        check_output(file, overwrite=overwrite)
        try:
            missing = back_up(file, partial(with_progress, stream=self.stderr))
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"{file} could not be written: {error}") from None
        self.stdout.write(f"Saved {file} ({file.stat().st_size / 1e6:.1f} MB). It holds the site's secrets.")
        for name in missing:
            self.stderr.write(f"Warning: the upload {settings.MEDIA_ROOT / name} is missing, and is not in the backup.")
