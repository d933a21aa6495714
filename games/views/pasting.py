from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games import pasting
from games.limits import POST_LENGTH

# Word writes dozens of characters of HTML for each one of text.
HTML_LENGTH = 40 * POST_LENGTH


@require_POST
@login_required
def paste(request: HttpRequest) -> HttpResponse:
    """The clipboard's contents with their marks. A 204 leaves the plain text that the browser has already pasted."""
    text, html = request.POST.get("text", "").replace("\r\n", "\n"), request.POST.get("html", "")
    if len(text) > POST_LENGTH or len(html) > HTML_LENGTH:
        return HttpResponse(status=204)
    marked = pasting.to_marks(text=text, html=html)
    if marked is None:
        return HttpResponse(status=204)
    return HttpResponse(marked, content_type="text/plain; charset=utf-8")
