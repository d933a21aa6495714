"""A ZIP file as a stream, so that no archive is ever held whole in memory or on disk."""

from collections.abc import Iterable, Iterator
from io import BytesIO, UnsupportedOperation
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.utils import timezone

# A path within the archive, and its content in pieces.
File = tuple[str, Iterable[str | bytes]]


class _Pipe(BytesIO):
    def tell(self) -> int:
        # This is how `zipfile` learns that it cannot go back over what it wrote.
        raise UnsupportedOperation

    def drain(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def zipped(files: Iterable[File]) -> Iterator[bytes]:
    pipe = _Pipe()
    with ZipFile(pipe, "w") as archive:
        for path, pieces in files:
            info = ZipInfo(path, timezone.localtime().timetuple()[:6])
            info.compress_type, info.external_attr = ZIP_DEFLATED, 0o644 << 16
            with archive.open(info, "w") as member:
                for piece in pieces:
                    member.write(piece.encode() if isinstance(piece, str) else piece)
                    if written := pipe.drain():
                        yield written
    yield pipe.drain()
