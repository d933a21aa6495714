"""What one reader finds in a campaign that has every word of a query."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Q

from games.audience import Reader
from games.models import Entry, LorePage, Post, Scene, Speaker
from rules.text import fold

MOST_OF_A_KIND = 50


@dataclass(frozen=True)
class Results:
    # Folded, as they are compared.
    words: Sequence[str] = ()
    scenes: list[Scene] = field(default_factory=list)
    speakers: list[Speaker] = field(default_factory=list)
    pages: list[LorePage] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)

    @property
    def _counts(self) -> list[int]:
        return [len(found) for found in (self.scenes, self.speakers, self.pages, self.posts, self.entries)]

    @property
    def count(self) -> int:
        return sum(self._counts)

    @property
    def is_cut_short(self) -> bool:
        return MOST_OF_A_KIND in self._counts


def search(reader: Reader, query: str) -> Results:
    words = list(dict.fromkeys(fold(query).split()))
    if not words:
        return Results()

    def has_words(text: str) -> bool:
        folded = fold(text)
        return all(word in folded for word in words)

    def with_words(column: str) -> Q:
        return Q(*[(f"{column}__contains", word) for word in words])

    speakers = reader.speakers().exclude(kind=Speaker.Kind.NARRATOR).order_by("-kind", "name")
    posts = reader.posts().filter(with_words("search"), withdrawn_at=None)
    entries = reader.entries().filter(with_words("text__search")).exclude(post=None)
    return Results(
        words=words,
        scenes=[scene for scene in reader.listed_scenes() if has_words(scene.title)][:MOST_OF_A_KIND],
        speakers=[each for each in speakers if has_words(f"{each.name} {each.description}")][:MOST_OF_A_KIND],
        pages=list(reader.listed_lore().filter(with_words("search")).prefetch_related("readers")[:MOST_OF_A_KIND]),
        posts=list(posts.select_related("scene", "speaker", "author__user").order_by("-id")[:MOST_OF_A_KIND]),
        entries=list(entries.select_related("text", "speaker").order_by("-seq")[:MOST_OF_A_KIND]),
    )
