import hashlib
import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import FileField, Model
from django.utils import timezone

from games.ledger.erasure import scrub_files
from operations.backups import format
from operations.backups.format import BackupError

Progress = Callable[[Iterable[bytes]], Iterable[bytes]]


def back_up(path: Path, progress: Progress = iter) -> list[str]:
    """Gives the names of the uploads that should be on the disk, and are not."""
    not_found: list[str] = []
    with _private_draft(path) as draft, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive, _snapshot():
        migrations = sorted(MigrationRecorder(connection).applied_migrations())
        if not migrations:
            raise BackupError(f"There is no site in the database {connection.settings_dict['NAME']}.")
        models = format.models_after(migrations)
        sha256 = {format.KEY: _add(archive, format.KEY, [settings.SECRET_KEY.encode()])}
        for table, model in models.items():
            sha256[format.member_for(table)] = _add(archive, format.member_for(table), progress(_rows(model)))
            for upload in _uploads(model):
                member = f"{format.UPLOADS}/{upload}"
                try:
                    if member not in sha256:
                        sha256[member] = _add(archive, member, [Path(settings.MEDIA_ROOT, upload).read_bytes()])
                except FileNotFoundError:
                    not_found.append(upload)
        manifest = format.Manifest(
            format=format.FORMAT,
            version=format.VERSION,
            made_at=timezone.now().isoformat(timespec="seconds"),
            migrations=migrations,
            columns={table: format.columns_of(model) for table, model in models.items()},
            sha256=sha256,
        )
        archive.writestr(format.MANIFEST, manifest.model_dump_json(indent=1))
    # Whatever was erased meanwhile could not be cleared while the snapshot was open.
    scrub_files()
    # One that has been erased since the snapshot is not missing.
    still_stored = {upload for model in models.values() for upload in _uploads(model)}
    return sorted(still_stored.intersection(not_found))


@contextmanager
def _private_draft(path: Path) -> Iterator[Path]:
    """A file that only its owner can read, and that takes its name once it is whole and on the disk."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb"):
            yield draft
            os.fsync(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite takes the write lock and would stop everyone's game."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _add(archive: ZipFile, member: str, chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    with archive.open(member, "w", force_zip64=True) as file:
        for chunk in chunks:
            file.write(chunk)
            digest.update(chunk)
    return digest.hexdigest()


def _rows(model: type[Model]) -> Iterator[bytes]:
    names = [field.attname for field in model._meta.concrete_fields]
    for row in model._base_manager.order_by("pk").values_list(*names).iterator(chunk_size=500):
        yield json.dumps(row, default=str).encode() + b"\n"


def _uploads(model: type[Model]) -> Iterator[str]:
    for field in model._meta.concrete_fields:
        if isinstance(field, FileField):
            yield from filter(None, model._base_manager.values_list(field.attname, flat=True))
