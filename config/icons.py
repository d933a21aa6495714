from functools import cache

from django import template
from lucide.templatetags.lucide import lucide

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> str:
    """A Lucide icon as large as its text. It is decoration, so the words beside it must say what it means."""
    return lucide(name, size=None, **{"class": "icon", "aria-hidden": "true"})
