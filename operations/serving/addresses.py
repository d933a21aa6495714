"""Where the site listens, and by what names it is reached."""

import errno
import socket
import sys
from ipaddress import ip_address

import ifaddr
from django.core.management import CommandError

STALLED_READER_SECONDS = 120


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def bracketed(address: str) -> str:
    return f"[{address}]" if ":" in address else address


def reached_at(address: str) -> list[str]:
    """The addresses that lead to a server listening on this one, loopback last."""
    listening = ip_address(address)
    if not listening.is_unspecified:
        return [address]
    own = [ip.ip if isinstance(ip.ip, str) else ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return sorted((each for each in own if ip_address(each).version <= listening.version), key=is_loopback)


def listen(address: str, port: int) -> socket.socket:
    is_ipv6 = ip_address(address).version == 6
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family, dualstack_ipv6=address == "::")
    except OSError as error:
        causes = {
            errno.EADDRINUSE: f"Port {port} is taken. Stop what is using it, or pass another with --port.",
            errno.EADDRNOTAVAIL: f"{address} is not an address of this machine.",
            errno.EACCES: f"This user may not listen on port {port}. Pass a higher one with --port.",
        }
        raise CommandError(causes.get(error.errno or 0, str(error))) from None
    if sys.platform == "linux":
        # Waitress would wait for ever on a client that has stopped reading. Connections inherit this.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_READER_SECONDS * 1000)
    return listener
