"""The verifier as one file that Python runs: a ZIP of the very source that the site checks itself with."""

from functools import cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings

FILE_NAME = "cubilete-verify.pyz"
SOURCES = (
    "games/__init__.py",
    "games/ledger/__init__.py",
    "games/ledger/dice.py",
    "games/ledger/format.py",
    "games/ledger/shapes.py",
    "games/management/__init__.py",
    "games/management/progress.py",
    "rolls/__init__.py",
    "rolls/management/__init__.py",
    "rolls/management/commands/__init__.py",
    "rolls/management/commands/verify.py",
    "rolls/verifier/__init__.py",
    "rolls/verifier/chain.py",
    "rolls/verifier/reading.py",
    "rolls/verifier/steps.py",
    "rules/**/*.py",
)


@cache
def packed_verifier() -> bytes:
    root = settings.ROOT
    files = {"__main__.py": root / "rolls/verifier/standalone.py"}
    for pattern in SOURCES:
        files |= {path.relative_to(root).as_posix(): path for path in root.glob(pattern)}
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name in sorted(files):
            # With no dates in it, every download of a release is the same file.
            archive.writestr(ZipInfo(name), files[name].read_bytes(), ZIP_DEFLATED)
    return packed.getvalue()
