"""Error pages. They name the cause and hand back whatever was typed."""

import logging
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.errors import Refusal

logger = logging.getLogger(__name__)

WORTH_KEEPING = ("story", "notes", "reason", "description", "front_page", "gear", "text")


def error_page(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        # The page stays as it is, and shows this as a notice.
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    typed = [request.POST[field] for field in WORTH_KEEPING if request.POST.get(field)]
    # Rendered without the request, whose user would need the database.
    page = render_to_string("error.html", {"title": title, "message": message, "typed": typed})
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("The request was malformed or too large, or used an address that this site does not answer to.")
    return error_page(request, 400, _("That could not be read"), message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, _("Not allowed"), _("Your seat at this table does not allow that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 404, _("Nothing here"), _("This page does not exist, or it is not for you to see."))


def server_error(request: HttpRequest) -> HttpResponse:
    return error_page(request, 500, _("Something broke"), _("The fault is ours, and it has been logged. Try again."))


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This page is too old to send from. Reload it and try again.")
    return error_page(request, 403, _("The form has expired"), message)


class ErrorPages:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            # PostgreSQL cannot even compare with a NUL.
            return bad_request(request, ValueError())
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Refusal):
            return error_page(request, exception.status, _("That cannot be done"), str(exception))
        if isinstance(exception, OperationalError | InterfaceError):
            logger.error("The database failed: %s", exception)
            message = _("The database is busy, full or out of reach. Try again in a moment: nothing is sent twice.")
            return error_page(request, 503, _("Not saved yet"), message)
        return None
