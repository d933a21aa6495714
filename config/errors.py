"""Error pages. They name the cause and hand back whatever was typed."""

import logging
import sys

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpResponse, QueryDict
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.http import Handler
from config.storage import NO_ROOM
from games.errors import Hidden, Refusal
from games.views.http import HtmxRequest

logger = logging.getLogger(__name__)

WORTH_KEEPING = ("story", "notes", "reason", "description", "front_page", "gear", "text")
SHEET_PROSE = ("edges", "hindrances", "powers", "merits", "convictions", "touchstones")


def error_page(request: HtmxRequest, status: int, title: str, message: str, *, sign_in: str = "") -> HttpResponse:
    if request.htmx:
        # The page stays as it is, and shows this as a notice.
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    sent = _sent(request)
    context = {
        "title": title,
        "message": message,
        "typed": typed_text(request),
        "sign_in": sign_in,
        # A form with a nonce is carried out once, however often it is sent.
        "again": list(sent.lists()) if status == 503 and "nonce" in sent and not request.FILES else [],
        "footer_notice": settings.FOOTER_NOTICE,
    }
    # Rendered without the request, whose user would need the database.
    return HttpResponse(render_to_string("error.html", context), status=status)


def typed_text(request: HtmxRequest) -> list[str]:
    sent = _sent(request)
    return [str(sent[field]) for field in (*WORTH_KEEPING, *SHEET_PROSE) if sent.get(field)]


def _sent(request: HtmxRequest) -> QueryDict:
    try:
        return request.POST
    except (OSError, SuspiciousOperation, MultiPartParserError):
        return QueryDict()


def storage_failure(request: HtmxRequest, exception: BaseException | None) -> HttpResponse | None:
    if isinstance(exception, OperationalError | InterfaceError):
        message = _("The database is busy, full or out of reach. Try again in a moment: nothing is sent twice.")
    elif isinstance(exception, OSError) and exception.errno in NO_ROOM:
        message = _("The server's disk is full. Tell whoever runs the site, and try again later.")
    else:
        return None
    logger.error("Storage failed: %s", exception)
    title = _("Not saved yet") if request.method == "POST" else _("Not available just now")
    return error_page(request, 503, title, message)


def bad_request(request: HtmxRequest, exception: Exception) -> HttpResponse:
    # A session that cannot be saved is reported as a bad request, whatever the cause.
    cause = exception.__context__ if isinstance(exception, SessionInterrupted) else None
    if cause and (page := storage_failure(request, cause.__context__)):
        return page
    message = _("The request was malformed or too large, or used an address that this site does not answer to.")
    return error_page(request, 400, _("That could not be read"), message)


def forbidden(request: HtmxRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, _("Not allowed"), _("Your seat at this table does not allow that."))


def not_found(request: HtmxRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, _("Nothing here"), _("This page does not exist, or it is not for you to see."))


def server_error(request: HtmxRequest) -> HttpResponse:
    # Middleware reads the session, and what fails there does not pass through `process_exception`.
    return storage_failure(request, sys.exception()) or error_page(
        request, 500, _("Something broke"), _("The fault is ours, and it has been logged. Try again.")
    )


def too_many(request: HtmxRequest) -> HttpResponse:
    return error_page(request, 429, _("Too many attempts"), _("Wait a few minutes, then try again."))


def stale_form(request: HtmxRequest, reason: str = "") -> HttpResponse:
    message = _("This page is too old to send from. Reload it and try again.")
    return error_page(request, 403, _("The form has expired"), message)


def signed_out(request: HtmxRequest, sign_in: str) -> HttpResponse:
    message = _("You have been signed out, so this was not sent. Copy your text, and sign in again.")
    return error_page(request, 403, _("Not saved yet"), message, sign_in=sign_in)


class ErrorPages:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HtmxRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            # PostgreSQL cannot even compare with a NUL.
            return bad_request(request, ValueError())
        return self.get_response(request)

    def process_exception(self, request: HtmxRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Hidden):
            return not_found(request, exception)
        if isinstance(exception, Refusal):
            return error_page(request, exception.status, _("That cannot be done"), str(exception))
        return storage_failure(request, exception)
