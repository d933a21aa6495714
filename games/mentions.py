"""`@name` calls a member: by their character's name or one word of it, by their username, or as the GM."""

import re
from collections import defaultdict
from functools import cached_property
from html import unescape
from itertools import islice
from uuid import UUID

from games.models import Campaign, Seat
from rules.text import fold

FOR_THE_GM = ("director", "directora", "narrador", "narradora", "master", "gm", "game master")
# Shorter words of a name, such as «de» or «la», call nobody.
SHORTEST_WORD = 3
MOST_WORDS = 6

WORD = re.compile(r"\w+")
# In drawn prose. Links, code and tags are matched only to be skipped, and an email address has a letter before its @.
CALL = re.compile(r"<a\b.*?</a>|<code\b.*?</code>|<[^>]*>|(?<![\w@])@(?P<rest>[^<\n@]{1,200})", re.DOTALL)


class Calls:
    """Marks the mentions in a post's parts, and gathers the seats that they call."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.seats: set[UUID] = set()

    def marked(self, html: str) -> str:
        return CALL.sub(self._mark, html) if "@" in html else html

    def _mark(self, match: re.Match[str]) -> str:
        rest = match["rest"] or ""
        ends = [word.end() for word in islice(WORD.finditer(rest), MOST_WORDS)]
        for end in reversed(ends):
            if not rest[0].isspace() and (seats := self._names.get(fold(unescape(rest[:end])))):
                self.seats |= seats
                return f'<b class="mention">@{rest[:end]}</b>{rest[end:]}'
        return match[0]

    @cached_property
    def _names(self) -> dict[str, set[UUID]]:
        whole: dict[str, set[UUID]] = defaultdict(set)
        in_part: dict[str, set[UUID]] = defaultdict(set)
        for seat in self.campaign.seats.filter(closed_at=None).exclude(user=None).select_related("user"):
            whole[_up_to_its_last_word(seat.name)].add(seat.id)
            if seat.role == Seat.Role.GM:
                for title in FOR_THE_GM:
                    whole[title].add(seat.id)
        played = self.campaign.speakers.filter(retired=False).exclude(player=None)
        for name, player in played.values_list("name", "player"):
            whole[_up_to_its_last_word(name)].add(player)
            for word in WORD.findall(fold(name)):
                if len(word) >= SHORTEST_WORD:
                    in_part[word].add(player)
        return in_part | whole


def _up_to_its_last_word(name: str) -> str:
    """A mention ends with a word, even if the name ends with a quotation mark."""
    return re.sub(r"\W+$", "", fold(name))
