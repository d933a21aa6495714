"""A backup is checked whole before anything is done with it."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile, ZipFile, is_zipfile

from operations.backups import format
from operations.backups.format import BackupError, Manifest

# What `zipfile` raises for a member that is corrupt, encrypted or compressed in some other way.
UNREADABLE = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


@contextmanager
def opened(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    with path.open("rb") as file:
        begins_well = file.read(2) == b"PK"
        damaged = BackupError(f"{path} is cut short, or was changed by an editor or a transfer. Copy it again.")
        if not is_zipfile(file):
            raise damaged if begins_well else BackupError(f"{path} is not a Cubilete backup.")
        try:
            archive = ZipFile(file)
            manifest = _manifest(path, archive)
            _check_members(path, archive, manifest)
        except (*UNREADABLE, OSError):
            raise damaged from None
        yield archive, manifest


def _manifest(path: Path, archive: ZipFile) -> Manifest:
    if format.MANIFEST not in archive.namelist():
        if any(name.endswith(f"/{format.MANIFEST}") for name in archive.namelist()):
            raise BackupError(f"{path} was unpacked and packed again inside a folder. Use the original file.")
        raise BackupError(f"{path} is not a Cubilete backup: it has no {format.MANIFEST}.")
    data = json.loads(archive.read(format.MANIFEST))
    if not isinstance(data, dict) or data.get("format") != format.FORMAT:
        raise BackupError(f"{path} is not a Cubilete backup.")
    if data.get("version") != format.VERSION:
        raise BackupError(f"{path} is in version {data.get('version')} of the format, from a later release. Upgrade.")
    return Manifest.model_validate(data)


def _check_members(path: Path, archive: ZipFile, manifest: Manifest) -> None:
    present = set(archive.namelist())
    for member in sorted({format.KEY, *map(format.member_for, manifest.columns), *manifest.sha256}):
        if member not in present:
            raise BackupError(f"{path} has lost {member}.")
        with archive.open(member) as file:
            digest = hashlib.file_digest(file, "sha256")  # type: ignore[call-overload]
        if digest.hexdigest() != manifest.sha256.get(member):
            raise BackupError(f"{member} in {path} was changed after the backup was made.")
