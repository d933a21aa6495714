"""Every write to a campaign happens under its lock, one at a time."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.errors import Refusal
from games.ledger.format import NONCE, canon
from games.models import Campaign, Post, Seat, Submission
from games.models.campaigns import new_token
from games.quotas import keep_pace

ALREADY_SENT = gettext_lazy("This form was already sent with other values. Check the scene before sending it again.")


class AlreadySent(Refusal):
    def __init__(self, post: Post | None) -> None:
        super().__init__(ALREADY_SENT)
        self.post = post


def lock_campaign(campaign: Campaign) -> Campaign:
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)


@contextmanager
def locked(seat: Seat, *, announce: bool = True) -> Iterator[Seat]:
    """Give the seat as it is once the lock is held: its role, its seed or its campaign may have changed."""
    with transaction.atomic():
        campaign = lock_campaign(seat.campaign)
        fresh = Seat.objects.get(pk=seat.pk)
        if fresh.closed_at or fresh.role != seat.role:
            raise Refusal(_("Your seat in this campaign has just changed. Reload the page."))
        fresh.campaign, fresh.user = campaign, seat.user
        yield fresh
        if announce:
            stamp(campaign)


def stamp(campaign: Campaign, whisper: Post | None = None) -> None:
    """Tell open pages that there is something new. A whisper stirs only those who can read it."""
    seats = Seat.objects.filter(campaign=campaign)
    if whisper:
        seats = seats.filter(Q(role=Seat.Role.GM) | Q(speakers__recipient__post=whisper))
    seats.update(stamp=new_token())


def fingerprint_of(fields: Mapping[str, object]) -> str:
    """Keyed, so that erased words cannot be guessed from it."""
    return salted_hmac("submission", canon(fields), algorithm="sha256").hexdigest()


def once(
    *, seat: Seat, fields: Mapping[str, object], act: Callable[[Seat, str], Post | None], paced: bool = True
) -> Post | None:
    """Carry out a form under the lock. Sent again, it gives the same post and does nothing."""
    nonce = nonce_of(fields)
    with locked(seat, announce=False) as seat:
        if earlier := earlier_submission(seat, fields):
            return earlier.post
        if paced:
            keep_pace(seat.user_id)
        post = act(seat, nonce)
        Submission.objects.create(seat=seat, nonce=nonce, fingerprint=fingerprint_of(fields), post=post)
        return post


def nonce_of(fields: Mapping[str, object]) -> str:
    nonce = str(fields.get("nonce", ""))
    if not NONCE.fullmatch(nonce):
        raise Refusal(_("The form arrived incomplete. Send it again."), status=400)
    return nonce


def earlier_submission(seat: Seat, fields: Mapping[str, object]) -> Submission | None:
    earlier = seat.submissions.filter(nonce=nonce_of(fields)).first()
    if earlier and earlier.fingerprint != fingerprint_of(fields):
        raise AlreadySent(earlier.post)
    return earlier
