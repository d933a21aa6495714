import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.conf import settings

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_CHECKS = 10


@contextmanager
def kept_running(*command: str, env: Mapping[str, str]) -> Iterator[None]:
    """Run a management command in a process of its own, and start it again if it ends."""

    def start() -> subprocess.Popen[bytes]:
        # A checkout's packages can only be imported from its root.
        return subprocess.Popen(
            [sys.executable, "-m", "django", *command],
            cwd=settings.ROOT,
            env={**os.environ, "CUBILETE_DATA": str(settings.DATA), **env},
        )

    def watch(child: subprocess.Popen[bytes]) -> None:
        while not done.wait(SECONDS_BETWEEN_CHECKS):
            if child.poll() is not None:
                logger.error("%s ended with status %s, and is starting again.", command[0], child.returncode)
                child = start()
        child.terminate()
        child.wait()

    done = threading.Event()
    watcher = threading.Thread(target=watch, args=[start()], daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
