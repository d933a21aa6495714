from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone, translation
from django.utils.translation import gettext_lazy as _

from accounts.usernames import key_of


class User(AbstractUser):
    class Mail(models.TextChoices):
        AT_ONCE = "at_once", _("At once, when something waits for me")
        DAILY = "daily", _("A daily digest")
        NONE = "none", _("Never")

    language = models.CharField(_("Language"), max_length=8, blank=True, choices=settings.LANGUAGES)
    # The one that the site last answered them in while they had chosen none, for what is written with no request.
    browser_language = models.CharField(max_length=8, blank=True, default="", editable=False)
    time_zone = models.CharField(_("Time zone"), max_length=64, default="Europe/Madrid")
    mail = models.CharField(_("Email me"), max_length=8, choices=Mail, default=Mail.AT_ONCE)
    away_until = models.DateField(_("Away until"), null=True, blank=True)
    quiet_from = models.TimeField(_("Quiet from"), null=True, blank=True)
    quiet_until = models.TimeField(_("Quiet until"), null=True, blank=True)
    recovery_hash = models.CharField(max_length=64, blank=True)
    is_demo = models.BooleanField(default=False)
    username_key = models.TextField(editable=False)
    # Always 0 for a new account. Release 1.0.0 let «Álvaro» and «álvaro» both sign up, and this tells them apart.
    namesake = models.PositiveSmallIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = "user"
        verbose_name_plural = "users"
        constraints = [models.UniqueConstraint(fields=["username_key", "namesake"], name="one_user_per_name")]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = key_of(self.username)
        super().save(*args, **kwargs)

    @property
    def usual_language(self) -> str:
        return self.language or self.browser_language or settings.LANGUAGE_CODE

    @contextmanager
    def being_written_to(self) -> Iterator[None]:
        with translation.override(self.usual_language), timezone.override(self.time_zone):
            yield

    @classmethod
    def called(cls, username: str) -> list["User"]:
        """Whoever has this name, however it is spelled. Among namesakes, the exact spelling comes first."""
        spelling = cls.normalize_username(username)
        users = cls.objects.filter(username_key=key_of(username)).order_by("namesake")
        return sorted(users, key=lambda user: user.username != spelling)

    @property
    def back_on(self) -> date | None:
        return self.away_until if self.away_until and self.away_until >= timezone.localdate() else None

    @property
    def is_away(self) -> bool:
        """By their own calendar."""
        with timezone.override(self.time_zone):
            return self.back_on is not None
