import secrets
import uuid
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.limits import NAME_LENGTH, POST_LENGTH, REASON_LENGTH

# The seat of whoever reads a public campaign without one. It is never stored.
VISITOR_ID = uuid.UUID(int=0)
TAKE_DOWN_IS_NEWS_FOR = timedelta(days=14)


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Mood(models.TextChoices):
    """A campaign's look. Each has its colours in `css/moods.css`, and its artwork in `art/`."""

    FRONTIER = "frontier", _("Frontier dusk")
    GOTHIC = "gothic", _("Gothic night")
    FOREST = "forest", _("Ancient forest")
    SPACE = "space", _("Stars and neon")
    SEA = "sea", _("High seas")

    @property
    def artwork(self) -> str:
        """Its path among the static files."""
        return f"art/{self.value}.svg"


class Campaign(models.Model):
    class Status(models.TextChoices):
        RECRUITING = "recruiting", _("Recruiting")
        PLAYING = "playing", _("Playing")
        PAUSED = "paused", _("Paused")
        FINISHED = "finished", _("Finished")

    RUNNING = (Status.RECRUITING, Status.PLAYING)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    slug = models.SlugField(unique=True, max_length=60)
    name = models.CharField(_("Name"), max_length=100)
    system = models.CharField(max_length=20)
    # What it plays, if its system serves any game.
    game = models.CharField(_("Game"), max_length=NAME_LENGTH, blank=True)
    front_page = models.TextField(_("Front page"), blank=True, max_length=POST_LENGTH)
    status = models.CharField(_("Status"), max_length=12, choices=Status, default=Status.RECRUITING)
    sheets_locked = models.BooleanField(_("Lock the players' sheets"), default=False)
    # How many days a player has to answer. With none, the table waits for as long as it takes.
    pace_days = models.PositiveSmallIntegerField(pgettext_lazy("of a campaign", "Pace"), default=0)
    weekends_count = models.BooleanField(_("Saturdays and Sundays count"), default=True)
    chosen_mood = models.CharField(max_length=12, choices=Mood, blank=True)
    cover = models.ForeignKey("games.Image", models.SET_NULL, null=True, related_name="+")
    # Out of every list and closed to posts, but still there for whoever has a link.
    put_away = models.BooleanField(default=False)
    # What its GM chose. `is_public` and `games.audience.listed_campaigns` say what comes of it.
    public = models.BooleanField(default=False)
    indexed = models.BooleanField(default=False)
    listed = models.BooleanField(default=False)
    players_wanted = models.PositiveSmallIntegerField(default=4)
    # The operator has barred it from the list and from the public, for this reason.
    taken_down_at = models.DateTimeField(null=True)
    taken_down_for = models.CharField(max_length=REASON_LENGTH, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(public=False, listed=False) | models.Q(put_away=False, taken_down_at=None),
                name="shut_when_put_away_or_taken_down",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.slug])

    @property
    def system_name(self) -> str:
        return self.game or str(settings.GAME_SYSTEMS[self.system].name)

    @property
    def mood(self) -> Mood:
        return Mood(self.chosen_mood or settings.GAME_SYSTEMS[self.system].mood)

    @property
    def cover_url(self) -> str:
        if not self.cover_id:
            return ""
        return reverse("image", args=[self.cover_id])

    @property
    def banner_url(self) -> str:
        return self.cover_url or static(self.mood.artwork)

    @property
    def is_running(self) -> bool:
        return self.status in self.RUNNING

    @property
    def is_public(self) -> bool:
        return self.public and settings.PUBLIC_CAMPAIGNS

    @property
    def was_just_taken_down(self) -> bool:
        return self.taken_down_at is not None and timezone.now() - self.taken_down_at < TAKE_DOWN_IS_NEWS_FOR


class Seat(models.Model):
    """One membership. The ledger names seats and not users, so a seat is closed but never deleted."""

    class Role(models.TextChoices):
        GM = "gm", _("Game master")
        PLAYER = "player", _("Player")
        SPECTATOR = "spectator", _("Spectator")
        OPERATOR = "operator", _("The site's operator")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="seats")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    role = models.CharField(max_length=10, choices=Role)
    # The dice of this seat's next entry come from it, so it never leaves the server.
    pending_seed = models.CharField(max_length=64)
    # Changes whenever there is something new for this seat, which keeps a poll to one query.
    stamp = models.CharField(max_length=32, default=new_token)
    joined_at = models.DateTimeField(auto_now_add=True)
    closed_at = models.DateTimeField(null=True)

    # The ledger's last entry when this seat was read, if `games.audience.open_seats` read it.
    last_seq: int | None = None

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "campaign"], condition=models.Q(closed_at=None), name="one_open_seat"
            )
        ]

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM

    @property
    def is_visitor(self) -> bool:
        return self.id == VISITOR_ID

    @property
    def name(self) -> str:
        if self.user:
            return self.user.username
        return self.get_role_display() if self.role == self.Role.OPERATOR else gettext("Deleted account")


class Invitation(models.Model):
    token = models.CharField(max_length=32, unique=True, default=new_token)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=10, choices=Seat.Role)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "role"], name="one_invitation_per_role"),
            models.CheckConstraint(condition=models.Q(role__in=["player", "spectator"]), name="no_invited_gms"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
