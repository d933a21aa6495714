"""A throwaway PostgreSQL on a free port.

`python -m benchmarks.postgres COMMAND…` runs a command with DATABASE_URL pointing at one.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Self


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def programs() -> Path | None:
    """Debian keeps the server's programs off PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")) or [shutil.which("initdb")]
    return Path(found[-1]).parent if found[-1] else None


class Postgres:
    def __init__(self) -> None:
        if not programs():
            sys.exit("PostgreSQL's initdb was not found. Install the server, or put its programs on PATH.")
        self.port = free_port()
        self.url = f"postgres://cubilete@127.0.0.1:{self.port}/postgres"
        # The server refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self) -> Self:
        self.folder = Path(tempfile.mkdtemp(prefix="cubilete-pg-"))
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--username=cubilete", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", f"--log={self.folder / 'log'}", f"--options={options}")

    def stop(self) -> None:
        """As a crash would: with no checkpoint."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(programs() / program), f"--pgdata={self.folder / 'data'}", *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    with Postgres() as server:
        status = subprocess.run(sys.argv[1:], env=os.environ | {"DATABASE_URL": server.url}).returncode
    sys.exit(status)
