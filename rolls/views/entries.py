"""An entry's own page."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.audience import Reader
from games.ledger.erasure import erase_texts
from games.ledger.reasons import with_copies
from games.locking import stamp
from games.models import Relation
from games.reading.erasing import quotes_of
from games.reading.scene_view import SceneView
from games.views.access import for_gms, for_readers
from games.views.http import HtmxRequest
from games.views.sending import changes_once, editing
from rolls.catalogue.offers import Offer
from rolls.engine.chains import Chain
from rolls.engine.table import Table
from rolls.review import quoting
from rolls.review.flags import flags_of
from rolls.review.history import secrecy
from rolls.scene import offers
from rolls.scene.entries import EntryView, views_of


@for_readers
def entry(request: HtmxRequest, reader: Reader, seq: int) -> HttpResponse:
    entry = get_object_or_404(reader.entries().select_related("post"), seq=seq)
    chain = Chain.of(entry)
    members = _cards(reader, Q(id__in=[each.id for each in chain.entries]))
    shown = next(each for each in members if each.entry == entry)
    consequences = [each.source_id for each in chain.pointers if each.relation == Relation.BUILDS_ON]
    scene = entry.post and reader.scenes().select_related("campaign").filter(id=entry.post.scene_id).first()
    own, by_proxy = _offers(Table(SceneView(reader, scene)), chain) if scene else ([], [])
    url = request.build_absolute_uri(request.path)
    context = {
        "entry": shown.entry,
        "scene": scene,
        "post": entry.post if entry.post and reader.posts().filter(id=entry.post.id).exists() else None,
        "causes": _cards(reader, Q(seq__in=members[0].entry.data.get("builds_on", ()))),
        "members": members,
        "consequences": _cards(reader, Q(id__in=consequences)),
        "offers": own,
        "by_proxy": by_proxy,
        "secrecy": secrecy(shown),
        "flags": flags_of([entry]).get(entry.id) if reader.is_gm else None,
        "has_dice": any(step["dice"] for step in entry.data["steps"]),
        "quotes": {"text": quoting.as_text(shown, url), "bbcode": quoting.as_bbcode(shown, url)},
        "is_public": _is_public(reader, seq),
        "link_preview": quoting.as_preview(shown, reader.campaign) if reader.is_visitor else None,
    }
    return render(request, "rolls/entry.html#chain" if request.htmx else "rolls/entry.html", context)


def _is_public(reader: Reader, seq: int) -> bool:
    visitor = Reader.as_visitor(reader.campaign)
    return visitor is not None and visitor.entries().filter(seq=seq).exists()


def _cards(reader: Reader, which: Q) -> list[EntryView]:
    entries = reader.entries().filter(which).select_related("text", "seat__user", "speaker", "post")
    return views_of(reader, entries.order_by("seq"))


def _offers(table: Table, chain: Chain) -> tuple[list[Offer], list[Offer]]:
    reader, root = table.reader, chain.root
    if table.scene_view.why_read_only or not (
        root.speaker and table.scene_view.voices and reader.entries().filter(id=root.id).exists()
    ):
        return [], []
    rerolls = offers.for_chain(table, chain) if reader.controls(root.speaker) else []
    own, by_proxy = offers.apart_by_proxy(reader, root.speaker, rerolls)
    return own + offers.for_mending(reader, chain), by_proxy


@changes_once
@for_gms
def erase_entry(request: HttpRequest, reader: Reader, seq: int) -> HttpResponse:
    """An entry's words never change, so its address is enough to say which words were confirmed."""
    with editing(request, reader) as reader:
        pointed_at = reader.entries().filter(seq=seq)
        entry = get_object_or_404(pointed_at)
        if not (entry.reason or entry.names):
            return redirect(entry)
        if request.method == "POST":
            erase_texts(seat=reader.seat, seqs=with_copies(pointed_at))
            stamp(reader.campaign)
            return redirect(entry)
    context = {"entry": entry, "quotes": quotes_of(pointed_at), "names": entry.names}
    return render(request, "games/erase_entry.html", context)
