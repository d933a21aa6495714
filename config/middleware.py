from collections.abc import Callable
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

from accounts.http import Handler
from config.errors import signed_out, typed_text
from games.views.http import HtmxRequest


def private_pages(get_response: Handler) -> Callable[[HtmxRequest], HttpResponse]:
    """Keep pages out of shared caches, and have htmx follow a redirect as the browser would."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and request.htmx:
            response = _client_redirect(request, response)
        elif response.status_code == 302 and _leads_to_sign_in(response) and typed_text(request):
            response = signed_out(request, _sign_in_from(request.headers.get("Referer", "/")))
        response.headers.setdefault("Cache-Control", "private, no-cache")
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def _leads_to_sign_in(redirect: HttpResponse) -> bool:
    return redirect["Location"].startswith(reverse("account_login"))


def _sign_in_from(page: str) -> str:
    """After signing in, return to the page, and not to a fragment of it or to its form's action."""
    return redirect_to_login(urlsplit(page).path)["Location"]


def _client_redirect(request: HtmxRequest, redirect: HttpResponse) -> HttpResponse:
    location = redirect["Location"]
    if _leads_to_sign_in(redirect):
        location = _sign_in_from(request.htmx.current_url or "/")
    headers = {name: value for name, value in redirect.items() if name != "Location"}
    response = HttpResponseClientRedirect(location, headers=headers)
    response.cookies = redirect.cookies
    return response
