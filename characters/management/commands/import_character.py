import json
from pathlib import Path

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import translation

from characters.porting.formats import importers
from characters.porting.imported import Imported
from characters.porting.reading import read_characters
from characters.porting.services import import_characters
from characters.porting.text import MAX_BYTES, decode
from games.errors import Refusal
from games.management.lookups import reader_named
from games.models import Seat


class Command(BaseCommand):
    help = "Import the characters in a file into a campaign, or show how the file is read."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="print one JSON object; needs no database")
        parser.add_argument("--campaign", metavar="SLUG")
        parser.add_argument("--as", dest="user", metavar="USERNAME", help="the member of the campaign who imports it")

    def handle(self, *, file: Path, dry_run: bool, campaign: str, user: str, **options: object) -> None:
        if not (dry_run or (campaign and user)):
            raise CommandError("Give --campaign and --as, or --dry-run.")
        try:
            with file.open("rb") as stream:
                content = stream.read(MAX_BYTES + 1)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        with translation.override("en"):
            try:
                text = decode(content)
                self.show(text) if dry_run else self.save(text, reader_named(campaign, user).seat)
            except Refusal as refusal:
                raise CommandError(f"{file}: {refusal}") from None

    def show(self, text: str) -> None:
        first, *others = map(describe, read_characters(text))
        self.stdout.write(json.dumps(first | ({"others": others} if others else {}), indent=2))

    def save(self, text: str, seat: Seat) -> None:
        found = [
            each.cast(npc=each.npc).brought_by(seat) for each in read_characters(text, system=seat.campaign.system)
        ]
        for imported, character in zip(found, import_characters(seat=seat, characters=found), strict=True):
            self.stdout.write(f"{character}: {character.get_absolute_url()}")
            for warning in imported.warnings:
                self.stderr.write(f"{character}: {warning}")


def describe(imported: Imported) -> dict[str, object]:
    character = imported.character
    labels = imported.sheet.labels() if imported.sheet else {}
    sheet = {field: _without_ids(value, labels) for field, value in character.sheet.items()}
    return {
        "system": imported.system,
        "name": imported.name,
        "npc": imported.npc,
        **sheet,
        **(importers(imported.system).summary(character) if sheet else {"traits": {}}),
        "state": character.state,
        "description": imported.description,
        "gear": imported.gear,
        "notes": imported.notes,
        "warnings": imported.warnings,
    }


def _without_ids(value: object, labels: dict[str, str]) -> object:
    """A row's id is random, and the same file should print the same. What points to a row gives its name."""
    if isinstance(value, dict):
        return {key: _without_ids(item, labels) for key, item in value.items() if key != "id"}
    if isinstance(value, list):
        return [_without_ids(item, labels) for item in value]
    if isinstance(value, str):
        return labels.get(value, value)
    return value
