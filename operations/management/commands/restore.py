from argparse import ArgumentParser
from functools import partial
from pathlib import Path

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from games.management.progress import with_progress
from games.models import Campaign
from operations.backups.format import BackupError
from operations.backups.restoring import restore


class Command(BaseCommand):
    help = "Load a backup into an empty site, on either database, and verify it. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace the site that is there")
        parser.add_argument("--unverified", action="store_true", help="keep it even if a campaign does not verify")

    def handle(self, *, file: Path, overwrite: bool, unverified: bool, **options: object) -> None:
        progress = partial(with_progress, stream=self.stderr)
        try:
            restored = restore(file, overwrite=overwrite, unverified=unverified, progress=progress)
        except BackupError as error:
            raise CommandError(f"{error}\nNothing was changed.") from None
        except OSError as error:
            raise CommandError(f"{file} could not be restored: {error}") from None
        total = Campaign.objects.count()
        verified = total - len(restored.problems)
        self.stdout.write(f"Restored the site as of {restored.made_at}. Campaigns verified: {verified} of {total}.")
        for slug, problem in restored.problems.items():
            self.stderr.write(f"{slug}: {problem}")
        if settings.GIVEN_KEY not in ("", restored.key):
            self.stderr.write("CUBILETE_SECRET_KEY is not the backup's key. Unset it, or everyone is signed out.")
