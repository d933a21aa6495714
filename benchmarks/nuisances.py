"""Visitors who tie a site up: clients that stall, and members who ask for long work."""

import socket
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, islice

from benchmarks.server import Response, Visitor

STALLED = 50
UPLOAD_BYTES = 5_000_000


@contextmanager
def stalled_clients(port: int, session: str, *, upload: str, download: str) -> Iterator[None]:
    """Some stop within their headers, some within an upload, and the rest never read what they asked for."""
    common = f"Host: 127.0.0.1\r\nCookie: sessionid={session}; csrftoken={'a' * 32}\r\n"
    form = f"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: {UPLOAD_BYTES}\r\n"
    openings = [
        f"GET / HTTP/1.1\r\n{common}",
        f"POST {upload} HTTP/1.1\r\n{common}{form}\r\n--b\r\n",
        f"GET {download} HTTP/1.1\r\n{common}\r\n",
    ]
    with ExitStack() as stack:
        for opening in islice(cycle(openings), STALLED):
            stack.enter_context(stalled(port, opening))
        yield


def stalled(port: int, opening: str) -> socket.socket:
    client = socket.socket()
    # Otherwise the kernel would take a whole answer on the client's behalf.
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect(("127.0.0.1", port))
    client.sendall(opening.encode())
    return client


@contextmanager
def heavy_exports(port: int, session: str, campaign: str) -> Iterator[list["Future[Response]"]]:
    """Two archives and two CSV files, asked for at once."""

    def fetch(name: str) -> Response:
        with closing(Visitor(port, session)) as visitor:
            visitor.connection.timeout = None
            return visitor.get(f"{campaign}{name}")

    with ThreadPoolExecutor(4) as pool:
        yield [pool.submit(fetch, name) for name in ("archive.zip", "history.csv") * 2]
