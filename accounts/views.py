from allauth.account.views import password_reset, signup
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import recovery
from accounts.forms import PreferencesForm, RecoveryForm
from accounts.http import SignedInRequest


@login_required
def preferences(request: SignedInRequest) -> HttpResponse:
    form = PreferencesForm(request.POST or None, instance=request.user)
    if form.is_valid():
        user = form.save()
        with translation.override(user.language or translation.get_language_from_request(request)):
            messages.success(request, _("Saved."))
        return redirect("preferences")
    return render(request, "account/preferences.html", {"form": form})


@require_POST
@login_required
def new_recovery_code(request: SignedInRequest) -> HttpResponse:
    messages.warning(request, recovery.notice(recovery.issue_code(user=request.user)))
    return redirect("preferences")


def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request.POST or None)
    if form.is_valid():
        return redirect(recovery.reset_path(form.cleaned_data["user"]))
    return render(request, "account/recover.html", {"form": form})


def sign_up(request: HttpRequest) -> HttpResponse:
    try:
        return signup(request)
    except IntegrityError:
        # The name was taken after the form checked it. Checked again, the form says so.
        return signup(request)


def reset_password(request: HttpRequest) -> HttpResponse:
    return password_reset(request) if settings.MAIL_ENABLED else redirect("recover")
