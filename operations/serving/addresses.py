"""Where the site listens, and by what names it is reached."""

import errno
import socket
from ipaddress import ip_address

import ifaddr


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


def why_cannot_listen(address: str, port: int) -> str:
    """Why a server could not listen there. Granian would quietly share a port with another Granian."""
    try:
        socket.create_server((address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET).close()
    except OSError as error:
        return {
            errno.EADDRINUSE: f"Port {port} is taken. Stop what is using it, or pass another with --port.",
            errno.EADDRNOTAVAIL: f"{address} is not an address of this machine.",
            errno.EACCES: f"This user may not listen on port {port}. Pass a higher one with --port.",
        }.get(error.errno or 0, str(error))
    return ""
