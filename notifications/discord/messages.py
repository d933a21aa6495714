"""What a campaign's Discord channel is told: the posts and rolls that everyone saw, and whom the table waits for."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games import audience
from games.models import Campaign, Entry, Post, Prompt, Scene
from games.reading.excerpts import opening
from notifications.channel import Written
from notifications.models import Webhook
from notifications.text import one_line
from rolls.cards.gists import gist_of
from rolls.cards.parts import joined, name_in
from rolls.catalogue.details import Voiding
from rolls.catalogue.prompts import Turn

# Discord's limit for a message.
LONGEST = 2000
# Even escaped, a line of one of these lengths fits a message after its scene's heading.
STORY_LENGTH, LINE_LENGTH = 600, 200
MOST_POSTS, MOST_ROLLS = 30, 10
# After an outage, older posts than this are no longer news.
STALE = timedelta(days=1)
# Discord shows any sign as it is after a backslash. Between them, these make its marks, links, emoji and mentions.
SIGNS = re.compile(r"[\\*_~|`<>#\[\]():@-]")


@dataclass
class Relayed:
    """The fields of a `Webhook` that say what it has been told."""

    stamp: str
    last_post: int
    prompts: list[int]


class Message:
    def __init__(self) -> None:
        self.text = ""
        self.scene: int | None = None

    def add(self, scene: Scene, path: str, lines: list[str]) -> bool:
        """False if they must wait for the next message. What would not fit even there loses its last lines."""
        link = "[{}](<{}>)".format(_("Read it there"), settings.SITE_URL + path)
        heading = f"-# {as_text(scene.title, 60)} · {link}"
        block = lines if scene.id == self.scene else [heading, *lines]
        while not self.text and _length("\n".join(block)) > LONGEST:
            block = block[:-1]
        text = "\n".join(filter(None, [self.text, *block]))
        if _length(text) > LONGEST:
            return False
        self.text, self.scene = text, scene.id
        return True


def _length(text: str) -> int:
    """At its most: an emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2


def as_text(text: str, length: int = LINE_LENGTH) -> str:
    return SIGNS.sub(r"\\\g<0>", one_line(text, length))


def greeting(campaign: Campaign) -> str:
    text = _("From now on, this channel gets what happens in %(campaign)s.")
    return text % {"campaign": f"**{as_text(campaign.name)}**"}


def news(webhook: Webhook) -> Written[str, Relayed]:
    """As much as fits in one message. The stamp stays behind until all has been told, which queues another."""
    campaign, message = webhook.campaign, Message()
    # Read first, so that whatever happens from here on stirs it again.
    stamp = campaign.seats.get(pk=webhook.owner_id).stamp
    told = Relayed(stamp="", last_post=webhook.last_post, prompts=webhook.prompts)
    recent = audience.relayed_posts(campaign).filter(id__gt=webhook.last_post, created_at__gt=timezone.now() - STALE)
    posts = list(recent.select_related("scene", "speaker", "author__user").order_by("id")[:MOST_POSTS])
    entries = _entries_by_post(campaign, posts)
    for post in posts:
        lines = _lines(post, entries[post.id])
        if lines and not message.add(post.scene, post.get_absolute_url(), lines):
            return Written(message.text, told)
        told.last_post = post.id
    if len(posts) < MOST_POSTS and _add_who_is_awaited(message, campaign, told):
        told.stamp = stamp
    return Written(message.text or None, told)


def _entries_by_post(campaign: Campaign, posts: list[Post]) -> dict[int | None, list[Entry]]:
    """As on the page, each comes after those that it reveals."""
    revealed: dict[int, list[Entry]] = defaultdict(list)
    reveals = audience.relayed_reveals(campaign).filter(source__post__in=posts)
    for link in reveals.select_related("target__text").order_by("target__seq"):
        revealed[link.source_id].append(link.target)
    entries: dict[int | None, list[Entry]] = defaultdict(list)
    for entry in audience.relayed_entries(campaign).filter(post__in=posts).select_related("text").order_by("seq"):
        entries[entry.post_id] += [*revealed[entry.id], entry]
    return entries


def _lines(post: Post, entries: list[Entry]) -> list[str]:
    lines = []
    if said := opening(post, STORY_LENGTH):
        lines.append(f"**{as_text(post.signature)}:** {as_text(said, STORY_LENGTH)}")
    lines += [f"> {as_text(_entry_in_words(entry))}" for entry in entries[:MOST_ROLLS]]
    if len(entries) > MOST_ROLLS:
        lines.append("> …")
    return lines


def _entry_in_words(entry: Entry) -> str:
    gist = gist_of(entry)
    if Voiding.is_kind_of(entry):
        gist.what = _("Voided by the GM")
    dice = ", ".join(str(face.value) for face in gist.faces)
    if dice and entry.is_roll:
        # Bare, the dice would run into the modifiers.
        dice = f"[{dice}]"
    total = "" if gist.total is None else f"= {gist.total}"
    rolled = " ".join(filter(None, [dice, *gist.modifiers, total]))
    # A new round or a request needs no «Game master» before it.
    character = entry.data["character"]
    who = name_in(entry, character) if entry.is_roll or entry.words.get("names", {}).get(character or "") else ""
    what = joined(entry.reason, str(gist.what) != entry.reason and gist.what, rolled, gist.verdict, *gist.tags)
    return f"{'🎲 ' if entry.is_roll else ''}{joined(who, what)}"


def _add_who_is_awaited(message: Message, campaign: Campaign, told: Relayed) -> bool:
    by_scene: dict[Scene, list[Prompt]] = defaultdict(list)
    for prompt in audience.relayed_prompts(campaign, turn=Turn.key()).select_related("scene", "speaker"):
        by_scene[prompt.scene].append(prompt)
    for scene, prompts in by_scene.items():
        if all(prompt.id in told.prompts for prompt in prompts):
            continue
        # An NPC may be the GM's secret until it acts.
        names = dict.fromkeys(_("Game master") if each.awaits_gm else each.speaker.name for each in prompts)
        line = "⏳ " + _("Waiting for: %(names)s") % {"names": f"**{as_text(', '.join(names))}**"}
        scene.campaign = campaign
        if not message.add(scene, f"{scene.get_absolute_url()}#end", [line]):
            return False
        told.prompts = [*told.prompts, *(prompt.id for prompt in prompts)]
    told.prompts = [prompt.id for prompts in by_scene.values() for prompt in prompts]
    return True
