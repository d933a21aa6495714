"""Version 1 of the ledger's format, as docs/ledger.md gives it. Pure: the verifier shares it."""

import hashlib
import hmac
import json
import re
from typing import Any

VERSION = 1
EXPORT_FORMAT = "cubilete-ledger"
NO_PREVIOUS = "0" * 64
NONCE = re.compile(r"[0-9a-f]{16,64}")

_encoder = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, check_circular=False)


def canon(value: object) -> str:
    return _encoder.encode(value)


def digest(tag: str, text: str) -> str:
    return hashlib.sha256(f"cubilete/{tag}\n{text}".encode()).hexdigest()


def export_line(hash: str, envelope: str, body: str, text: str) -> str:
    """From the parts' canonical texts."""
    return f'{{"hash":"{hash}","envelope":{envelope},"body":{body},"text":{text}}}\n'


def draw(seed: str, nonce: str, counter: int, sides: int) -> tuple[int, int]:
    """A face, and the counter for the next die."""
    # Numbers past the last whole multiple of `sides` would favour the low faces.
    limit = 2**64 - 2**64 % sides
    while True:
        number = int.from_bytes(hmac.digest(bytes.fromhex(seed), f"{nonce}:{counter}".encode(), "sha256")[:8])
        counter += 1
        if number < limit:
            return number % sides + 1, counter


def value_at(data: Any, path: str) -> Any:
    """Follow a path such as `shots.1.damage`."""
    for key in path.split("."):
        data = data[int(key)] if isinstance(data, list) else data[key]
    return data
