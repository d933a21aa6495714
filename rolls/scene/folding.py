"""A page of posts as it is read: one turn is one passage, and what follows from a roll is a line beneath it.

It works only from the posts and cards that one reader has been given, so the shape of a page tells them nothing new.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from django.utils.safestring import SafeString

from games.models import Entry, Post, Visibility
from rolls.cards.gists import gist_html
from rolls.catalogue.base import Layout, kind_of
from rolls.scene.entries import EntryView

# A roll made later than this is not part of the same turn, and shows its own time.
ONE_SITTING = timedelta(hours=2)


@dataclass
class Placed:
    """An entry where the page shows it."""

    shown: EntryView
    post: Post
    # Its post has no frame of its own, so links to that post lead here.
    is_anchor: bool = False
    # Fewer people read it than read the passage.
    is_whispered: bool = False
    # Its reason is not the one on the card above it.
    has_own_reason: bool = False
    is_new: bool = False
    # Whose roll it is, when that is not whom the passage is from.
    roller: str = ""

    @property
    def subject(self) -> str:
        """Whom its line is about. The narrator goes without saying."""
        speaker = self.post.speaker
        if self.shown.owner or not speaker or speaker.is_narrator:
            return self.shown.owner
        return speaker.name

    @property
    def gist(self) -> SafeString:
        return gist_html(self.shown.entry)


@dataclass
class Strand:
    """A card and the lines beneath it. The card is missing if it is on an earlier page, or if none is needed."""

    passage: "Passage"
    card: Placed | None = None
    lines: list[Placed] = field(default_factory=list)

    def __iter__(self) -> Iterator[Placed]:
        if self.card:
            yield self.card
        yield from self.lines


@dataclass
class Passage:
    post: Post
    # With neither a story nor a card, it has no header.
    is_framed: bool
    is_divider: bool = False
    strands: list[Strand] = field(default_factory=list)
    # The unread lines further up the page, which are announced just before it.
    late: list[Placed] = field(default_factory=list)

    def __iter__(self) -> Iterator[Placed]:
        for strand in self.strands:
            yield from strand


def fold(posts: Sequence[Post], cards: Mapping[int, list[EntryView]]) -> list[Passage]:
    folder = _Folder()
    for post in posts:
        folder.add(post, cards.get(post.id, []))
    for strand in folder.strands.values():
        _drop_marks_in_sight(strand)
    return folder.passages


class _Folder:
    def __init__(self) -> None:
        self.passages: list[Passage] = []
        # By the number of each entry that the reader has opened.
        self.strands: dict[int, Strand] = {}
        # By speaker, since the last divider.
        self.last_blows: dict[object, Strand] = {}

    def add(self, post: Post, cards: list[EntryView]) -> None:
        # A reveal repeats the rolls that it opens, which is of no use where they are on the page already.
        cards = [each for each in cards if each.entry.seq not in self.strands]
        own = [each for each in cards if each.entry.post_id == post.id]
        if post.has_words or not own:
            self._lay_out(self._begin(post, is_framed=True), post, cards)
            return
        first = own[0]
        cause = self._cause_of(first, post)
        if cause and len(own) == len(cards) and _may_hold(cause.passage.post, post):
            for each in own:
                self._place(cause, post, each, as_card=False)
        elif _layout(first) is Layout.DIVIDER:
            self.last_blows.clear()
            self._lay_out(self._begin(post, is_framed=False, is_divider=True), post, cards)
        elif self.passages and _is_same_turn(self.passages[-1], post) and not _is_a_consequence(first):
            self._lay_out(self.passages[-1], post, cards)
        else:
            is_framed = len(own) < len(cards) or _wants_a_card(first)
            self._lay_out(self._begin(post, is_framed=is_framed), post, cards)

    def _begin(self, post: Post, *, is_framed: bool, is_divider: bool = False) -> Passage:
        self.passages.append(Passage(post, is_framed, is_divider))
        return self.passages[-1]

    def _cause_of(self, shown: EntryView, post: Post) -> Strand | None:
        if not _is_known(shown):
            return None
        for seq in _follows(shown.entry):
            if seq in self.strands:
                return self.strands[seq]
        if _layout(shown) is Layout.AFTERMATH:
            return self.last_blows.get(shown.entry.speaker_id)
        return None

    def _lay_out(self, passage: Passage, post: Post, cards: list[EntryView]) -> None:
        strand: Strand | None = None
        for shown in cards:
            is_revealed = shown.entry.post_id != post.id
            if _layout(shown) is Layout.DIVIDER:
                as_card = False
            elif strand is None:
                as_card = passage.is_framed and (is_revealed or _wants_a_card(shown) or post.has_words)
            else:
                as_card = shown.entry.is_roll and (is_revealed or _wants_a_card(shown))
            if strand is None or as_card:
                strand = Strand(passage)
                passage.strands.append(strand)
            self._place(strand, post, shown, as_card=as_card)

    def _place(self, strand: Strand, post: Post, shown: EntryView, *, as_card: bool) -> None:
        lead, entry = strand.passage.post, shown.entry
        placed = Placed(shown, post)
        placed.is_anchor = post is not lead and not any(each.post is post for each in strand.passage)
        is_said_above = strand.passage.is_framed and not lead.to_everyone and lead.readers == post.readers
        # A blind roll's stand-in says who sees it.
        is_said_within = not shown.opened and entry.visibility == Visibility.BLIND
        placed.is_whispered = not (post.to_everyone or is_said_above or is_said_within)
        if shown.opened and not entry.is_roll:
            reasons = [each.shown.entry.reason for each in strand if each.shown.opened]
            placed.has_own_reason = entry.reason not in ("", *reasons)
        placed.roller = shown.owner
        if post.speaker != lead.speaker and not shown.owner:
            placed.roller = str(post.speaker)
        if as_card:
            strand.card = placed
        else:
            strand.lines.append(placed)
        if strand.passage.is_divider:
            return
        if shown.opened:
            self.strands[entry.seq] = strand
        if _is_known(shown) and _layout(shown) is Layout.BLOW:
            self.last_blows[post.speaker_id] = strand


def _is_known(shown: EntryView) -> bool:
    """Whether the reader knows what kind of entry it is. Where a hidden roll is drawn must say nothing of it."""
    return shown.opened or shown.is_common_knowledge


def _layout(shown: EntryView) -> Layout:
    return kind_of(shown.entry).layout if _is_known(shown) else Layout.CARD


def _follows(entry: Entry) -> list[int]:
    """The numbers of the entries that it repeats, mends or answers."""
    # Most follow from nothing, and need not be parsed once their card has been drawn.
    if not entry.root_id and '"builds_on":' not in entry.body:
        return []
    body = entry.data
    causes = body.get("builds_on", [])
    return [body["root"], *causes] if "root" in body else causes


def _wants_a_card(shown: EntryView) -> bool:
    if not _is_known(shown):
        return True
    return _layout(shown) is Layout.CARD and not _follows(shown.entry)


def _is_a_consequence(shown: EntryView) -> bool:
    """Away from its cause it stands alone, or it would seem to follow from whatever its author wrote last."""
    return _is_known(shown) and (_layout(shown) is Layout.BLOW or bool(_follows(shown.entry)))


def _may_hold(lead: Post, post: Post) -> bool:
    """Inside a whisper, nothing that more people read, since it would pass for a secret."""
    return lead.to_everyone or (not post.to_everyone and post.readers <= lead.readers)


def _is_same_turn(passage: Passage, post: Post) -> bool:
    lead = passage.post
    if not (passage.is_framed and lead.speaker and post.speaker) or lead.withdrawn_at:
        return False
    # What the site does for someone is no part of what they happened to write before.
    if post.automatic and not lead.automatic:
        return False
    # The GM tells of a whole band in one post.
    is_same_voice = lead.speaker == post.speaker or not (lead.speaker.is_pc or post.speaker.is_pc)
    is_same_sitting = lead.author_id == post.author_id and post.created_at - lead.created_at < ONE_SITTING
    return is_same_voice and is_same_sitting and _may_hold(lead, post)


def _drop_marks_in_sight(strand: Strand) -> None:
    """«Replaced by no. 7» is not needed above no. 7."""
    in_sight = {each.shown.entry.seq for each in strand if each.shown.opened}
    for each in strand:
        each.shown.in_sight = in_sight
