"""What the actors of every Foundry VTT system have in common."""

from django.utils.translation import gettext_lazy as _

from characters.porting.documents import Node

SOURCE = ("Foundry VTT", _("Right-click the actor in the sidebar, and choose «Export Data»."))


def body(document: Node) -> Node:
    """An actor's or an item's own fields, which were under `data` before Foundry 10."""
    return document["system"] or document["data"]


def system_of(document: Node) -> Node:
    return document["_stats.systemId"] or document["flags.exportSource.system"]
