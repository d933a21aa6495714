from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.http import SignedInRequest
from games.views.http import tell_drafts
from operations.deletion import accounts
from operations.deletion.forms import DeleteAccountForm


@login_required
def delete_account(request: SignedInRequest) -> HttpResponse:
    form = DeleteAccountForm(request.POST or None, user=request.user)
    needing = accounts.campaigns_needing(request.user)
    if not needing and form.is_valid():
        owner = str(request.user.pk)
        accounts.delete_account(user=request.user)
        logout(request)
        messages.success(request, _("Your account has been deleted."))
        return tell_drafts(redirect("news"), departed=owner)
    return render(request, "deletion/account.html", {"form": form, "needing": needing})
