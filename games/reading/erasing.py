"""What an erasure would take, for the page that asks to confirm it."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.ledger import reasons
from games.locking import fingerprint_of
from games.models import Entry, Post, Seat


@dataclass
class Quote:
    """An entry's reason."""

    seq: int
    text: str
    author: Seat
    # The entry in which it was typed.
    original: int
    # The later entries that took it from this one.
    copies: list[int]


def quotes_of(entries: QuerySet[Entry]) -> list[Quote]:
    traced = reasons.trace(entries)
    quotes: list[Quote] = []
    for seq in entries.order_by("seq").values_list("seq", flat=True):
        if seq not in traced or any(seq in quote.copies for quote in quotes):
            continue
        reason = traced[seq]
        author = Seat.objects.select_related("user").get(pk=reason.author_id)
        copies = reasons.with_copies(entries.filter(seq=seq)) - {seq}
        quotes.append(Quote(seq, reason.text, author, reason.original, sorted(copies)))
    return quotes


class PostWords:
    """A post's words. Its rolls may repeat someone else's, which are not the post's to lose."""

    def __init__(self, post: Post) -> None:
        self.post = post
        self.revisions = list(post.revisions.order_by("-id"))
        quotes = quotes_of(post.entries.all())
        self.reasons = [quote for quote in quotes if quote.author.id == post.author_id]
        self.borrowed = [quote for quote in quotes if quote.author.id != post.author_id]

    @property
    def has_text(self) -> bool:
        return bool(self.post.story or self.post.notes or self.revisions)

    @property
    def is_empty(self) -> bool:
        return not (self.has_text or self.reasons)

    @property
    def fingerprint(self) -> str:
        """An entry's words never change, so only the post's own can differ from what was shown."""
        return fingerprint_of({"story": self.post.story, "notes": self.post.notes, "edits": len(self.revisions)})
