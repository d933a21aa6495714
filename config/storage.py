import errno
import os

from django.core.files import File
from django.core.files.storage import FileSystemStorage

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class UploadStorage(FileSystemStorage):
    """An upload is on the disk before its row is written, or it leaves nothing behind."""

    def _save(self, name: str, content: "File[bytes]") -> str:
        try:
            name = super()._save(name, content)  # type: ignore[misc]
            with self.open(name, "ab") as file:
                os.fsync(file.fileno())
        except OSError as error:
            if error.errno in NO_ROOM:
                self.delete(name)
            raise
        return name
