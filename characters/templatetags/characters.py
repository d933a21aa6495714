from collections.abc import Mapping

from django import template
from django.utils.translation import gettext as _

from characters.systems import sheet_system
from games.lazy_text import LazyText

register = template.Library()


@register.inclusion_tag("characters/state_tags.html")
def state_tags(shown: Mapping[str, object], system: str) -> dict[str, list[str]]:
    return {"tags": sheet_system(system).tags(shown)}


@register.filter
def word(key: str, system: str) -> LazyText:
    return sheet_system(system).vocabulary[key]


@register.inclusion_tag("characters/dots.html")
def dots(filled: int, total: int = 5) -> dict[str, str]:
    label = _("%(filled)d of %(total)d") % {"filled": filled, "total": total}
    return {"label": label, "dots": "●" * filled + "○" * (total - filled)}
