"""What a member reads on a page."""

import re
from html import unescape

from django.utils.html import strip_tags

from games.ledger.draft import new_nonce
from rolls.cards.drawing import card_html


def words(html):
    return " ".join(unescape(strip_tags(html.replace("<", " <"))).split())


def card(entry):
    return words(card_html(entry))


def buttons(member, url=None):
    """The moves that a page offers."""
    return moves_in(opened(member, url))


def moves_in(html):
    return set(re.findall(r'(?:action|href)="[^"]*/do/([\w.]+)/', html))


def opened(member, url=None):
    """A page, with every character in it opened from their row."""
    page = member.page(url)
    rows = dict.fromkeys(re.findall(r'href="([^"]*/cast/[^"]*)"', page))
    return page + "".join(member.client.get(row, headers={"HX-Request": "true"}).text for row in rows)


def dialog(member, move, **params):
    query = {name: getattr(value, "pk", value) for name, value in params.items()}
    return member.client.get(member.party.move_url(move), query)


def press(member, move, url="/"):
    """Send the first button of a page that makes this move."""
    address = re.search(rf'action="([^"]*/do/{re.escape(move)}/[^"]*)"', opened(member, url))[1]
    return member.client.post(unescape(address), {"nonce": new_nonce()})
