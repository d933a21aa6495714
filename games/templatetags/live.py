"""Versions, by which an open scene knows which of its parts to replace. `static/js/live.js` compares them."""

import hashlib
import re

from django import template
from django.utils.safestring import SafeString

register = template.Library()

# These differ each time that a part is drawn, though it shows and does the same.
TOKENS = re.compile(r'name="(?:csrfmiddlewaretoken|nonce)" value="[^"]*"')
# The mark of the first unread post is drawn only once, and stays for as long as the page is open.
NEW_MARK = re.compile(r' data-new="[^"]*"')


@register.simple_block_tag
def versioned(content: SafeString) -> SafeString:
    """Give the one element in the block a `data-version`, which changes whenever its HTML does."""
    html = " ".join(content.split())
    lasting = NEW_MARK.sub("", TOKENS.sub("", html))
    version = hashlib.blake2b(lasting.encode(), digest_size=8).hexdigest()
    return SafeString(content.replace(">", f' data-version="{version}">', 1))
