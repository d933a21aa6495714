from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt

from accounts.models import User
from notifications.mail import subscribers


# A mail client posts here with no cookie (RFC 8058). The signed token is the proof.
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    user = subscribers.owner_of(token)
    if not user:
        raise Http404
    if request.method == "POST":
        subscribers.unsubscribe(user=user)
    return render(request, "notifications/unsubscribe.html", {"done": user.mail == User.Mail.NONE})
