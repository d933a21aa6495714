"""The real server on a free loopback port, and someone who visits it."""

import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPMessage
from http.cookies import SimpleCookie
from pathlib import Path
from typing import IO, Self
from urllib.parse import urlencode

from benchmarks.postgres import free_port

MANAGE = (sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py"))
PATIENCE = 120


class Failure(Exception):
    pass


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


def forget_settings() -> None:
    """So that a throwaway site never touches the developer's own database or mail server."""
    for name in list(os.environ):
        if name.startswith("CUBILETE_") or name in ("DATABASE_URL", "EMAIL_URL", "DJANGO_SETTINGS_MODULE"):
            del os.environ[name]


@dataclass
class Response:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()


class Visitor:
    """Keeps its connection and its cookies, and follows no redirect."""

    def __init__(self, port: int, session_key: str = "") -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        # Django only asks that the cookie and the header agree.
        self.cookies = {"csrftoken": secrets.token_hex(16), "sessionid": session_key}

    def get(self, path: str, headers: Mapping[str, str] | None = None) -> Response:
        return self.send("GET", path, None, headers or {})

    def post(self, path: str, fields: Mapping[str, object], headers: Mapping[str, str] | None = None) -> Response:
        headers = {"Content-Type": "application/x-www-form-urlencoded", **(headers or {})}
        return self.send("POST", path, urlencode(fields, doseq=True).encode(), headers)

    def send(self, method: str, path: str, body: bytes | None, headers: Mapping[str, str]) -> Response:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)
        headers = {"Cookie": cookies, "X-CSRFToken": self.cookies["csrftoken"], **headers}
        try:
            self.connection.request(method, path, body, headers)
            answer = self.connection.getresponse()
            response = Response(answer.status, answer.headers, answer.read())
        except (OSError, HTTPException) as error:
            # The next request connects afresh.
            self.close()
            raise ConnectionError(error) from error
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        return response

    def close(self) -> None:
        self.connection.close()


class Server:
    """`serve`, with `env` added to this process's environment. It keeps its port when started again."""

    def __init__(
        self,
        env: Mapping[str, str],
        workers: int = 1,
        *,
        program: Sequence[str] = MANAGE,
        options: Sequence[str] = (),
        log: IO[str] | None = None,
    ) -> None:
        self.port = free_port()
        self._command = [*program, "serve", f"--port={self.port}", f"--workers={workers}", *options]
        self._env, self._log = {**os.environ, **env}, log

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        self.process = subprocess.Popen(
            self._command, env=self._env, stdout=self._log or subprocess.DEVNULL, stderr=self._log, process_group=0
        )
        deadline = time.monotonic() + PATIENCE
        while not self._answers():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start: {' '.join(self._command)}")
            time.sleep(0.1)

    def kill(self) -> None:
        """With SIGKILL, workers and all."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        # The workers die a moment later, and hold the port until then.
        while self._answers():
            time.sleep(0.1)

    def pids(self) -> list[int]:
        """The server's children, on Linux: its web workers, and the background worker."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [int(pid) for children in threads for pid in children.read_text().split()]

    def background_pid(self) -> int:
        return next(pid for pid in self.pids() if b"--child" in Path(f"/proc/{pid}/cmdline").read_bytes())

    def web_pids(self) -> list[int]:
        return [pid for pid in self.pids() if pid != self.background_pid()]

    def _answers(self) -> bool:
        visitor = Visitor(self.port)
        try:
            visitor.get("/health/")
        except ConnectionError:
            return False
        visitor.close()
        return True
