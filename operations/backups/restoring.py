import json
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from accounts.models import User
from games.ledger.draft import Draft
from games.ledger.erasure import scrub_files
from games.ledger.writer import append, new_seed
from games.locking import stamp
from games.models import Campaign, Visibility
from operations.backups import format
from operations.backups.format import BackupError, Manifest
from operations.backups.reading import opened
from operations.backups.writing import Progress
from rolls.review.audit import audit

BATCH = 500


@dataclass
class Restored:
    made_at: str
    key: str
    # What is wrong with each campaign that does not verify, by its slug.
    problems: dict[str, str]


def restore(path: Path, *, overwrite: bool = False, unverified: bool = False, progress: Progress = iter) -> Restored:
    """Restore the whole backup. If anything fails, nothing changes."""
    settings.DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
    with opened(path) as (archive, manifest), tempfile.TemporaryDirectory(dir=settings.DATA) as staging:
        with _one_transaction():
            if not overwrite and _holds_a_site():
                name = connection.settings_dict["NAME"]
                raise BackupError(f"The database {name} already holds a site. To replace it, pass --overwrite.")
            _replace_tables(archive, manifest, progress)
            _migrate_on()
            problems = _reseed_and_audit()
            if problems and not unverified:
                slug, problem = next(iter(problems.items()))
                raise BackupError(f"The campaign {slug} does not verify: {problem} To accept that, pass --unverified.")
            uploads = [member for member in manifest.sha256 if member.startswith(f"{format.UPLOADS}/")]
            archive.extractall(staging, [format.KEY, *uploads])
        _move_in(Path(staging), uploads, overwrite=overwrite)
        scrub_files()
        return Restored(manifest.made_at, archive.read(format.KEY).decode(), problems)


@contextmanager
def _one_transaction() -> Iterator[None]:
    # SQLite alters tables inside a transaction only if foreign keys were turned off before it began.
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def _holds_a_site() -> bool:
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model._base_manager.exists() for model in (User, Campaign))


def _replace_tables(archive: ZipFile, manifest: Manifest, progress: Progress) -> None:
    models = format.models_after(manifest.migrations)
    if manifest.columns != {table: format.columns_of(model) for table, model in models.items()}:
        raise BackupError("The backup's tables are not those that its migrations make in this release.")
    _drop_tables()
    executor = MigrationExecutor(connection)
    # Only each app's latest migration is a target. Django would take an older one as a request to roll back.
    superseded = {
        parent.key
        for node in manifest.migrations
        for parent in executor.loader.graph.node_map[node].parents
        if parent.key[0] == node[0]
    }
    executor.migrate([node for node in manifest.migrations if node not in superseded])
    if connection.vendor == "postgresql":
        # A migration that adds a foreign key makes it immediate for the rest of the transaction.
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    try:
        for table, model in models.items():
            with archive.open(format.member_for(table)) as lines:
                _insert(model, progress(lines))
        connection.check_constraints()
    except IntegrityError as error:
        raise BackupError(f"The backup's rows do not fit together: {error}") from None
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _drop_tables() -> None:
    """Drop by prefix, which includes a later release's tables. `migrate` puts the ledger's guards back."""
    prefixes = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(prefixes):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _insert(model: type[Model], lines: Iterable[bytes]) -> None:
    """In plain SQL, since saving a model would stamp its `auto_now` fields afresh."""
    table, fields, quote = model._meta.db_table, model._meta.concrete_fields, connection.ops.quote_name
    columns, places = ", ".join(map(quote, format.columns_of(model))), ", ".join(["%s"] * len(fields))
    rows = (
        [
            field.get_db_prep_save(field.to_python(value), connection)
            for field, value in zip(fields, json.loads(line), strict=True)
        ]
        for line in lines
    )
    with connection.cursor() as cursor:
        try:
            while batch := list(islice(rows, BATCH)):
                cursor.executemany(f"INSERT INTO {quote(table)} ({columns}) VALUES ({places})", batch)
        except DataError as error:
            raise BackupError(f"This database refuses a row of {table}: {error}") from None


def _migrate_on() -> None:
    def settle(action: str, *details: object) -> None:
        # As a commit would: PostgreSQL will not alter a table that has deferred checks pending.
        if action == "apply_success":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    executor.migrate(executor.loader.graph.leaf_nodes())
    # For what follows a migration: the ledger's guards, and the cache's table.
    call_command("migrate", verbosity=0)


def _reseed_and_audit() -> dict[str, str]:
    problems = {}
    for campaign in Campaign.objects.all():
        for seat in campaign.seats.order_by("joined_at"):
            # The pending seed may have been opened after the backup, which would give its dice away.
            seat.pending_seed = new_seed()
            append(Draft(seat=seat, kind="restore", visibility=Visibility.PUBLIC))
        stamp(campaign)
        if not (result := audit(campaign)).passed:
            problems[campaign.slug] = result.problem or "A character's state is not what the ledger adds up to."
    return problems


def _move_in(staging: Path, uploads: list[str], *, overwrite: bool) -> None:
    (staging / format.KEY).chmod(0o600)
    (staging / format.KEY).replace(settings.KEY_FILE)
    if overwrite:
        shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)
    for member in uploads:
        target = Path(settings.MEDIA_ROOT, Path(member).relative_to(format.UPLOADS))
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(staging / member, target)
