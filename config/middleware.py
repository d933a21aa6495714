from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect

from accounts.http import Handler
from games.views.http import is_htmx


def private_pages(get_response: Handler) -> Handler:
    """Keep pages out of shared caches, and have htmx follow a redirect as the browser would."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and is_htmx(request):
            response = _client_redirect(request, response)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


def _client_redirect(request: HttpRequest, redirect: HttpResponse) -> HttpResponse:
    location = redirect["Location"]
    if location.startswith(reverse("account_login")):
        # After signing in, return to the page and not to its fragment.
        location = redirect_to_login(urlsplit(request.headers.get("HX-Current-URL", "/")).path)["Location"]
    response = HttpResponseClientRedirect(location)
    response.cookies = redirect.cookies
    if "HX-Trigger" in redirect:
        response["HX-Trigger"] = redirect["HX-Trigger"]
    return response
