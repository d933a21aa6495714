from django import template

from notifications.subscribers import verified_address

register = template.Library()
register.filter("verified_address", verified_address)


@register.filter
def one_line(text: str) -> str:
    """In a plain-text mail, a line of its own would let users' text pass for the site's."""
    return " ".join(text.split())
