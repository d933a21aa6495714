"""A job in a process of its own, which imports this module before Django is set up."""

import multiprocessing
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

import django

from games.errors import Hidden
from games.long_work.progress import Progress

if TYPE_CHECKING:
    from games.long_work.jobs import Job

# Pages come first. Much lower, and a busy site would hardly ever finish an export.
NICENESS = 5


class JobFailed(Exception):
    """It breaks off the download, so that part of a file never passes for the whole."""


def pieces_from_another_process(job: "Job", report: Callable[[int], None]) -> Iterator[bytes]:
    # A fork would copy the locks that this process's other threads hold.
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_do, args=[pickle.dumps(job), sender], daemon=True)
    with sender:
        process.start()
    try:
        with receiver, suppress(EOFError):
            while True:
                message = receiver.recv()
                if isinstance(message, int):
                    report(message)
                elif isinstance(message, Hidden):
                    raise message
                else:
                    yield message
        process.join()
        if process.exitcode:
            raise JobFailed(f"{job.work.__name__} ended with status {process.exitcode}.")
    finally:
        process.kill()
        process.join()


def _do(pickled_job: bytes, sender: Connection) -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    django.setup()
    job: Job = pickle.loads(pickled_job)
    # The pipe breaks when nobody is waiting any more.
    with suppress(BrokenPipeError):
        try:
            for piece in job.pieces(Progress(sender.send)):
                sender.send(piece)
        except Hidden as error:
            # Its reader was dismissed while it waited, which is no fault of the site's.
            sender.send(error)
