"""What a forum or a chat shows for a link. Each is made from what a visitor is being shown, and from nothing else."""

import textwrap
from dataclasses import dataclass
from functools import lru_cache

from django.urls import reverse

from games import markup
from games.models import Campaign, Post
from games.reading.excerpts import opening
from games.reading.paging import Page

LENGTH = 240


@dataclass(frozen=True)
class Preview:
    title: str
    description: str
    path: str
    # Forums do not draw SVG, so a mood's artwork cannot stand in for it.
    image_path: str


@lru_cache(200)
def pitch_in_brief(front_page: str) -> str:
    return textwrap.shorten(markup.plain_text(markup.to_html(front_page)), LENGTH, placeholder="…")


def of_campaign(campaign: Campaign, path: str) -> Preview:
    description = pitch_in_brief(campaign.front_page) or campaign.system_name
    return Preview(campaign.name, description, path, campaign.cover_url)


def of_page(page: Page, *, start: str) -> Preview:
    """A post's link leads to the page that starts with it. Any other page stands for its scene."""
    if page.posts and str(page.posts[0].uuid) == start:
        return _of_post(page.posts[0], page)
    campaign = page.scene.campaign
    description = pitch_in_brief(campaign.front_page) or campaign.system_name
    return Preview(f"{page.scene.title} · {campaign.name}", description, page.url, campaign.cover_url)


def _of_post(post: Post, page: Page) -> Preview:
    campaign = page.scene.campaign
    image_path = campaign.cover_url
    if image_id := markup.first_image(post.story_html):
        image_path = reverse("image", args=[image_id])
    description = opening(post, LENGTH) or campaign.name
    return Preview(f"{post.signature} · {page.scene.title}", description, post.get_absolute_url(), image_path)
