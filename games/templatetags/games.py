from collections.abc import Hashable
from datetime import datetime, timedelta
from threading import Lock

from cachetools import LRUCache, cached
from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.timesince import timesince
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.forms import PostForm
from games.ledger.draft import new_nonce
from games.markup import to_html
from games.models import Post, Seat, Speaker
from games.reading.frames import Frames
from games.reading.scene_view import SceneView
from games.services.posting import why_read_only

register = template.Library()
register.filter("markdown", to_html)


@register.simple_tag(takes_context=True)
def once(context: Context, *, kept: bool = False) -> SafeString:
    """The hidden fields of a form that must be carried out only once.

    The browser replaces the nonce of a form that may roll dice. With `kept` it leaves the nonce alone, even when
    the user goes back to the page.
    """
    fields = {"csrf_token": context["csrf_token"], "nonce": new_nonce(), "kept": kept}
    return render_to_string("forms/once.html", fields)


@register.inclusion_tag("games/face.html")
def face(speaker: Speaker | None, name: str = "") -> dict[str, object]:
    """A speaker's portrait, or else a coloured initial. `name` is for a member who writes as themselves."""
    hue = speaker.hue if speaker else len(name) % 8
    return {"speaker": speaker, "hue": hue, "initial": str(speaker or name)[:1].upper()}


@register.simple_tag(takes_context=True)
def framing(context: Context) -> Frames:
    frames = Frames(context["reader"], has_menus="offline" not in context)
    if frames.has_menus:
        frames.may_write = not why_read_only(frames.reader.seat, context["scene"])
        frames.today = timezone.localdate()
    frames.first_new = context["thread"].first_new
    page = context.get("page")
    if page and page.posts and page.is_last and not context["scene_view"].why_read_only:
        frames.latest = page.posts[-1]
    return frames


@register.simple_tag
def byline(frames: Frames, post: Post) -> SafeString:
    return frames.byline(post)


@register.simple_block_tag
def frame(content: SafeString, frames: Frames, post: Post) -> SafeString:
    return frames.around(post, content)


def _composer_key(scene_view: SceneView) -> Hashable:
    return scene_view.scene.get_absolute_url(), scene_view.cast_version, get_language()


@register.simple_tag
@cached(LRUCache(300), key=_composer_key, lock=Lock())
def blank_composer(scene_view: SceneView) -> SafeString:
    context = {"scene_view": scene_view, "form": PostForm(scene_view=scene_view)}
    return render_to_string("games/composer.html#fields", context)


def _card_key(seat: Seat) -> Hashable:
    campaign = seat.campaign
    look = campaign.mood, campaign.banner_url
    return campaign.slug, campaign.name, campaign.system, campaign.status, look, seat.role, get_language()


@register.simple_tag
@cached(LRUCache(1000), key=_card_key, lock=Lock())
def campaign_card(seat: Seat) -> SafeString:
    return render_to_string("games/campaign_card.html", {"seat": seat})


@register.filter
def age(moment: datetime) -> str:
    return _("a moment") if timezone.now() - moment < timedelta(minutes=1) else timesince(moment)
