"""How the pages of `games` and `characters` reach cards and buttons without knowing any system."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from django import template
from django.template import Context, Engine
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from characters.models import Character
from games.audience import Reader
from games.lazy_text import LazyText
from games.models import Post, Prompt, Scene, Speaker
from games.reading.paging import Page
from games.reading.scene_view import SceneView
from games.templatetags.games import once
from rolls.catalogue.base import MOVES
from rolls.catalogue.commands import FreeDice
from rolls.catalogue.offers import Offer, with_params
from rolls.engine import fitness
from rolls.engine.systems import SYSTEMS
from rolls.engine.table import Table
from rolls.review.history import latest_of
from rolls.scene import entries, offers, pending
from rolls.scene.panel import Panel

register = template.Library()


@register.simple_tag
def table_at(scene_view: SceneView) -> Table:
    return Table(scene_view)


@register.simple_tag
def cards_on(panel: Panel, page: Page) -> dict[int, list[entries.EntryView]]:
    cards = entries.cards_by_post(panel.table.reader, page.posts)
    last_post = page.posts[-1].id if page.is_last and page.posts else None
    entries.add_buttons(panel.table, cards, panel.pending, last_post=last_post)
    return cards


@register.simple_tag(takes_context=True)
def cards_in(context: Context, post: Post) -> SafeString:
    html = []
    for shown in context["cards"].get(post.id, ()):
        if shown.opened and not (shown.owner or shown.pointers or shown.offers or shown.by_proxy or shown.pending):
            # Most cards have nothing around them, and need no template.
            html.append(f'<section class="roll">{shown.html}</section>')
        else:
            with context.push(shown=shown):
                html.append(Engine.get_default().get_template("rolls/shown.html").render(context))
    return mark_safe("".join(html))


@register.simple_tag
def panel_of(table: Table) -> Panel:
    return Panel(table)


@register.simple_tag
def pending_of(readers: Mapping[UUID, Reader], prompts: list[Prompt]) -> list[pending.Pending]:
    return pending.pending_across(readers, prompts)


@register.filter
def dialogs(system: str) -> list[Offer]:
    return [*SYSTEMS[system].dialogs, Offer(FreeDice)]


@register.simple_tag
def offers_to(reader: Reader, scene: Scene | None, character: Character) -> list[Offer]:
    return offers.for_character(Table(SceneView(reader, scene)), character) if scene else []


@register.simple_tag
def latest_entries(reader: Reader, speaker: Speaker, *, rolls: bool) -> list[entries.EntryView]:
    return entries.views_of(reader, latest_of(reader, speaker, rolls=rolls))


@register.simple_tag(takes_context=True)
def opens(context: Context, scene: Scene | None, move: str, **params: object) -> str:
    """The attributes of a link to a move's dialog. With no scene, or a character who cannot, it links nowhere."""
    if not scene or not fitness.possible(SYSTEMS[scene.campaign.system], context["character"], [Offer(MOVES[move])]):
        return ""
    url = offers.url_of(scene, Offer(MOVES[move], params=params))
    return format_html('href="{}" hx-get="{}" hx-target="#dialog-body"', url, url)


@register.simple_tag
def house_rules(reader: Reader) -> list[LazyText]:
    names = SYSTEMS[reader.campaign.system].house_rules
    narrator = names and Character.objects.filter(speaker__campaign=reader.campaign, speaker__kind="narrator").first()
    return [name for rule, name in names.items() if narrator and narrator.state.get(rule)]


@register.simple_tag(takes_context=True)
def buttons(context: Context, scene: Scene, offered: Iterable[Offer]) -> SafeString:
    # Not a template: a scene draws dozens of these.
    html = []
    reader = context.get("reader") or context["readers"][scene.campaign_id]
    for offer in offered:
        if not offers.opens_dialog(offer):
            (offer,) = with_params([offer], seen=reader.seen)
        url, style = offers.url_of(scene, offer), "button go" if offer.primary else "button"
        if offers.opens_dialog(offer):
            link = '<a class="{}" href="{}" hx-get="{}" hx-target="#dialog-body">{}</a>'
            html.append(format_html(link, style, url, url, offer.text))
        else:
            form = (
                '<form method="post" action="{}" hx-post="{}" hx-target="#dialog-body" hx-sync="this:drop">'
                '{}<button class="{}">{}</button></form>'
            )
            html.append(format_html(form, url, url, once(context), style, offer.text))
    return mark_safe("".join(html))
