import uuid

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.limits import NAME_LENGTH, POST_LENGTH
from games.models.campaigns import Campaign, Seat


class Speaker(models.Model):
    """Whoever a post is from. The `characters` app attaches a sheet to it."""

    class Kind(models.TextChoices):
        PC = "pc", _("PC")
        NPC = "npc", _("NPC")
        NARRATOR = "narrator", _("Game master")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="speakers")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(_("Name"), max_length=NAME_LENGTH)
    description = models.TextField(_("Public description"), blank=True, max_length=POST_LENGTH)
    portrait = models.ForeignKey("games.Image", models.SET_NULL, null=True, related_name="portraits")
    player = models.ForeignKey(Seat, models.PROTECT, null=True, related_name="speakers")
    retired = models.BooleanField(_("Retired from play"), default=False)
    # The part of the character's state that shows at a table. Posts copy it, and only its system reads it.
    shown = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign"], condition=models.Q(kind="narrator"), name="one_narrator"),
            models.CheckConstraint(condition=models.Q(kind="pc") | models.Q(player=None), name="only_pcs_are_played"),
        ]

    def __str__(self) -> str:
        return gettext("Game master") if self.is_narrator else self.name

    @property
    def is_narrator(self) -> bool:
        return self.kind == self.Kind.NARRATOR

    @property
    def is_pc(self) -> bool:
        return self.kind == self.Kind.PC

    @property
    def hue(self) -> int:
        """Which of the stylesheet's colours stands in for a portrait."""
        return self.id.int % 8


class Scene(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="scenes")
    slug = models.SlugField(max_length=60)
    title = models.CharField(_("Title"), max_length=100)
    position = models.PositiveIntegerField()
    off_topic = models.BooleanField(default=False)
    closed = models.BooleanField(_("Closed: only the GM can write"), default=False)
    takes_newcomers = models.BooleanField(_("New player characters join this scene"), default=False)
    open_to_spectators = models.BooleanField(_("Spectators can read it"), default=False)
    # Out of every list and closed to posts, but still there for whoever has a link.
    put_away = models.BooleanField(default=False)
    map = models.ForeignKey("games.Image", models.SET_NULL, null=True, related_name="+")
    # Since when what is said here to everyone is copied to Discord, if it is.
    relayed_since = models.DateTimeField(null=True)

    class Meta:
        ordering = ["closed", "off_topic", "position"]
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="scene_slug")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("scene", args=[self.campaign.slug, self.slug])


class Casting(models.Model):
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="castings")
    speaker = models.ForeignKey(Speaker, models.CASCADE, related_name="castings")
    # Someone who leaves a scene keeps what they had read: the posts up to this id.
    left_after = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "speaker"], name="cast_once")]
