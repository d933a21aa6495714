"""Entries as one reader finds them: the cards, and around each what can change or differs by reader."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.audience import Reader
from games.lazy_text import LazyText
from games.models import Entry, Post, Prompt, Relation, Visibility
from rolls.cards.drawing import card_html
from rolls.cards.parts import name_in
from rolls.catalogue.base import Layout, kind_of
from rolls.catalogue.details import Appeal, Dismissal
from rolls.catalogue.offers import Offer
from rolls.engine.chains import Chain, Pointer, pointers_to
from rolls.scene.pending import Pending

STAND_INS: dict[str, LazyText] = {
    Visibility.BLIND: _("A blind roll. Only the GM sees it."),
    Visibility.SEALED: _("A sealed roll. It is shown when the opponent has answered."),
}
MARKS: dict[str, LazyText] = {
    Relation.VOIDS: _("Voided in no. %d"),
    Relation.REPLACES: _("Replaced by no. %d"),
    Relation.REPEATS: _("Stands against its reroll, no. %d"),
    Relation.AMENDS: _("Partly replaced by no. %d"),
    Relation.ANNOTATES: _("See the note in no. %d"),
}
APPEALED = _("A correction is asked for in no. %d")


@dataclass
class EntryView:
    """An entry as one reader finds it."""

    entry: Entry
    opened: bool = True
    pointers: list[Pointer] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    by_proxy: list[Offer] = field(default_factory=list)
    pending: list[Pending] = field(default_factory=list)
    # Whose roll it is, when it stands in someone else's post: revealed, say, or corrected.
    owner: str = ""
    # It was sealed, and nobody is going to answer it.
    called_off: bool = False
    # The numbers of the entries that are drawn with it, which it need not point to.
    in_sight: Collection[int] = ()

    @property
    def html(self) -> SafeString:
        return card_html(self.entry)

    @property
    def stand_in(self) -> LazyText:
        if self.called_off:
            return _("A sealed roll that was called off.")
        return STAND_INS.get(self.entry.visibility) or kind_of(self.entry).stand_in

    @property
    def is_common_knowledge(self) -> bool:
        """Its stand-in says what it is, as of a blow that the table saw land."""
        return bool(kind_of(self.entry).stand_in) and self.entry.visibility not in STAND_INS

    @property
    def has_next_steps(self) -> bool:
        return bool(self.offers or self.by_proxy or self.pending)

    @property
    def is_void(self) -> bool:
        return any(pointer.relation == Relation.VOIDS for pointer in self.pointers)

    @property
    def is_revealed(self) -> bool:
        """By a GM. A sealed roll opens by itself, and only to those who read its answer."""
        is_sealed = self.entry.visibility == Visibility.SEALED
        return not is_sealed and any(pointer.relation == Relation.REVEALS for pointer in self.pointers)

    @property
    def struck(self) -> bool:
        return any(pointer.relation in (Relation.VOIDS, Relation.REPLACES) for pointer in self.pointers)

    @property
    def marks(self) -> list[tuple[str, int]]:
        replacing = {each.source_id for each in self.pointers if each.relation in (Relation.REPLACES, Relation.AMENDS)}
        revealed_at = max((each.seq for each in self.pointers if each.relation == Relation.REVEALS), default=0)
        marks = []
        for each in self.pointers:
            is_replacement = each.relation == Relation.REPEATS and each.source_id in replacing
            # A reveal leaves earlier requests hidden.
            is_hidden_appeal = each.kind == Appeal.key() and each.seq < revealed_at
            if each.relation in MARKS and not (is_replacement or is_hidden_appeal or each.seq in self.in_sight):
                mark = APPEALED if each.kind == Appeal.key() else MARKS[each.relation]
                marks.append((mark % each.seq, each.seq))
        return marks


def views_of(reader: Reader, entries: Iterable[Entry]) -> list[EntryView]:
    """Entries that the reader may open, each with its marks."""
    shown = {entry.id: EntryView(entry) for entry in entries}
    for each in shown.values():
        each.entry.campaign = reader.campaign
    for pointer in pointers_to(each.entry for each in shown.values()):
        shown[pointer.target_id].pointers.append(pointer)
    return list(shown.values())


def cards_by_post(reader: Reader, posts: Sequence[Post]) -> dict[int, list[EntryView]]:
    """Each post's entries, after those that they reveal. A closed one has only its stand-in, or is left out."""
    with_entries = [post.id for post in posts if post.has_entries]
    entries = list(Entry.objects.filter(post__in=with_entries).select_related("text").order_by("id"))
    opened = reader.opens(entries)
    revealed = {entry.id: _revealed_by(entry) for entry in entries if entry.id in opened}
    seqs = [seq for each in revealed.values() for seq in each]
    earlier = list(reader.entries().filter(seq__in=seqs).select_related("text")) if seqs else []
    # The table saw that a blow landed, so it sees that it was taken back. Of a hidden roll it learns nothing more.
    marked = [entry for entry in entries if entry.id in opened or kind_of(entry).stand_in]
    by_seq = {each.entry.seq: each for each in views_of(reader, [*earlier, *marked])}
    cards: dict[int, list[EntryView]] = defaultdict(list)
    for entry in entries:
        here = cards[entry.post_id or 0]
        if entry.id in opened:
            for seq in revealed[entry.id]:
                here.append(EntryView(by_seq[seq].entry, pointers=by_seq[seq].pointers))
            here.append(by_seq[entry.seq])
        elif kind_of(entry).layout is Layout.BLOW or not any(each.opened for each in here):
            pointers = by_seq[entry.seq].pointers if entry.seq in by_seq else []
            voidings = [each for each in pointers if each.relation == Relation.VOIDS]
            here.append(EntryView(entry, opened=False, pointers=voidings, called_off=_is_called_off(entry)))
    for post in posts:
        for each in cards.get(post.id, ()):
            if each.opened and each.entry.is_roll and each.entry.speaker_id != post.speaker_id:
                each.owner = name_in(each.entry, str(each.entry.speaker_id))
    return cards


def _revealed_by(entry: Entry) -> list[int]:
    # Few entries reveal anything, and the rest need not be parsed once their card has been drawn.
    return entry.data["reveals"] if '"reveals":' in entry.body else []


def _is_called_off(entry: Entry) -> bool:
    if entry.visibility != Visibility.SEALED or not entry.post:
        return False
    chain = Chain.of(entry)
    prompts = Prompt.objects.filter(scene=entry.post.scene_id, group=chain.root.detail.group)
    dismissed = prompts.filter(opened_by__in=chain.entries, closed_by__kind=Dismissal.key())
    return chain.is_void or dismissed.exists() or not prompts.filter(closed_at=None).exists()
