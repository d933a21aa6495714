"""Creating a campaign, and managing its members."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locking import lock_user
from accounts.models import User
from games import quotas
from games.errors import Refusal
from games.ledger.draft import Draft
from games.ledger.shapes import JoinDetail
from games.ledger.writer import append, new_seed
from games.locking import lock_campaign, locked, stamp
from games.models import Campaign, Invitation, Scene, Seat, SeatRequest, Speaker, Visibility
from games.services.casting import save_scene
from games.services.slugs import free_slug
from games.services.versions import keep_front_page


@transaction.atomic
def create_campaign(
    *, user: User, name: str, system: str, game: str = "", front_page: str = "", slug: str = ""
) -> Seat:
    hold(user)
    quotas.require_room_for_campaign(user.pk)
    slug = slug or free_slug(name, Campaign.objects.all(), fallback="partida")
    details = {"name": name, "system": system, "game": game, "front_page": front_page}
    campaign, is_new = Campaign.objects.get_or_create(slug=slug, defaults=details)
    if not is_new:
        # Someone took the slug in the same instant.
        return create_campaign(user=user, **details)
    Speaker.objects.create(campaign=campaign, kind=Speaker.Kind.NARRATOR)
    Invitation.objects.create(campaign=campaign, role=Seat.Role.PLAYER)
    seat = take_seat(campaign, user, Seat.Role.GM)
    keep_front_page(seat=seat, before="", after=front_page)
    save_scene(seat=seat, scene=Scene(title=_("First scene"), takes_newcomers=True), cast=[])
    save_scene(seat=seat, scene=Scene(title=_("Off topic"), off_topic=True), cast=[])
    return seat


def start_playing(*, seat: Seat) -> None:
    with locked(seat):
        Campaign.objects.filter(pk=seat.campaign_id, status=Campaign.Status.RECRUITING).update(
            status=Campaign.Status.PLAYING
        )


@transaction.atomic
def join(*, user: User, invitation: Invitation) -> Seat:
    hold(user)
    campaign = lock_campaign(invitation.campaign)
    if campaign.put_away:
        raise Refusal(_("This campaign has been put away."))
    if not Invitation.objects.filter(pk=invitation.pk).exists():
        raise Refusal(_("This invitation has been revoked. Ask the GM for a new one."))
    seat = campaign.seats.filter(user=user, closed_at=None).first() or take_seat(campaign, user, invitation.role)
    if seat.role != Seat.Role.SPECTATOR:
        _end_request(campaign, user)
    # Their news must not go on saying that they have no seat.
    refused = [SeatRequest.Status.DECLINED, SeatRequest.Status.LAPSED]
    campaign.seat_requests.filter(user=user, status__in=refused).update(in_news=False)
    return seat


def _end_request(campaign: Campaign, user: User | None) -> None:
    """Whoever gets a seat by another way no longer needs an answer."""
    campaign.seat_requests.filter(user=user, status=SeatRequest.Status.PENDING).delete()


def hold(user: User) -> None:
    """An account that is being deleted must take no new seat."""
    if not lock_user(user):
        raise Refusal(_("Your account has been deleted."))


def operator_seat(campaign: Campaign) -> Seat:
    """The seat under which the operator's erasures enter the ledger. The caller holds the lock."""
    return campaign.seats.filter(role=Seat.Role.OPERATOR).first() or take_seat(campaign, None, Seat.Role.OPERATOR)


def take_seat(campaign: Campaign, user: User | None, role: str) -> Seat:
    """The caller holds the campaign's lock."""
    closed_at = None if user else timezone.now()
    seat = Seat.objects.create(campaign=campaign, user=user, role=role, pending_seed=new_seed(), closed_at=closed_at)
    # It draws no dice: it commits to the seed of the seat's first roll.
    append(Draft(seat=seat, kind="join", visibility=Visibility.PUBLIC, detail=JoinDetail(role=str(role))))
    return seat


def set_role(*, seat: Seat, member: Seat, role: str) -> None:
    with locked(seat):
        if role != Seat.Role.GM:
            _keep_a_gm(member)
        if role == Seat.Role.SPECTATOR:
            member.speakers.update(player=None)
        else:
            _end_request(seat.campaign, member.user)
        Seat.objects.filter(pk=member.pk).update(role=role)


def close_seat(*, seat: Seat, member: Seat) -> None:
    """Remove a member, or leave. Their characters pass to the GMs."""
    with locked(seat):
        _keep_a_gm(member)
        vacate(member)
        if member != seat:
            # The removed member knows the invitation link, and could use it to rejoin.
            for invitation in seat.campaign.invitations.all():
                renew_invitation(campaign=seat.campaign, role=invitation.role)


def vacate(seat: Seat) -> None:
    seat.speakers.update(player=None)
    # Their news must not go on saying that they have a seat.
    seat.campaign.seat_requests.filter(user=seat.user_id, status=SeatRequest.Status.ACCEPTED).delete()
    Seat.objects.filter(pk=seat.pk).update(closed_at=timezone.now())
    stamp(seat.campaign)


def _keep_a_gm(leaving: Seat) -> None:
    if not leaving.campaign.seats.filter(role=Seat.Role.GM, closed_at=None).exclude(pk=leaving.pk).exists():
        raise Refusal(_("A campaign needs a GM. Name another one first."))


@transaction.atomic
def renew_invitation(*, campaign: Campaign, role: str) -> Invitation:
    revoke_invitation(campaign=lock_campaign(campaign), role=role)
    return Invitation.objects.create(campaign=campaign, role=role)


def revoke_invitation(*, campaign: Campaign, role: str) -> None:
    campaign.invitations.filter(role=role).delete()
