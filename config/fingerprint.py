"""One fingerprint for all static files, as a folder in their address.

Scripts and styles refer to each other by relative paths, so nothing has to be collected or rewritten.
"""

from hashlib import sha256
from importlib.metadata import version
from pathlib import Path


def fingerprint(folder: Path, *, packages: list[str]) -> str:
    """It changes with any file in the folder, and with the release of any package that brings others."""
    digest = sha256(" ".join(map(version, packages)).encode())
    for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()):
        digest.update(name.encode())
        digest.update((folder / name).read_bytes())
    return digest.hexdigest()[:12]
