"""How much one account may write and pile up. The operator sets each limit."""

from datetime import timedelta

from django.conf import settings
from django.core.files.storage import default_storage
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import Image, Post, Seat, SentForm, Submission

# A day's writes are this many minutes' worth.
MINUTES_A_DAY = 50
# What the smallest picture counts as, so that their number has a limit too.
LEAST_UPLOAD_BYTES = 100_000


def keep_pace(user_id: int | None) -> None:
    a_minute = settings.POSTS_PER_MINUTE
    a_day = a_minute * MINUTES_A_DAY
    today = _writes(user_id, within=timedelta(days=1))
    if today >= a_day:
        message = _("The limit is %(limit)d posts, rolls or changes in 24 hours. Send it again later.")
        raise Refusal(message % {"limit": a_day}, status=429)
    if today >= a_minute and _writes(user_id, within=timedelta(minutes=1)) >= a_minute:
        message = _("The limit is %(limit)d posts, rolls or changes a minute. Wait a moment and send it again.")
        raise Refusal(message % {"limit": a_minute}, status=429)


def _writes(user_id: int | None, *, within: timedelta) -> int:
    since = timezone.now() - within
    moves = Submission.objects.filter(seat__user=user_id, at__gt=since)
    forms = SentForm.objects.filter(user=user_id, at__gt=since)
    return moves.count() + forms.count()


def count_upload(image: Image) -> None:
    """An upload has no nonce, so its image stands in for one."""
    SentForm.objects.get_or_create(user_id=image.uploader.user_id, nonce=image.id.hex, fingerprint="")


def require_room_for_campaign(user_id: int) -> None:
    if Seat.objects.filter(user=user_id, role=Seat.Role.GM).count() >= settings.MOST_CAMPAIGNS:
        _refuse(_("One account can run %(limit)d campaigns."), settings.MOST_CAMPAIGNS)


def require_room_among(pages: QuerySet) -> None:
    """For a campaign's scenes, its characters or its lore."""
    if pages.count() >= settings.MOST_PAGES:
        _refuse(
            _("A campaign can have %(limit)d scenes, and as many characters and pages of lore."), settings.MOST_PAGES
        )


def require_room_for_revision(post: Post) -> None:
    if post.revisions.count() >= settings.MOST_REVISIONS:
        _refuse(_("A post can be edited %(limit)d times."), settings.MOST_REVISIONS)


def require_room_for_upload(user_id: int | None, size: int) -> None:
    names = Image.objects.filter(uploader__user=user_id).values_list("file", flat=True)
    used = sum(max(_size_of(name), LEAST_UPLOAD_BYTES) for name in names)
    if used + size > settings.MOST_UPLOAD_MB * 1_000_000:
        _refuse(_("One account can store %(limit)d MB of pictures."), settings.MOST_UPLOAD_MB)


def _size_of(name: str) -> int:
    try:
        return default_storage.size(name)
    except FileNotFoundError:
        return 0


def _refuse(message: str, limit: int) -> None:
    way_out = _("That limit has been reached. Whoever runs the site can raise it.")
    raise Refusal(f"{message % {'limit': limit}} {way_out}")
