"""Rolls that are worth a look. A flag states a fact, which is usually innocent. An automatic roll has none."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db.models import BigIntegerField, BooleanField, Exists, ExpressionWrapper, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from games.lazy_text import LazyText
from games.models import Change, Entry, Link, Prompt, Relation
from rolls.engine.systems import outcomes_counted_as
from rolls.review.corrections import is_correction, thrown_id

SOON_AFTER = timedelta(hours=1)
SHORTLY_BEFORE = timedelta(hours=24)


class Flag(NamedTuple):
    label: LazyText
    condition: Callable[[], Q]


def is_automatic(why: str = "") -> Q:
    return Q(body__contains=f'"automatic":"{why}')


def _last_before(window: timedelta, column: str) -> Coalesce:
    """Within a flag's subquery, the character's last entry before the window.

    No index has the time, so without this floor each roll would read its character's whole past.
    """
    earlier = Entry.objects.filter(
        speaker=OuterRef(OuterRef("speaker")),
        seq__lt=OuterRef(OuterRef("seq")),
        at__lt=OuterRef(OuterRef("at")) - window,
    )
    return Coalesce(Subquery(earlier.order_by("-seq").values(column)[:1]), 0, output_field=BigIntegerField())


def _tried_again() -> Q:
    # A failure that was voided, or that a reroll or a correction replaced, no longer stands.
    undone = Link.objects.filter(target=OuterRef("id"), relation__in=[Relation.VOIDS, Relation.REPLACES])
    stands_failed = Q(~Exists(undone), outcome__in=outcomes_counted_as("lost"))
    # A correction may come much later, and what counts is when the dice were thrown.
    corrected_to_fail = Entry.objects.filter(is_correction(), stands_failed, root=OuterRef("id"))
    failed = Entry.objects.filter(
        (stands_failed & ~is_correction()) | Exists(corrected_to_fail),
        speaker=OuterRef("speaker"),
        seq__gt=_last_before(SOON_AFTER, "seq"),
        seq__lt=OuterRef("seq"),
        at__gte=OuterRef("at") - SOON_AFTER,
        kind=OuterRef("kind"),
        trait=OuterRef("trait"),
    )
    # A paid reroll has a root, and is no second try. Nor is a roll that the GM or the rules asked for.
    asked_for = Prompt.objects.filter(closed_by=OuterRef("id"))
    return Q(Exists(failed), ~Exists(asked_for), root=None) & ~Q(trait="")


def _raised_before() -> Q:
    raised = Change.objects.filter(
        speaker=OuterRef("speaker"),
        raised=True,
        entry__gt=_last_before(SHORTLY_BEFORE, "id"),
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
    raises = Q(*conditions, _connector=Q.OR) & ~is_automatic()
    # A correction has the flags of its roll: nothing that the GM did in correcting it is one.
    root_raises = Exists(Entry.objects.filter(raises, id=OuterRef("root")))
    correction = is_correction()
    return Q(is_roll=True) & ((~correction & raises) | (correction & Q(root_raises)))


def flags_of(entries: Sequence[Entry]) -> dict[int, list[LazyText]]:
    columns = [ExpressionWrapper(flag.condition() & ~is_automatic(), BooleanField()) for flag in FLAGS.values()]
    thrown_as = {entry.id: thrown_id(entry) for entry in entries if entry.is_roll}
    labels = {}
    for id, *row in Entry.objects.filter(id__in=thrown_as.values()).values_list("id", *columns):
        labels[id] = [flag.label for flag, raised in zip(FLAGS.values(), row, strict=True) if raised]
    return {id: labels[thrown] for id, thrown in thrown_as.items()}
