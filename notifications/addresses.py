"""The only addresses that the site calls at a user's word. Each is matched whole, so no parser can misread it."""

import re

# By each service's name, its hosts.
PUSH_SERVICES = {
    "Google": r"fcm\.googleapis\.com|jmt17\.google\.com",
    "Apple": r"[a-z0-9-]+\.push\.apple\.com",
    "Mozilla": r"updates\.push\.services\.mozilla\.com",
    "Microsoft": r"[a-z0-9-]+\.notify\.windows\.com",
}
PATH_AND_QUERY = r"/[A-Za-z0-9_.~:/?=&%+-]+"
WEBHOOK = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?"
    r"/webhooks/(?P<hook>[0-9]{1,20}/[A-Za-z0-9_-]{1,200})/?(?P<thread>\?thread_id=[0-9]{1,20})?"
)


def push_service(endpoint: str) -> str | None:
    for name, hosts in PUSH_SERVICES.items():
        if re.fullmatch(f"https://(?:{hosts}){PATH_AND_QUERY}", endpoint):
            return name
    return None


def discord_webhook(pasted: str) -> str | None:
    """The address in its one usual form, whichever of Discord's apps it was copied from."""
    match = WEBHOOK.fullmatch(pasted)
    if not match:
        return None
    return f"https://discord.com/api/webhooks/{match['hook']}{match['thread'] or ''}"


def may_be_called(address: str) -> bool:
    return bool(push_service(address) or discord_webhook(address))
