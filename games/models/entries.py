"""The ledger's tables. `games.ledger.guards` has the database refuse to change them."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import cast

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.ledger.shapes import Body, Detail, Effect, Step, Text
from games.models.campaigns import Campaign, Seat
from games.models.posts import Post
from games.models.scenes import Speaker
from rules.base import Action, GivenT, ResultT


class Visibility(models.TextChoices):
    PUBLIC = "public", _("Every member")
    OPEN = "open", pgettext_lazy("roll", "Open")
    PRIVATE = "private", _("Private")
    BLIND = "blind", _("Blind")
    SEALED = "sealed", _("Sealed")


class Relation(models.TextChoices):
    """How an entry points at an older one. Each is also a key of its body."""

    REPLACES = "replaces"
    REPEATS = "repeats"
    AMENDS = "amends"
    VOIDS = "voids"
    REVEALS = "reveals"
    ANNOTATES = "annotates"
    BUILDS_ON = "builds_on"


class Entry(models.Model):
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="entries", db_index=False)
    nonce = models.CharField(max_length=64)
    hash = models.CharField(max_length=64)
    # The exact text that was hashed: a JSON column would rewrite it.
    envelope = models.TextField()
    body = models.TextField()

    # The rest repeats the body, for queries.
    at = models.DateTimeField()
    kind = models.CharField(max_length=40)
    visibility = models.CharField(max_length=8, choices=Visibility)
    speaker = models.ForeignKey(Speaker, models.PROTECT, null=True, related_name="entries", db_index=False)
    post = models.ForeignKey(Post, models.PROTECT, null=True, related_name="entries")
    # The roll that this entry repeats, mends or follows from. With it they are a chain.
    root = models.ForeignKey("self", models.PROTECT, null=True, related_name="follow_ups")
    is_roll = models.BooleanField()
    outcome = models.CharField(max_length=20, blank=True)
    trait = models.CharField(max_length=80, blank=True)
    typed_over = models.BooleanField()
    by_proxy = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["speaker", "seq"]), models.Index(fields=["seat", "seq"])]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "seq"], name="one_entry_per_seq"),
            models.UniqueConstraint(fields=["seat", "nonce"], name="one_entry_per_nonce"),
            models.CheckConstraint(condition=models.Q(seq__gte=1), name="seq_from_one"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("entry", args=[self.campaign.slug, self.seq])

    @cached_property
    def data(self) -> Body:
        return json.loads(self.body)

    @property
    def is_erased(self) -> bool:
        return not hasattr(self, "text")

    @cached_property
    def words(self) -> Text:
        """What users typed."""
        if self.is_erased:
            return {"salt": "", "reason": "", "names": {}, "labels": {}}
        return json.loads(self.text.text)

    @cached_property
    def detail(self) -> Detail:
        """The fields that every kind shares. A kind's own class reads the rest."""
        return Detail.model_validate(self.data["detail"])

    @property
    def steps(self) -> list[Step]:
        return self.data["steps"]

    @cached_property
    def effects(self) -> list[Effect]:
        return [Effect.read(effect) for effect in self.data["effects"]]

    @property
    def input(self) -> Mapping[str, object]:
        return self.steps[0]["input"]

    @property
    def result(self) -> Mapping[str, object]:
        return self.steps[0]["result"]

    def ran(self, action: Action[GivenT, ResultT]) -> bool:
        return bool(self.steps) and self.steps[0]["action"] == action.name

    def input_of(self, action: Action[GivenT, ResultT]) -> GivenT:
        """In the shape of the action that it ran, or of one that this extends."""
        return cast(GivenT, self.input)

    def result_of(self, action: Action[GivenT, ResultT]) -> ResultT:
        return cast(ResultT, self.result)

    @property
    def reason(self) -> str:
        return self.words["reason"]

    @property
    def names(self) -> list[str]:
        """Those of characters, weapons and the like, as they were."""
        return [*self.words["names"].values(), *self.words["labels"].values()]

    @property
    def chain_id(self) -> int:
        return self.root_id or self.id

    @property
    def receipt(self) -> str:
        return f"{self.seq}:{self.hash}"


class EntryText(models.Model):
    """Apart from the entry, so that words can be erased while it still verifies."""

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True, related_name="text")
    text = models.TextField()
    search = models.TextField()


class Link(models.Model):
    source = models.ForeignKey(Entry, models.PROTECT, related_name="links_out")
    target = models.ForeignKey(Entry, models.PROTECT, related_name="links_in")
    relation = models.CharField(max_length=12, choices=Relation)


class Change(models.Model):
    """One of an entry's effects, for finding what else touched a character."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="changes")
    speaker = models.ForeignKey(Speaker, models.PROTECT, related_name="changes", db_index=False)
    field = models.CharField(max_length=80)
    raised = models.BooleanField()

    class Meta:
        indexes = [models.Index(fields=["speaker", "entry"])]
