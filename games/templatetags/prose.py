import re

from django import template
from django.utils.safestring import SafeString, mark_safe

from games.reading.excerpts import opening

register = template.Library()
BESIDE_A_DASH = re.compile(r"(?<=[^\s>])(?=—)|(?<=—)(?=\S)")
register.filter("opening", opening)


@register.filter
def dashes_joined(html: str) -> SafeString:
    """For prose that is already drawn. A browser would break a line between a dialogue's dash and its word."""
    return mark_safe(BESIDE_A_DASH.sub("\N{WORD JOINER}", html))
