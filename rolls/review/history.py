"""The campaign's entries, filtered. It all starts from what the reader may see."""

from datetime import date, datetime, time
from typing import Any

import django_filters as filters
from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.audience import Reader
from games.models import Change, Entry, Speaker, Visibility
from rolls.registry import KINDS, belongs
from rolls.review.flags import FLAGS
from rolls.systems import play_system
from rules.text import fold

PAGE_SIZE = 25
LATEST = 5
OUTCOMES = (
    "critical_failure",
    "bestial_failure",
    "total_failure",
    "failure",
    "open",
    "success",
    "critical",
    "messy_critical",
)


def _changed(speaker: Any) -> Exists:
    return Exists(Change.objects.filter(entry=OuterRef("id"), speaker=speaker))


def latest_of(reader: Reader, speaker: Speaker, *, rolls: bool) -> QuerySet[Entry]:
    """A character's last rolls, or the last changes to its numbers."""
    entries = reader.entries().select_related("text").order_by("-seq")
    return (entries.filter(speaker=speaker, is_roll=True) if rolls else entries.filter(_changed(speaker)))[:LATEST]


def _day(label: Any, method: str) -> filters.DateFilter:
    return filters.DateFilter(label=label, method=method, widget=forms.DateInput({"type": "date"}))


class History(filters.FilterSet):
    words = filters.CharFilter(label=_("Words of the reason"), method="with_words", max_length=200)
    character = filters.ChoiceFilter(label=_("Character"), method="of_character", empty_label=_("Any"))
    player = filters.ChoiceFilter(label=_("Player"), field_name="seat", empty_label=_("Any"))
    scene = filters.ChoiceFilter(label=_("Scene"), field_name="post__scene__slug", empty_label=_("Any"))
    kind = filters.ChoiceFilter(label=_("Type"), method="of_kind", empty_label=_("Any"))
    outcome = filters.ChoiceFilter(label=_("Outcome"), empty_label=_("Any"))
    visibility = filters.ChoiceFilter(label=_("Visibility"), choices=Visibility.choices, empty_label=_("Any"))
    flag = filters.ChoiceFilter(label=_("Worth a look"), method="flagged", empty_label="—")
    since = _day(_("From"), "from_day")
    until = _day(_("To"), "to_day")

    def __init__(self, data: Any, reader: Reader) -> None:
        super().__init__(data, reader.entries())
        system = reader.campaign.system
        outcomes = play_system(system).outcomes
        kinds = sorted(
            ((key, str(kind.label)) for key, kind in KINDS.items() if belongs(key, system)), key=lambda each: each[1]
        )
        choices = {
            "character": [
                (each.id, str(each)) for each in reader.speakers().only("kind", "name", "campaign").order_by("name")
            ],
            "player": [(each.id, each.name) for each in reader.campaign.seats.select_related("user")],
            "scene": list(reader.scenes().values_list("slug", "title")),
            "kind": [("rolls", _("Every roll")), ("changes", _("Every change of state")), *kinds],
            "outcome": [(key, outcomes[key]) for key in OUTCOMES if key in outcomes],
            "flag": [(key, flag.label) for key, flag in FLAGS.items()],
        }
        for name, options in choices.items():
            self.filters[name].extra["choices"] = options
        if not reader.is_gm:
            # A flag can rest on a hidden roll or on someone's sheet.
            del self.filters["flag"]

    def entries(self) -> QuerySet[Entry]:
        """Newest first. A filter that cannot be read matches nothing, and the form says why."""
        return (self.qs if self.is_valid() else self.queryset.none()).order_by("-seq")

    def with_words(self, entries: QuerySet[Entry], name: str, words: str) -> QuerySet[Entry]:
        return entries.filter(*(Q(text__search__contains=word) for word in fold(words).split()))

    def of_character(self, entries: QuerySet[Entry], name: str, id: str) -> QuerySet[Entry]:
        return entries.filter(_changed(id) if self.data.get("kind") == "changes" else Q(speaker=id))

    def of_kind(self, entries: QuerySet[Entry], name: str, kind: str) -> QuerySet[Entry]:
        broad = {"rolls": Q(is_roll=True), "changes": Q(Exists(Change.objects.filter(entry=OuterRef("id"))))}
        return entries.filter(broad.get(kind, Q(kind=kind)))

    def flagged(self, entries: QuerySet[Entry], name: str, flag: str) -> QuerySet[Entry]:
        return entries.filter(FLAGS[flag].condition(), is_roll=True)

    def from_day(self, entries: QuerySet[Entry], name: str, day: date) -> QuerySet[Entry]:
        return entries.filter(at__gte=_moment(day, time.min))

    def to_day(self, entries: QuerySet[Entry], name: str, day: date) -> QuerySet[Entry]:
        return entries.filter(at__lte=_moment(day, time.max))


def _moment(day: date, at: time) -> datetime:
    # The first and last days of the calendar overflow on the way to UTC.
    return timezone.make_aware(datetime.combine(min(max(day, date(1970, 1, 1)), date(9000, 1, 1)), at))
