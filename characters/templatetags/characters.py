from collections.abc import Mapping, Sequence

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from characters.bonus_forms import GONE, in_words
from characters.bonuses import Bonus
from characters.profiles import AnyProfile
from characters.systems import sheet_system
from characters.wording import tags_of
from games.lazy_text import LazyText

register = template.Library()


@register.inclusion_tag("characters/state_tags.html")
def state_tags(shown: Mapping[str, object], system: str) -> dict[str, list[str]]:
    return {"tags": tags_of(sheet_system(system), shown)}


@register.filter
def bonuses_in_words(bonuses: Sequence[Bonus], profile: AnyProfile) -> str:
    system = sheet_system(profile.system_key)
    return in_words(bonuses, system.bonus_targets(profile.sheet), system.bonus_phrases)


@register.filter
def scope_name(only: str, profile: AnyProfile) -> LazyText:
    """Of the one trait or weapon that a feature is for."""
    system = sheet_system(profile.system_key)
    return profile.sheet.labels().get(only) or system.vocabulary.get(only, GONE)


@register.filter
def word(key: str, system: str) -> LazyText:
    return sheet_system(system).vocabulary[key]


@register.filter
def has_fallen(shown: Mapping[str, object], system: str) -> bool:
    return any(shown.get(condition) for condition in sheet_system(system).fallen)


@register.inclusion_tag("characters/dots.html")
def dots(filled: int, total: int = 5) -> dict[str, object]:
    total = max(filled, total)
    label = _("%(filled)d of %(total)d") % {"filled": filled, "total": total}
    return {"label": label, "dots": [number < filled for number in range(total)]}


@register.simple_block_tag(takes_context=True)
def sheet_part(context: Context, content: SafeString, key: str, *, add: str = "", heading: str = "") -> SafeString:
    """A section of a sheet. With no content it is only a link that says `add`, and only for whoever may edit it."""
    campaign = context["reader"].campaign
    section = next(each for each in sheet_system(campaign.system).sections if each.key == key)
    address = ""
    if context.get("may_edit"):
        address = reverse("edit_section", args=[campaign.slug, context["speaker"].id, key])
    drawn = {"section": section, "address": address, "add": add, "heading": heading or section.title}
    if content.strip():
        drawn["content"] = content
    return render_to_string("characters/part.html", drawn)
