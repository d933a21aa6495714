"""Middleware for how requests and responses travel, whatever page they are for."""

from collections.abc import Callable

from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.middleware.gzip import GZipMiddleware

Handler = Callable[[HttpRequest], HttpResponseBase]

ALREADY_COMPRESSED = ("image/png", "image/webp", "application/zip")


class Compression(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(ALREADY_COMPRESSED) or response.status_code == 206:
            return response
        if isinstance(response, FileResponse):
            # Compressed as a stream it would have no length, and Waitress would close the connection after it.
            response = _read_whole(response)
        return super().process_response(request, response)


def _read_whole(response: FileResponse) -> HttpResponse:
    whole = HttpResponse(response.getvalue(), status=response.status_code, headers=response.headers)
    if response.file_to_stream:
        response.file_to_stream.close()
    return whole


def no_body_for_head(get_response: Handler) -> Handler:
    """Django leaves this to the server, and Waitress to the application."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.method == "HEAD" and isinstance(response, StreamingHttpResponse):
            response.streaming_content = []
        elif request.method == "HEAD" and isinstance(response, HttpResponse):
            response.content = b""
        return response

    return middleware


def no_nul_in_cookies(get_response: Handler) -> Handler:
    """A cookie can spell one as `\\000`, and PostgreSQL cannot even compare with it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if "\0" not in value}
        return get_response(request)

    return middleware
