"""The passages of one page, with what is unread in them and the buttons that they carry."""

from dataclasses import dataclass, field

from games.audience import Reader
from games.models import Entry, Post, Visibility
from rolls.catalogue.details import REMARKS
from rolls.engine.chains import Chain
from rolls.engine.table import Table
from rolls.scene.entries import EntryView, cards_by_post
from rolls.scene.folding import Passage, Placed, fold
from rolls.scene.offers import apart_by_proxy, for_chain
from rolls.scene.pending import Pending


@dataclass
class Thread:
    passages: list[Passage]
    # The post of the first passage that is unread.
    first_new: Post | None = None
    # Unread lines further up, when no unread passage comes after them.
    late: list[Placed] = field(default_factory=list)


def thread_of(reader: Reader, posts: list[Post], *, first_unread: Post | None = None) -> Thread:
    cards = cards_by_post(reader, posts)
    for post in posts:
        _name_who_sees_the_roll(post, cards.get(post.id, []))
    thread = Thread(fold(posts, cards))
    if first_unread:
        _mark_unread(thread, reader, first_unread)
    return thread


def _name_who_sees_the_roll(post: Post, cards: list[EntryView]) -> None:
    """«Only for the GM» above a roll says that it is blind, whoever plays its character now."""
    if cards and not post.has_words and all(each.entry.visibility == Visibility.BLIND for each in cards):
        post.heard_by = []
    is_private = any(each.opened and each.entry.visibility == Visibility.PRIVATE for each in cards)
    if is_private and post.speaker_id in post.readers and not post.heard_by:
        post.heard_by = [str(post.speaker)]


def _mark_unread(thread: Thread, reader: Reader, first_unread: Post) -> None:
    """A line may have been folded into a passage that was read days ago. It is announced where reading goes on."""

    def is_unread(post: Post) -> bool:
        return post.id >= first_unread.id and post.is_news_to(reader.seat)

    read, unread, late = [], None, []
    for passage in thread.passages:
        if is_unread(passage.post):
            unread = passage
            break
        read.append(passage)
    for passage in read:
        for placed in passage:
            placed.is_new = placed.is_anchor and is_unread(placed.post)
            if placed.is_new and passage is not read[-1]:
                late.append(placed)
    if unread:
        thread.first_new, unread.late = unread.post, late
    else:
        thread.late = late


def add_buttons(table: Table, thread: Thread, prompts: list[Pending], *, is_last_page: bool) -> None:
    """Put the next thing to do on the card that it follows from."""
    placed = [each for passage in thread.passages for each in passage if each.shown.entry.post_id == each.post.id]
    own = sorted((each.shown for each in placed), key=lambda shown: shown.entry.id)
    by_id = {each.entry.id: each for each in own}
    for pending in prompts:
        card = by_id.get(pending.prompt.opened_by_id or 0)
        # The reader's own prompts are all beside the composer, so a scene's last page need not repeat them.
        is_repeated = is_last_page and pending.mine
        if card and (pending.offers or card.opened) and not is_repeated:
            card.pending.append(pending)
    if is_last_page and not table.scene_view.why_read_only:
        # Only on each character's last roll, or every old card would wear buttons. A roll's own page has them too.
        last = {each.entry.speaker_id: each for each in own if each.entry.kind not in REMARKS}
        # A prompt that asks about a roll has its buttons already.
        asked = {offer.params.get("roll") for pending in prompts if pending.mine for offer in pending.offers}
        for voice in table.scene_view.voices:
            card = last.get(voice.id)
            if card and card.opened and card.entry.data.get("root", card.entry.seq) not in asked:
                offers = for_chain(table, _chain(card.entry, own))
                card.offers, card.by_proxy = apart_by_proxy(table.reader, voice, offers)


def _chain(entry: Entry, page: list[EntryView]) -> Chain:
    """From the page, if it holds the whole chain."""
    members = [each for each in page if each.entry.chain_id == entry.chain_id]
    if members[0].entry.id != entry.chain_id or not all(each.opened for each in members):
        return Chain.of(entry)
    return Chain([each.entry for each in members], [pointer for each in members for pointer in each.pointers])
