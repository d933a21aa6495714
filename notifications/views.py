"""What a phone needs to install the site, none of which is private; and dismissing a loss."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.http import SignedInRequest

PAGE_COLOUR, BANNER_COLOUR = "#fbf8f1", "#2a1612"


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"app/icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "id": reverse("news"),
        "name": "Cubilete",
        "description": _("Role-playing by post"),
        "lang": get_language(),
        "start_url": reverse("news"),
        "display": "standalone",
        "background_color": PAGE_COLOUR,
        "theme_color": BANNER_COLOUR,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")


def service_worker(request: HttpRequest) -> HttpResponse:
    """It is not a static file, since a worker looks after only what is under its own address."""
    return HttpResponse(render_to_string("notifications/service-worker.js"), content_type="text/javascript")


def offline(request: HttpRequest) -> HttpResponse:
    # Drawn with no request, so that nothing of its user can be in the copy that the phone keeps.
    return HttpResponse(render_to_string("notifications/offline.html"))


@require_POST
@login_required
def dismiss_loss(request: SignedInRequest, loss_id: int) -> HttpResponse:
    request.user.losses.filter(id=loss_id).delete()
    return redirect("news")
