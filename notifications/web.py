"""One request to a push service or to Discord, and what its answer means."""

from collections.abc import Collection, Mapping
from datetime import timedelta

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from notifications import addresses
from notifications.channel import Gone, NotNow, Refused

TIMEOUT_SECONDS = 10
PASSING = (408, 429)


def post(
    address: str,
    body: bytes,
    headers: Mapping[str, str],
    *,
    gone: Collection[int],
    query: Mapping[str, str] | None = None,
) -> None:
    """`gone` has the statuses by which this service says that the address no longer exists."""
    # It was checked when it was given, but it may have come in a backup.
    if not addresses.may_be_called(address):
        raise Gone("not a known service")
    try:
        response = requests.post(
            address, body, params=query, headers=headers, timeout=TIMEOUT_SECONDS, allow_redirects=False
        )
    except requests.RequestException as error:
        # Its message has the address, which is a secret.
        raise NotNow(type(error).__name__) from None
    status = response.status_code
    if 200 <= status < 300:
        return
    reply = " ".join(f"{status} {response.text[:150]}".split())
    if status in gone:
        raise Gone(reply)
    if status in PASSING or status >= 500:
        raise NotNow(reply, _retry_after(response))
    raise Refused(reply)


def _retry_after(response: requests.Response) -> timedelta:
    try:
        return timedelta(seconds=Retry().parse_retry_after(response.headers.get("Retry-After", "0")))
    except (InvalidHeader, OverflowError):
        return timedelta()
