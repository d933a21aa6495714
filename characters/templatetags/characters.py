from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from characters.systems import sheet_system
from games.lazy_text import LazyText

register = template.Library()


@register.filter
def state_tags(shown: Mapping[str, Any], system: str) -> SafeString:
    return format_html_join(" ", '<span class="tag">{}</span>', ([tag] for tag in sheet_system(system).tags(shown)))


@register.filter
def word(key: str, system: str) -> LazyText:
    return sheet_system(system).vocabulary[key]


@register.simple_tag
def dots(filled: int, total: int = 5) -> SafeString:
    label = _("%(filled)d of %(total)d") % {"filled": filled, "total": total}
    return format_html(
        '<span class="dots" role="img" aria-label="{}">{}{}</span>', label, "●" * filled, "○" * (total - filled)
    )
