"""The processes that answer requests.

Waitress reads a whole request before it takes a thread for it, and keeps a whole answer until the client has taken it.
So a slow or stalled client holds a connection, and never a thread.
"""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterable
from multiprocessing.connection import wait
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections

logger = logging.getLogger(__name__)

# Long work may wait on eight of them: see `games/long_work/line.py`.
THREADS = 12
# With their temporary files, these stay within the 1,024 descriptors that most systems allow a process.
CONNECTIONS = 500
IDLE_SECONDS = 60
# Well above the largest picture, so that it is the form that says what the limit is.
LARGEST_REQUEST = 64 * 1024 * 1024
SECONDS_TO_FINISH = 10


def serve(listener: socket.socket, *, workers: int) -> None:
    """Keep that many processes answering on the socket, until interrupted or terminated."""
    signal.signal(signal.SIGTERM, _leave)
    processes = [_start(listener) for _ in range(workers)]
    try:
        while True:
            ended = wait([process.sentinel for process in processes])
            for index, process in enumerate(processes):
                if process.sentinel in ended:
                    process.join()
                    logger.error("A web worker ended with status %s, and is starting again.", process.exitcode)
                    # One that cannot start must not take a whole core in trying.
                    time.sleep(1)
                    processes[index] = _start(listener)
    except KeyboardInterrupt:
        return
    finally:
        _stop(processes)


def _leave(*signalled: object) -> None:
    sys.exit()


def _start(listener: socket.socket) -> multiprocessing.Process:
    process = multiprocessing.Process(target=_answer, args=[listener])
    process.start()
    return process


def _stop(processes: list[multiprocessing.Process]) -> None:
    for process in processes:
        process.terminate()
    for process in processes:
        process.join(SECONDS_TO_FINISH)
        process.kill()


def _answer(listener: socket.socket) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Waitress then lets the requests that are under way finish.
    signal.signal(signal.SIGTERM, _leave)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    waitress.serve(
        _giving_connections_back(get_wsgi_application()),
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        channel_timeout=IDLE_SECONDS,
        max_request_body_size=LARGEST_REQUEST,
        outbuf_high_watermark=sys.maxsize,
        asyncore_use_poll=True,
        # The settings decide whether a proxy's headers are trusted.
        clear_untrusted_proxy_headers=False,
        log_socket_errors=False,
        ident="",
    )


def _giving_connections_back(application: WSGIApplication) -> WSGIApplication:
    """Django does this when a response is closed. For a file, that is once it has been sent, and in another thread."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        response = application(environ, start_response)
        close_old_connections()
        return response

    return answer


def _end_with_parent() -> None:
    """A server that was killed must leave nothing holding its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
