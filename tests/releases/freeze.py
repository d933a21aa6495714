"""Store a sample of this release's data: the demo, left with as much pending as can be."""

import json
import os
import tempfile
from pathlib import Path

import django

from config import VERSION


def main():
    folder = Path(__file__).parent / VERSION
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        # The backup holds the key, and is published.
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            CUBILETE_DATA=data,
            CUBILETE_SECRET_KEY="not a secret",
            DATABASE_URL="",
            EMAIL_URL="",
        )
        django.setup()
        store(folder)


def store(folder):
    from django.core.management import call_command

    from accounts.models import User
    from characters.models import Character
    from characters.porting.export import export_character
    from tests.releases.sample import SLUGS, play_on

    call_command("demo")
    play_on()
    User.objects.update(password="!")
    call_command("backup", folder / "site.zip")
    for slug in SLUGS:
        with (folder / f"{slug}.jsonl").open("w", encoding="utf-8") as file:
            call_command("export_ledger", slug, "--as", "ana", stdout=file)
        character = Character.objects.get(speaker__campaign__slug=slug, speaker__player__user__username="ana")
        text = json.dumps(export_character(character), ensure_ascii=False, indent=2)
        (folder / f"{slug}.json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    main()
