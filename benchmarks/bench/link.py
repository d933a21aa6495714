"""A phone's link to a server on loopback: a relay that delays each byte, and each new connection by a round trip."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue
from typing import Self

ROUND_TRIP = 0.150
BYTES_A_SECOND = 1_600_000 / 8
PACKET = 1460


class Direction:
    """All connections share its bandwidth."""

    def __init__(self) -> None:
        self._free_at, self._lock = 0.0, threading.Lock()

    def arrival(self, size: int, *, not_before: float) -> float:
        with self._lock:
            self._free_at = max(self._free_at, time.monotonic()) + size / BYTES_A_SECOND
            return max(self._free_at, not_before) + ROUND_TRIP / 2


class Link:
    def __init__(self, server_port: int) -> None:
        self._server_port, self._listener = server_port, socket.create_server(("127.0.0.1", 0))
        self._up, self._down = Direction(), Direction()
        self._open: list[socket.socket] = []
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error: object) -> None:
        self.hang_up()
        self._listener.close()

    def hang_up(self) -> None:
        """No connection lasts from one visit to the next."""
        while self._open:
            with self._open.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                phone, _address = self._listener.accept()
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._open += [phone, server]
                _carry(phone, server, self._up, not_before=time.monotonic() + ROUND_TRIP)
                _carry(server, phone, self._down, not_before=0)


def _carry(source: socket.socket, target: socket.socket, direction: Direction, *, not_before: float) -> None:
    packets: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def send() -> None:
        with suppress(OSError):
            while packet := source.recv(PACKET):
                arrival = direction.arrival(len(packet), not_before=not_before)
                packets.put((arrival, packet))
                # It waits for its packet to be nearly sent, so that connections take turns.
                time.sleep(max(0, arrival - ROUND_TRIP / 2 - PACKET / BYTES_A_SECOND - time.monotonic()))
        packets.put((0, b""))

    def deliver() -> None:
        with suppress(OSError):
            for arrival, packet in iter(packets.get, (0, b"")):
                time.sleep(max(0, arrival - time.monotonic()))
                target.sendall(packet)
            target.shutdown(socket.SHUT_WR)

    for half in (send, deliver):
        threading.Thread(target=half, daemon=True).start()
