"""Packages and models may be renamed. The names that a release stored or offered may not."""

import re
from io import StringIO
from uuid import uuid4

import pytest
from django.apps import apps
from django.conf import settings
from django.core.management import call_command, get_commands, load_command_class
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.urls import is_valid_path

from games.models import Campaign, Seat
from notifications.models import MailedState
from operations.backups import restoring
from operations.backups.reading import opened
from rolls.review.audit import audit
from tests.releases.test_releases import each_release


def first_column(page, heading):
    text = (settings.ROOT / "docs" / page).read_text("utf-8")
    section = text.split(f"## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"`([^`]+)`", " ".join(re.findall(r"^\|([^|]+)", section, re.MULTILINE)))


@each_release
def test_its_database_migrates_in_place_and_keeps_its_tables(release, transactional_db):
    with opened(release / "site.zip") as (archive, manifest), restoring._one_transaction():
        restoring._replace_tables(archive, manifest, iter)
    assert set(MigrationRecorder(connection).applied_migrations()) == set(manifest.migrations)
    seat = Seat.objects.values_list("id", flat=True).first()
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO mailing_told (seat_id, stamp, prompts, last_post) VALUES (%s, 'mailed', '[]', 7)", [seat.hex]
        )

    call_command("migrate", stdout=StringIO())

    assert set(manifest.columns) <= {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    assert MailedState.objects.get(seat=seat).last_post == 7
    assert {audit(campaign).passed for campaign in Campaign.objects.all()} == {True}


@pytest.mark.parametrize("usage", first_column("operating.md", "Commands"))
def test_an_offered_command_is_there_with_its_flags(usage):
    name = usage.split()[0]
    known = load_command_class(get_commands()[name], name).create_parser("cubilete", name).format_help()
    assert set(re.findall(r"--[\w-]+", usage)) <= set(re.findall(r"--[\w-]+", known))


def test_each_command_of_ours_is_listed():
    listed = {usage.split()[0] for usage in first_column("operating.md", "Commands")}
    ours = {name for name, app in get_commands().items() if (settings.ROOT / app).is_dir()}
    assert ours - listed == {"translations"}


@pytest.mark.parametrize("route", [route for route in first_column("interface.md", "Routes") if route.startswith("/")])
def test_an_offered_route_is_there(route):
    assert is_valid_path(re.sub(r"<\w+>", "1", route.replace("<uuid>", str(uuid4()))))
