import re

from django import template
from django.utils.safestring import SafeString, mark_safe

from games.markup import without_spoilers

register = template.Library()
BESIDE_A_DASH = re.compile(r"(?<=[^\s>])(?=—)|(?<=—)(?=\S)")
register.filter("without_spoilers", without_spoilers)


@register.filter
def dashes_joined(html: str) -> SafeString:
    """For prose that is already drawn. A browser would break a line between a dialogue's dash and its word."""
    return mark_safe(BESIDE_A_DASH.sub("\N{WORD JOINER}", html))
