"""How the pages of `games` and `characters` reach cards and buttons without knowing any system."""

from collections.abc import Iterable, Mapping
from typing import Any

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
from rolls.engine import fitness
from rolls.engine.table import Table
from rolls.registry import Offer
from rolls.review.history import latest_of
from rolls.scene import offers, spread
from rolls.scene.panel import Panel, character_offers
from rolls.systems import play_system

register = template.Library()


@register.simple_tag
def table_at(scene_view: SceneView) -> Table:
    return Table(scene_view)


@register.simple_tag
def cards_on(table: Table, page: Page) -> dict[int, list[spread.Shown]]:
    cards = spread.cards_by_post(table.reader, page.posts)
    spread.add_buttons(table, cards, last_post=page.posts[-1].id if page.is_last and page.posts else None)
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
def pending_of(readers: Mapping[Any, Reader], prompts: list[Prompt]) -> list[offers.Pending]:
    return offers.pending_across(readers, prompts)


@register.filter
def dialogs(system: str) -> list[Offer]:
    return [*play_system(system).dialogs, Offer("free")]


@register.simple_tag
def offers_to(reader: Reader, scene: Scene | None, character: Character) -> list[Offer]:
    return character_offers(Table(SceneView(reader, scene)), character) if scene else []


@register.simple_tag
def latest_entries(reader: Reader, speaker: Speaker, *, rolls: bool) -> list[spread.Shown]:
    return spread.show(reader, latest_of(reader, speaker, rolls=rolls))


@register.simple_tag(takes_context=True)
def opens(context: Context, scene: Scene | None, move: str, **params: Any) -> str:
    """The attributes of a link to a move's dialog. With no scene, or a character who cannot, it links nowhere."""
    if not scene or not fitness.possible(play_system(scene.campaign.system), context["character"], [Offer(move)]):
        return ""
    url = offers.url_of(scene, Offer(move, params=params))
    return format_html('href="{}" hx-get="{}" hx-target="#dialog-body"', url, url)


@register.simple_tag
def house_rules(reader: Reader) -> list[LazyText]:
    names = play_system(reader.campaign.system).house_rules
    narrator = names and Character.objects.filter(speaker__campaign=reader.campaign, speaker__kind="narrator").first()
    return [name for rule, name in names.items() if narrator and narrator.state.get(rule)]


@register.simple_tag(takes_context=True)
def buttons(context: Context, scene: Scene, offered: Iterable[Offer]) -> SafeString:
    # Not a template: a scene draws dozens of these.
    html = []
    reader = context.get("reader") or context["readers"][scene.campaign_id]
    for offer in offered:
        if not offer.opens_dialog:
            (offer,) = offers.with_params([offer], seen=reader.seen)
        url, style = offers.url_of(scene, offer), "button go" if offer.primary else "button"
        if offer.opens_dialog:
            link = '<a class="{}" href="{}" hx-get="{}" hx-target="#dialog-body">{}</a>'
            html.append(format_html(link, style, url, url, offer.text))
        else:
            form = (
                '<form method="post" action="{}" hx-post="{}" hx-target="#dialog-body" hx-sync="this:drop">'
                '{}<button class="{}">{}</button></form>'
            )
            html.append(format_html(form, url, url, once(context), style, offer.text))
    return mark_safe("".join(html))
