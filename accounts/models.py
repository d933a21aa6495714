from datetime import date

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    class Mail(models.TextChoices):
        AT_ONCE = "at_once", _("At once, when something waits for me")
        DAILY = "daily", _("A daily digest")
        NONE = "none", _("Never")

    language = models.CharField(_("Language"), max_length=8, blank=True, choices=settings.LANGUAGES)
    time_zone = models.CharField(_("Time zone"), max_length=64, default="Europe/Madrid")
    mail = models.CharField(_("Email me"), max_length=8, choices=Mail, default=Mail.AT_ONCE)
    away_until = models.DateField(_("Away until"), null=True, blank=True)
    recovery_hash = models.CharField(max_length=64, blank=True)
    is_demo = models.BooleanField(default=False)

    @property
    def back_on(self) -> date | None:
        return self.away_until if self.away_until and self.away_until >= timezone.localdate() else None
