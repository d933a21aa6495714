"""Rolls that are worth a look. A flag states a fact, and there is usually an innocent reason for it."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from games.models import Change, Entry, Link, Prompt, Relation
from games.words import Words

SOON_AFTER = timedelta(hours=1)
SHORTLY_BEFORE = timedelta(hours=24)
FAILURES = ("failure", "critical_failure", "total_failure", "bestial_failure")


class Flag(NamedTuple):
    label: Words
    condition: Callable[[], Q]


def _tried_again() -> Q:
    # A failure that was voided, or that a reroll or a correction replaced, no longer stands.
    undone = Link.objects.filter(target=OuterRef("id"), relation__in=[Relation.VOIDS, Relation.REPLACES])
    failed = Entry.objects.filter(
        ~Exists(undone),
        speaker=OuterRef("speaker"),
        seq__lt=OuterRef("seq"),
        at__gte=OuterRef("at") - SOON_AFTER,
        kind=OuterRef("kind"),
        trait=OuterRef("trait"),
        outcome__in=FAILURES,
    )
    # A paid reroll has a root, and is no second try. Nor is a roll that the GM or the rules asked for.
    asked_for = Prompt.objects.filter(closed_by=OuterRef("id"))
    return Q(Exists(failed), ~Exists(asked_for), root=None) & ~Q(trait="")


def _raised_before() -> Q:
    raised = Change.objects.filter(
        speaker=OuterRef("speaker"),
        raised=True,
        entry__lt=OuterRef("id"),
        entry__at__gte=OuterRef("at") - SHORTLY_BEFORE,
    )
    return Q(Exists(raised))


FLAGS = {
    "again": Flag(_("Same trait within an hour of failing it"), _tried_again),
    "typed": Flag(_("A value typed over the sheet's"), lambda: Q(typed_over=True)),
    "raised": Flag(_("Sheet raised in the 24 hours before"), _raised_before),
    "edited": Flag(_("Story edited after the roll"), lambda: Q(post__edited_at__isnull=False)),
    "proxy": Flag(_("Rolled for someone else"), lambda: Q(by_proxy=True)),
}
ANY = "any"


def flagged(key: str) -> Q:
    """The rolls that raise this flag, or any."""
    conditions = [flag.condition() for name, flag in FLAGS.items() if key in (name, ANY)]
    return Q(is_roll=True) & Q(*conditions, _connector=Q.OR)


def flags_of(entries: Sequence[Entry]) -> dict[int, list[Words]]:
    columns = [ExpressionWrapper(flag.condition(), BooleanField()) for flag in FLAGS.values()]
    rolls = Entry.objects.filter(id__in=[entry.id for entry in entries if entry.is_roll])
    rows = rolls.values_list("id", *columns)
    return {id: [flag.label for flag, raised in zip(FLAGS.values(), row, strict=True) if raised] for id, *row in rows}
