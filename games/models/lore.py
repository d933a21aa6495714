import uuid

from django.db import models
from django.urls import reverse
from django.utils.text import get_text_list
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.models.campaigns import Campaign
from games.models.posts import Image
from games.models.scenes import Speaker

TITLE_LENGTH = 100


class LorePage(models.Model):
    """A page that the GM keeps. Its address has no slug, which could give away a hidden title or an earlier one."""

    class Section(models.TextChoices):
        WORLD = "world", _("The world")
        RULES = "rules", pgettext_lazy("lore", "Rules")
        HANDOUTS = "handouts", _("Handouts")

    ICONS = {Section.WORLD: "compass", Section.RULES: "scale", Section.HANDOUTS: "scroll-text"}

    class Audience(models.TextChoices):
        MEMBERS = "members", _("Players and spectators")
        PLAYERS = "players", _("Only the players")
        CHOSEN = "chosen", _("Some characters")
        GM = "gm", _("Only for the GM")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="lore")
    section = models.CharField(max_length=10, choices=Section, default=Section.WORLD)
    position = models.PositiveIntegerField()
    audience = models.CharField(max_length=10, choices=Audience, default=Audience.GM)
    # The characters whose players read it, when its audience is CHOSEN.
    readers = models.ManyToManyField(Speaker, related_name="+")
    # Out of lists and searches, but still there for those of its audience who have a link.
    put_away = models.BooleanField(default=False)
    title = models.CharField(max_length=TITLE_LENGTH)
    text = models.TextField(blank=True)

    # These follow from the title and the text, and `games.services.lore.set_words` keeps them so.
    html = models.TextField(blank=True)
    search = models.TextField(blank=True)
    opening = models.TextField(blank=True)
    thumbnail = models.ForeignKey(Image, models.SET_NULL, null=True, related_name="+")
    images = models.ManyToManyField(Image, related_name="lore")

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        # A title goes with the account of whoever wrote it.
        return self.title or gettext("Untitled page")

    def get_absolute_url(self) -> str:
        return reverse("lore_page", args=[self.campaign.slug, self.id])

    @property
    def icon(self) -> str:
        return self.ICONS[self.Section(self.section)]

    @property
    def is_secret(self) -> bool:
        """Whether it is kept from some of the players."""
        return self.audience in (self.Audience.CHOSEN, self.Audience.GM)

    @property
    def audience_in_words(self) -> str:
        if self.audience != self.Audience.CHOSEN:
            return self.get_audience_display()
        names = sorted(reader.name for reader in self.readers.all())
        return gettext("Only for %(names)s") % {"names": get_text_list([*names], gettext("and"))}
