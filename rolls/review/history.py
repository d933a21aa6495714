"""The campaign's entries, filtered. It all starts from what the reader may see."""

from collections.abc import Hashable, Iterator
from datetime import date, datetime, time
from itertools import islice
from threading import Lock
from uuid import UUID

import django_filters as filters
from cachetools import LRUCache, cached
from django import forms
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import QueryDict
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from games.audience import Reader
from games.lazy_text import LazyText
from games.models import Change, Entry, Link, Relation, Seat, Speaker, Visibility
from games.rule_cache import kept_for_seat
from rolls.cards.automatic import AUTOMATIC
from rolls.catalogue.base import KINDS, belongs
from rolls.engine.chains import voided
from rolls.engine.systems import SYSTEMS
from rolls.review import corrections, flags, traits
from rolls.scene.entries import EntryView
from rules.text import fold

PAGE_SIZE = 25
LATEST = 5
MOST_TRAITS = 5
WHISPERED, REVEALED = _("Whispered"), _("Revealed")


def _linked(end: str, relation: Relation) -> Q:
    return Q(Exists(Link.objects.filter(relation=relation, **{end: OuterRef("id")})))


# Choices that are no single value of a column, each with its label and its condition.
BROAD_KINDS = {
    "rolls": (_("Every roll"), Q(is_roll=True)),
    "changes": (_("Every change of state"), Q(Exists(Change.objects.filter(entry=OuterRef("id"))))),
    "rerolls": (_("Rerolls"), _linked("source", Relation.REPEATS)),
    "corrections": (_("Corrections"), corrections.is_correction()),
    "voided": (_("Voided rolls"), Q(voided(), is_roll=True)),
}
AUDIENCES = {
    "open": (Visibility.OPEN.label, Q(visibility=Visibility.OPEN, post__to_everyone=True)),
    "whispered": (WHISPERED, Q(visibility=Visibility.OPEN, post__to_everyone=False)),
    **{
        each.value: (each.label, Q(visibility=each))
        for each in (Visibility.PRIVATE, Visibility.BLIND, Visibility.SEALED, Visibility.PUBLIC)
    },
    "revealed": (REVEALED, _linked("target", Relation.REVEALS)),
}
MAKERS = {
    "any": (_("Only automatic ones"), flags.is_automatic()),
    **{why.value: (wording.label, flags.is_automatic(why)) for why, wording in AUTOMATIC.items()},
    "none": (_("Only those made by hand"), ~flags.is_automatic()),
}


def secrecy(shown: EntryView) -> list[LazyText]:
    """How an entry was hidden, if it was, and whether it has been opened since."""
    entry = shown.entry
    if entry.visibility == Visibility.OPEN:
        hidden: LazyText = WHISPERED if entry.post and not entry.post.to_everyone else ""
    else:
        hidden = "" if entry.visibility == Visibility.PUBLIC else entry.get_visibility_display()
    revealed = any(pointer.relation == Relation.REVEALS for pointer in shown.pointers)
    return [label for label in (hidden, REVEALED if revealed else "") if label]


def _changed(speaker: Speaker | UUID) -> Exists:
    return Exists(Change.objects.filter(entry=OuterRef("id"), speaker=speaker))


def latest_of(reader: Reader, speaker: Speaker, *, rolls: bool) -> QuerySet[Entry]:
    """A character's last rolls, or the last changes to its numbers."""
    entries = reader.entries().select_related("text").order_by("-seq")
    return (entries.filter(speaker=speaker, is_roll=True) if rolls else entries.filter(_changed(speaker)))[:LATEST]


@kept_for_seat
def _visible(seat: Seat) -> QuerySet[Entry]:
    return Reader(seat).entries()


@kept_for_seat
def _uncorrected(seat: Seat) -> QuerySet[Entry]:
    return _visible(seat).filter(corrections.uncorrected(_visible(seat)))


@kept_for_seat
def _known_speakers(seat: Seat) -> QuerySet[Speaker]:
    return Reader(seat).speakers().only("kind", "name", "campaign")


def _day(label: LazyText, method: str) -> filters.DateFilter:
    return filters.DateFilter(label=label, method=method, widget=forms.DateInput({"type": "date"}))


class History(filters.FilterSet):
    words = filters.CharFilter(label=_("Words of the reason"), method="with_words", max_length=200)
    trait = filters.CharFilter(label=_("Trait or weapon"), method="only_rolls", max_length=200)
    character = filters.ChoiceFilter(label=_("Character"), method="of_character", empty_label=_("Any"))
    player = filters.ChoiceFilter(label=_("Player"), method="of_player", empty_label=_("Any"))
    scene = filters.ChoiceFilter(label=_("Scene"), field_name="post__scene__slug", empty_label=_("Any"))
    kind = filters.ChoiceFilter(label=_("Type"), method="of_kind", empty_label=_("Any"))
    outcome = filters.ChoiceFilter(label=_("Outcome"), empty_label=_("Any"))
    visibility = filters.ChoiceFilter(label=_("Visibility"), method="seen_by", empty_label=_("Any"))
    automatic = filters.ChoiceFilter(label=_("Automatic steps"), method="made_by_the_site", empty_label="—")
    flag = filters.ChoiceFilter(label=_("Worth a look"), method="flagged", empty_label="—")
    since = _day(_("From"), "from_day")
    until = _day(_("To"), "to_day")

    def __init__(self, data: QueryDict, reader: Reader) -> None:
        super().__init__(data, _visible(reader.seat))
        self._seat = reader.seat
        self._system = system = reader.campaign.system
        outcomes = SYSTEMS[system].outcomes
        kinds = sorted(
            ((key, str(kind.spec.label)) for key, kind in KINDS.items() if belongs(key, system)),
            key=lambda each: each[1],
        )
        speakers = _known_speakers(reader.seat)
        seats = reader.campaign.seats.select_related("user")
        choices: dict[str, list[tuple[object, object]]] = {
            "character": [(each.id, str(each)) for each in sorted(speakers, key=str)],
            "player": [(each.id, each.name) for each in seats],
            "scene": list(reader.scenes().values_list("slug", "title")),
            "kind": [*((key, label) for key, (label, _condition) in BROAD_KINDS.items()), *kinds],
            "visibility": [(key, label) for key, (label, _condition) in AUDIENCES.items()],
            "outcome": [(key, each.label) for key, each in outcomes.items() if each.counts_as],
            "automatic": [(key, label) for key, (label, _condition) in MAKERS.items()],
            "flag": [(flags.ANY, _("Any flag")), *((key, flag.label) for key, flag in flags.FLAGS.items())],
        }
        self._offered = (system, reader.is_gm, *(tuple(choices[name]) for name in ("character", "player", "scene")))
        for name, options in choices.items():
            self.filters[name].extra["choices"] = options
        if not reader.is_gm:
            # A flag can rest on a hidden roll or on someone's sheet.
            del self.filters["flag"]

    def entries(self) -> QuerySet[Entry]:
        """Newest first. A filter that cannot be read matches nothing, and the form says why."""
        entries = self._before_traits()
        if self._traits():
            return entries.filter(seq__in=list(self._numbers_among(entries)))
        return entries

    def numbers(self, *, most: int, before: int | None = None) -> list[int]:
        """Those of the newest entries. The rest are not looked at."""
        entries = self._before_traits()
        if before is not None:
            entries = entries.filter(seq__lt=before)
        if self._traits():
            return list(islice(self._numbers_among(entries), most))
        return list(entries.values_list("seq", flat=True)[:most])

    def _before_traits(self) -> QuerySet[Entry]:
        """What the database can pick by itself."""
        if not self.is_valid():
            return self.queryset.none()
        entries = _uncorrected(self._seat) if self._picks_rolls() else self.queryset
        return self.filter_queryset(entries).order_by("-seq")

    def _traits(self) -> list[str]:
        """«Fuerza + Pelea» asks for both."""
        names = self.form.cleaned_data.get("trait", "").split("+")
        return [name for name in names if fold(name)][:MOST_TRAITS]

    def _numbers_among(self, rolls: QuerySet[Entry]) -> Iterator[int]:
        return traits.made_with(rolls, self._system, self._traits())

    def _picks_rolls(self) -> bool:
        """Whoever asks for rolls gets each once. The other filters list the ledger, struck-out versions included."""
        chosen = self.form.cleaned_data
        return chosen["kind"] == "rolls" or any(chosen.get(name) for name in ("outcome", "flag", "trait"))

    def _form_key(self) -> Hashable:
        values = tuple(self.data.get(name) for name in self.filters)
        return self._offered, values, get_language()

    @cached(LRUCache(200), key=_form_key, lock=Lock())
    def fields_html(self) -> SafeString:
        return self.form.render()

    def in_force(self) -> list[tuple[LazyText, object]]:
        """Each filter that is set, as the form words it."""
        chosen = []
        for name, field in self.form.fields.items():
            if self.is_valid() and (value := self.form.cleaned_data[name]):
                names = {str(key): label for key, label in getattr(field, "choices", ())}
                chosen.append((field.label, names.get(value, value)))
        return chosen

    def with_words(self, entries: QuerySet[Entry], name: str, words: str) -> QuerySet[Entry]:
        return entries.filter(*(Q(text__search__contains=word) for word in fold(words).split()))

    def only_rolls(self, entries: QuerySet[Entry], name: str, names: str) -> QuerySet[Entry]:
        """The names are matched afterwards, since that takes reading the rolls."""
        return entries.filter(is_roll=True)

    def of_player(self, entries: QuerySet[Entry], name: str, seat: str) -> QuerySet[Entry]:
        return entries.filter(corrections.made_by(seat))

    def of_character(self, entries: QuerySet[Entry], name: str, id: str) -> QuerySet[Entry]:
        return entries.filter(_changed(UUID(id)) if self.data.get("kind") == "changes" else Q(speaker=id))

    def of_kind(self, entries: QuerySet[Entry], name: str, kind: str) -> QuerySet[Entry]:
        return entries.filter(BROAD_KINDS[kind][1] if kind in BROAD_KINDS else Q(kind=kind))

    def seen_by(self, entries: QuerySet[Entry], name: str, audience: str) -> QuerySet[Entry]:
        return entries.filter(AUDIENCES[audience][1])

    def made_by_the_site(self, entries: QuerySet[Entry], name: str, why: str) -> QuerySet[Entry]:
        return entries.filter(MAKERS[why][1])

    def flagged(self, entries: QuerySet[Entry], name: str, flag: str) -> QuerySet[Entry]:
        return entries.filter(flags.flagged(flag))

    def from_day(self, entries: QuerySet[Entry], name: str, day: date) -> QuerySet[Entry]:
        return entries.filter(at__gte=_moment(day, time.min))

    def to_day(self, entries: QuerySet[Entry], name: str, day: date) -> QuerySet[Entry]:
        return entries.filter(at__lte=_moment(day, time.max))


def _moment(day: date, at: time) -> datetime:
    # The first and last days of the calendar overflow on the way to UTC.
    return timezone.make_aware(datetime.combine(min(max(day, date(1970, 1, 1)), date(9000, 1, 1)), at))
