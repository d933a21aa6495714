import secrets

from django.db.models import QuerySet
from django.utils.text import slugify

from games.models import Campaign, Scene


def free_slug(name: str, others: QuerySet[Campaign] | QuerySet[Scene], *, fallback: str) -> str:
    """A slug is chosen once, so links outlive a change of name."""
    slug = slugify(name)[:50].strip("-") or fallback
    return f"{slug}-{secrets.token_hex(3)}" if others.filter(slug=slug).exists() else slug
