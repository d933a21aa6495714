import uuid
from collections.abc import Sequence
from uuid import UUID

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.campaigns import Campaign, Seat
from games.models.scenes import Scene, Speaker


class Image(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="images")
    uploader = models.ForeignKey(Seat, models.PROTECT, related_name="images")
    file = models.FileField()

    def get_absolute_url(self) -> str:
        return reverse("image", args=[self.id])


class Post(models.Model):
    """Ids rise in the order of writing within a campaign, since posts are made under its lock."""

    uuid = models.UUIDField(unique=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="posts")
    scene = models.ForeignKey(Scene, models.PROTECT, related_name="posts", db_index=False)
    author = models.ForeignKey(Seat, models.PROTECT, related_name="posts", db_index=False)
    # None when members speak as themselves, off topic.
    speaker = models.ForeignKey(Speaker, models.PROTECT, null=True, related_name="posts")
    to_everyone = models.BooleanField()
    recipients: "models.ManyToManyField[Speaker, Recipient]" = models.ManyToManyField(
        Speaker, through="Recipient", related_name="+"
    )
    story = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    story_html = models.TextField(blank=True)
    notes_html = models.TextField(blank=True)
    search = models.TextField(blank=True)
    images = models.ManyToManyField(Image, related_name="posts")
    shown = models.JSONField(default=dict)
    has_entries = models.BooleanField(default=False)
    # The site made it for its author, who has yet to read it like anyone else.
    automatic = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)
    withdrawn_at = models.DateTimeField(null=True)
    erased_at = models.DateTimeField(null=True)

    # `games.reading.bylines` fills these in: a whisper's recipients, and the names of those worth naming.
    readers: frozenset[UUID] = frozenset()
    heard_by: Sequence[str] = ()

    class Meta:
        indexes = [models.Index(fields=["scene", "id"]), models.Index(fields=["author", "id"])]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(has_entries=False) | models.Q(withdrawn_at=None), name="rolls_stay_posted"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.uuid])

    def is_news_to(self, seat: Seat) -> bool:
        return self.automatic or self.author_id != seat.id

    @property
    def signature(self) -> str:
        return str(self.speaker or self.author.name)

    @property
    def has_words(self) -> bool:
        """Erased ones count, since they leave a trace."""
        return bool(self.story_html or self.notes_html or self.erased_at)


class Recipient(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, db_index=False)
    speaker = models.ForeignKey(Speaker, models.CASCADE)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "speaker"], name="addressed_once")]


class Mention(models.Model):
    """A post calls a seat, which is told only if it may read the post. An edit can add one to an old post."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="mentions", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="mentions")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "seat"], name="mentioned_once")]


class Revision(models.Model):
    """A post's words before an edit or a withdrawal, kept for the GM."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="revisions")
    story = models.TextField(blank=True)
    notes = models.TextField(blank=True)
    replaced_at = models.DateTimeField(auto_now_add=True)


class Bookmark(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="bookmarks", db_index=False)
    scene = models.ForeignKey(Scene, models.CASCADE, related_name="bookmarks")
    last_read = models.BigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "scene"], name="one_bookmark")]


class Submission(models.Model):
    """A form that was carried out, so that sending it again does nothing more."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="submissions", db_index=False)
    nonce = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64)
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+", db_index=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["seat", "at"])]
        constraints = [models.UniqueConstraint(fields=["seat", "nonce"], name="submitted_once")]


class SentForm(models.Model):
    """A `Submission` for any other form. It belongs to a user, since the form may create or close a seat."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False)
    nonce = models.CharField(max_length=64)
    fingerprint = models.CharField(max_length=64)
    led_to = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "nonce", "fingerprint"], name="sent_once")]
