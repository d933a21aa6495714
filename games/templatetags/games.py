from typing import Any

from django import template
from django.db.models import prefetch_related_objects
from django.template import Context
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.audience import Reader
from games.ledger.draft import new_nonce
from games.markup import to_html
from games.models import Post, Speaker

register = template.Library()
register.filter("markdown", to_html)


@register.simple_tag(takes_context=True)
def once(context: Context) -> SafeString:
    """The hidden fields of a form that must be carried out only once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}"><input type="hidden" name="nonce" value="{}">',
        context["csrf_token"],
        new_nonce(),
    )


@register.simple_tag
def face(speaker: Speaker | None, name: str = "") -> SafeString:
    if speaker and speaker.portrait_id:
        return format_html('<img class="face" src="/i/{}/" alt="">', speaker.portrait_id)
    hue = speaker.hue if speaker else len(name) % 8
    return format_html('<span class="face hue{}" aria-hidden="true">{}</span>', hue, str(speaker or name)[:1].upper())


@register.filter
def with_recipients(posts: list[Post]) -> list[Post]:
    prefetch_related_objects([post for post in posts if not post.to_everyone], "recipients")
    return posts


@register.filter
def heard_by(post: Post) -> list[Any]:
    return [recipient for recipient in post.recipients.all() if recipient.id != post.speaker_id]


@register.filter
def may_edit(reader: Reader, post: Post) -> bool:
    return reader.may_edit(post)
