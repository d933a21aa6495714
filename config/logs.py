"""Paths can hold invitation, reset and unsubscribe tokens, and a database's errors can quote rows."""

import logging
import re

from django.urls import Resolver404, resolve

NAMED_GROUP = re.compile(r"\(\?P(<\w+>).*?\)")
QUOTED_ROW = re.compile(r"^(DETAIL|CONTEXT): .*?(?=\n\n|\Z)", re.MULTILINE | re.DOTALL)


class RedactingFormatter(logging.Formatter):
    """Names a request by its route, as in `/join/<slug:token>/`."""

    def format(self, record: logging.LogRecord) -> str:
        if record.name.startswith("django.security"):
            # A refused request is not a bug, so it needs no traceback.
            record.exc_info = record.exc_text = None
        line = super().format(record).replace("to ALLOWED_HOSTS", "to CUBILETE_HOSTS")
        path = getattr(getattr(record, "request", None), "path", "/")
        if path != "/":
            route = _route(path)
            # Django escapes the path in its own messages.
            line = re.sub(
                "|".join(map(re.escape, {path, path.encode("unicode_escape").decode()})), lambda _: route, line
            )
        return QUOTED_ROW.sub(r"\1: (left out)", line)


def _route(path: str) -> str:
    try:
        return "/" + NAMED_GROUP.sub(r"\1", resolve(path).route).removesuffix("$")
    except Resolver404:
        return "(no such page)"
