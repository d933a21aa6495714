"""How the pages of `games` and `characters` reach cards and buttons without knowing any system."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, cast
from urllib.parse import urlsplit
from uuid import UUID

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from characters.models import Character
from games.audience import Reader
from games.lazy_text import LazyText
from games.models import Prompt, Scene, Speaker
from games.reading.frames import Frames
from games.reading.paging import Page
from games.reading.scene_view import SceneView
from games.reading.unread import Reading
from rolls.catalogue.base import MOVES
from rolls.catalogue.commands import FreeDice
from rolls.catalogue.offers import Offer, with_params
from rolls.dialogs.forms import posting_too
from rolls.engine import fitness
from rolls.engine.systems import SYSTEMS
from rolls.engine.table import Table
from rolls.models import PreparedTurn
from rolls.pace import prepared
from rolls.pace.orders import OrderBook
from rolls.review.history import latest_of
from rolls.scene import entries, offers, pending
from rolls.scene.folding import Passage, fold
from rolls.scene.panel import Panel
from rolls.scene.passages import passage_html
from rolls.scene.thread import Thread, add_buttons, thread_of

register = template.Library()


@register.simple_tag
def table_at(scene_view: SceneView) -> Table:
    return Table(scene_view)


@register.simple_tag
def thread_on(panel: Panel, page: Page, reading: Reading) -> Thread:
    thread = thread_of(panel.table.reader, page.posts, first_unread=reading.first_new)
    add_buttons(panel.table, thread, panel.pending, is_last_page=page.is_last)
    return thread


@register.simple_tag(takes_context=True)
def draw_passage(context: Context, passage: Passage, frames: Frames) -> SafeString:
    def draw() -> SafeString:
        values = cast(dict[str, object], context.flatten())
        return render_to_string("rolls/passages.html#passage", values)

    page = context.get("page")
    return passage_html(passage, frames, draw, story_only=bool(page and page.story_only))


@register.simple_tag
def story_on(page: Page) -> Thread:
    return Thread(fold(page.posts, cards={}))


@register.simple_tag
def panel_of(table: Table) -> Panel:
    return Panel(table)


@register.simple_tag
def pending_of(readers: Mapping[UUID, Reader], prompts: list[Prompt]) -> list[pending.Pending]:
    return pending.pending_across(readers, prompts)


@register.simple_tag
def prepared_out_of_reach(reader: Reader) -> list[PreparedTurn]:
    return [] if reader.is_visitor else list(prepared.out_of_reach(reader.seat))


@register.filter
def dialogs(system: str) -> list[Offer]:
    own = SYSTEMS[system].dialogs
    return [*own, Offer(FreeDice, _("Other dice") if own else "")]


@register.simple_tag
def offers_to(reader: Reader, scene: Scene | None, character: Character) -> list[Offer]:
    return offers.for_character(Table(SceneView(reader, scene)), character) if scene else []


@register.simple_tag
def orders_in_words(reader: Reader, character: Character) -> list[LazyText]:
    return OrderBook(reader.campaign.system, [character.speaker]).of(character).in_words(character)


@register.simple_tag
def latest_entries(reader: Reader, speaker: Speaker, *, rolls: bool) -> list[entries.EntryView]:
    return entries.views_of(reader, latest_of(reader, speaker, rolls=rolls))


@register.inclusion_tag("rolls/opens.html", takes_context=True)
def opens(context: Context, scene: Scene | None, move: str, **params: object) -> dict[str, str]:
    """The attributes of a link to a move's dialog. With no scene, or a character who cannot, it links nowhere."""
    offer = Offer(MOVES[move], params=params)
    if not scene or not fitness.possible(SYSTEMS[scene.campaign.system], context["character"], [offer]):
        return {}
    return {"url": offers.url_of(scene, offer)}


register.simple_tag(offers.url_of, name="move_url")


@register.simple_tag
def house_rules(reader: Reader) -> list[LazyText]:
    names = SYSTEMS[reader.campaign.system].house_rules
    narrator = names and Character.objects.filter(speaker__campaign=reader.campaign, speaker__kind="narrator").first()
    return [name for rule, name in names.items() if narrator and narrator.state.get(rule)]


class Button(NamedTuple):
    offer: Offer
    url: str
    opens_dialog: bool
    # It can publish the composer's text.
    takes_story: bool

    @property
    def dialog(self) -> str:
        """What the composer is told to open, where there is no script to carry its text."""
        return f"{self.offer.move.name}?{urlsplit(self.url).query}"


register.filter("with_story", posting_too)


@register.inclusion_tag("rolls/buttons.html", takes_context=True)
def buttons(context: Context, scene: Scene, offered: Iterable[Offer], *, with_story: bool = False) -> dict[str, object]:
    """With `with_story`, those that can publish the composer's text say so while there is any."""
    reader = context.get("reader") or context["readers"][scene.campaign_id]
    drawn = []
    for offer in offered:
        opens_dialog = offers.opens_dialog(offer)
        # A dialog notes for itself what its user has seen.
        [sent] = [offer] if opens_dialog else with_params([offer], seen=reader.seen)
        drawn.append(Button(offer, offers.url_of(scene, sent), opens_dialog, with_story and offer.move.with_story))
    return {"buttons": drawn}
