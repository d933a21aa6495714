from allauth.account.views import password_reset, signup
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import recovery
from accounts.forms import PreferencesForm, RecoveryForm
from accounts.http import SignedInRequest
from accounts.locking import lock_user
from accounts.models import User


@login_required
def preferences(request: SignedInRequest) -> HttpResponse:
    form = PreferencesForm(instance=request.user)
    if request.method == "POST":
        with transaction.atomic():
            user = _locked(request)
            form = PreferencesForm(request.POST, instance=user)
            if form.is_valid():
                form.save()
    if form.is_valid():
        with translation.override(user.language or translation.get_language_from_request(request)):
            messages.success(request, _("Saved."))
        return redirect("preferences")
    return render(request, "account/preferences.html", {"form": form, "seen": recovery.code_fingerprint(request.user)})


@require_POST
@login_required
def new_recovery_code(request: SignedInRequest) -> HttpResponse:
    with transaction.atomic():
        user = _locked(request)
        code = recovery.replace_code(user=user, seen=request.POST.get("seen", ""), nonce=request.POST.get("nonce", ""))
    if code:
        messages.warning(request, recovery.notice(code))
    else:
        messages.warning(request, _("No new code was made: yours changed after that page was drawn, and still works."))
    return redirect("preferences")


def _locked(request: SignedInRequest) -> User:
    user = lock_user(request.user)
    if not user:
        raise Http404
    return user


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
