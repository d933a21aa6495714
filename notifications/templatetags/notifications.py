from django import template
from django.template import Context

from notifications import losses
from notifications.mail.subscribers import verified_address
from notifications.push import devices
from notifications.text import one_line

register = template.Library()
register.filter("verified_address", verified_address)
register.filter("one_line", one_line)
register.filter("loss_in_words", losses.in_words)
register.filter("page_to_mend", losses.page_to_mend)


@register.simple_tag(takes_context=True)
def is_subscribed(context: Context) -> bool:
    """Whether the site sends notices to this browser."""
    return devices.of_browser(context["request"]).exists()
