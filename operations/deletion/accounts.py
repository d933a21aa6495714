"""Deleting an account. Its words go, its dice stay, and every ledger still verifies."""

from functools import partial

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.locking import lock_user
from accounts.models import User
from games.errors import Refusal
from games.ledger import reasons
from games.ledger.erasure import erase_texts, scrub_files
from games.locking import lock_campaign, stamp
from games.models import Campaign, Image, Mention, Post, Revision, Seat
from games.services import publishing, seating
from operations.deletion.prose import erase_prose
from rolls.models import PreparedTurn


def campaigns_needing(user: User) -> QuerySet[Campaign]:
    """Those where others would be left with no GM."""
    seats = Seat.objects.filter(campaign=OuterRef("id"), closed_at=None)
    gms = seats.filter(role=Seat.Role.GM)
    return Campaign.objects.filter(
        Exists(gms.filter(user=user)), ~Exists(gms.exclude(user=user)), Exists(seats.exclude(user=user))
    ).order_by("name")


@transaction.atomic
def delete_account(*, user: User, hand_over: bool = False) -> None:
    """A GM sees every secret, so nobody becomes one unless `hand_over` asks for it."""
    # Held, so that the account takes no new seat meanwhile.
    if not lock_user(user):
        return
    # Those where it has asked for a seat are locked too, or a GM could be giving it one.
    involved = Q(id__in=user.seats.values("campaign")) | Q(id__in=user.seat_requests.values("campaign"))
    campaigns = [lock_campaign(each) for each in Campaign.objects.filter(involved).order_by("id")]
    for campaign in campaigns_needing(user):
        if not hand_over:
            raise Refusal(_("%(campaign)s would be left with no GM.") % {"campaign": campaign.name})
        _promote_heir(campaign, user)
    for campaign in campaigns:
        if seats := list(campaign.seats.filter(user=user)):
            _leave(campaign, seats)
    # The stronger lock keeps out a row that would point at the account. Any sooner, it would deadlock with a move.
    User.objects.select_for_update().get(pk=user.pk).delete()
    transaction.on_commit(scrub_files)


def _promote_heir(campaign: Campaign, user: User) -> None:
    # By role, players sort before spectators.
    heir = campaign.seats.filter(closed_at=None).exclude(user=user).order_by("role", "joined_at")[0]
    Seat.objects.filter(pk=heir.pk).update(role=Seat.Role.GM)


def _leave(campaign: Campaign, seats: list[Seat]) -> None:
    _erase_posts(seats)
    erase_prose(campaign, seats)
    erase_images(seats)
    _erase_reasons(campaign, seats)
    for seat in seats:
        if not seat.closed_at:
            seating.vacate(seat)
    if not campaign.seats.filter(closed_at=None).exists():
        campaign.invitations.all().delete()
        publishing.shut(campaign)
        Campaign.objects.filter(pk=campaign.pk).update(status=Campaign.Status.FINISHED)
    stamp(campaign)


def _erase_posts(seats: list[Seat]) -> None:
    PreparedTurn.objects.filter(author__in=seats).delete()
    posts = Post.objects.filter(author__in=seats)
    Revision.objects.filter(post__in=posts).delete()
    Mention.objects.filter(post__in=posts).delete()
    Post.images.through.objects.filter(post__in=posts).delete()
    posts.update(story="", story_html="", notes="", notes_html="", search="", edited_at=None)
    posts.filter(has_entries=False, withdrawn_at=None, erased_at=None).update(withdrawn_at=timezone.now())


def erase_images(seats: list[Seat]) -> None:
    images = Image.objects.filter(uploader__in=seats)
    for name in images.values_list("file", flat=True):
        transaction.on_commit(partial(default_storage.delete, name))
    images.delete()


def _erase_reasons(campaign: Campaign, seats: list[Seat]) -> None:
    if seqs := reasons.written_by({seat.id for seat in seats}):
        erase_texts(seat=seating.operator_seat(campaign), seqs=seqs)
