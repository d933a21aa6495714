from dataclasses import replace
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.audience import Reader, open_seats
from games.errors import Refusal
from games.forms import RoleForm
from games.markup import to_html
from games.models import Invitation, Seat
from games.reading import previews, waiting
from games.services import seating
from games.views.access import for_gms, for_members
from games.views.http import unindexed
from games.views.sending import changes_once, editing, still_as_drawn

INVITED = [Seat.Role.PLAYER, Seat.Role.SPECTATOR]


@for_members
def members(request: HttpRequest, reader: Reader) -> HttpResponse:
    seats = list(waiting.members(reader))
    gms = [seat for seat in seats if seat.is_gm]
    rows = [(seat, RoleForm(member=seat)) for seat in seats]
    context: dict[str, object] = {"members": rows, "only_gm": gms[0] if len(gms) == 1 else None}
    if reader.is_gm:
        invitations = {each.role: each for each in reader.campaign.invitations.all()}
        context["invitations"] = [(role, invitations.get(role)) for role in INVITED]
        context["origin"] = request.build_absolute_uri("/").removesuffix("/")
    return render(request, "games/members.html", context)


@changes_once
@require_POST
@for_gms
def invitation(request: HttpRequest, reader: Reader, role: str) -> HttpResponse:
    if role not in INVITED:
        raise Http404
    change = seating.revoke_invitation if "revoke" in request.POST else seating.renew_invitation
    with editing(request, reader) as reader:
        current = reader.campaign.invitations.filter(role=role).first()
        if still_as_drawn(request, current.token if current else ""):
            change(campaign=reader.campaign, role=role)
    return redirect("members", reader.campaign.slug)


@changes_once
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.select_related("campaign").filter(token=token).first()
    if not invitation:
        return render(request, "games/no_invitation.html", status=404)
    if request.user.is_authenticated:
        if request.method == "POST":
            seating.join(user=request.user, invitation=invitation)
        if open_seats(request.user).filter(campaign=invitation.campaign).exists():
            return redirect(invitation.campaign)
    if invitation.campaign.put_away:
        raise Refusal(_("This campaign has been put away."))
    return unindexed(render(request, "games/join.html", _presentation(invitation)))


def _presentation(invitation: Invitation) -> dict[str, object]:
    """Its pictures are asked for beneath the invitation's own address, which is what gives the right to see them."""
    campaign, path = invitation.campaign, invitation.get_absolute_url()
    cover_url = campaign.cover_url and path + campaign.cover_url.removeprefix("/")
    return {
        "invitation": invitation,
        "cover_url": cover_url,
        "pitch": mark_safe(to_html(campaign.front_page).replace('="/i/', f'="{path}i/')),
        "link_preview": replace(previews.of_campaign(campaign, path), image_path=cover_url),
    }


@changes_once
@require_POST
@for_gms
def set_role(request: HttpRequest, reader: Reader, seat_id: UUID) -> HttpResponse:
    with editing(request, reader) as reader:
        member = _member(reader, seat_id)
        form = RoleForm(request.POST, member=member)
        lost = list(member.speakers.order_by("name")) if form["role"].data == Seat.Role.SPECTATOR else []
        # The warning that was agreed to must have named these very characters.
        seen = " ".join(str(speaker.id) for speaker in lost)
        if form.is_valid() and (not lost or request.POST.get("seen") == seen):
            seating.set_role(seat=reader.seat, member=member, role=form.cleaned_data["role"])
            return redirect("members", reader.campaign.slug)
    names = get_text_list([speaker.name for speaker in lost], _("and"))
    return render(request, "games/role.html", {"form": form, "member": member, "lost": names, "seen": seen})


@changes_once
@for_members
def close_seat(request: HttpRequest, reader: Reader, seat_id: UUID) -> HttpResponse:
    member = _member(reader, seat_id)
    leaving = member == reader.seat
    if not (leaving or reader.is_gm):
        raise Http404
    if request.method == "POST":
        seating.close_seat(seat=reader.seat, member=member)
        return redirect("news") if leaving else redirect("members", reader.campaign.slug)
    if leaving:
        title, text = _("Leave this campaign"), _("You will no longer read it. Your characters pass to the GM.")
        if reader.campaign.is_public:
            text = _("You will read only what anyone can, your public posts included. Your characters pass to the GM.")
    else:
        title = _("Remove %(name)s") % {"name": member.name}
        text = _("Their access ends at once, their characters pass to you, and the invitation links are renewed.")
    return render(request, "form_page.html", {"title": title, "text": text, "submit": title})


def _member(reader: Reader, seat_id: UUID) -> Seat:
    return get_object_or_404(reader.campaign.seats, pk=seat_id, closed_at=None)
