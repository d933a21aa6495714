"""The only writer of entries."""

import secrets
from datetime import UTC, datetime
from typing import cast

from django.db import connection
from django.utils import timezone

from games.ledger import format
from games.ledger.draft import Draft
from games.ledger.format import canon, digest
from games.ledger.shapes import Body
from games.models import Change, Entry, EntryText, Link, Seat
from rules import actions
from rules.text import fold


def new_seed() -> str:
    return secrets.token_hex(32)


def append(draft: Draft) -> Entry:
    """Add an entry to the chain. The caller holds the campaign's lock."""
    seat = draft.seat
    if not connection.in_atomic_block or draft.dice.seed != seat.pending_seed:
        raise RuntimeError("An entry is drafted and appended under the campaign's lock, one at a time.")
    head = Entry.objects.filter(campaign=seat.campaign_id).order_by("-seq").values_list("seq", "hash").first()
    last_seq, last_hash = head or (0, format.NO_PREVIOUS)
    now, next_seed = timezone.now().replace(microsecond=0), new_seed()
    body = canon(_body(draft, now))
    text = canon({"salt": new_seed(), "reason": draft.reason, "names": draft.names, "labels": draft.labels})
    envelope = canon(
        {
            "v": format.VERSION,
            "campaign": str(seat.campaign_id),
            "seq": last_seq + 1,
            "seat": str(seat.id),
            "prev": last_hash,
            "body": digest("body", body),
            "text": digest("text", text),
            "next_seed": digest("seed", next_seed),
        }
    )
    entry = Entry.objects.create(
        campaign=seat.campaign,
        seq=last_seq + 1,
        seat=seat,
        nonce=draft.nonce,
        hash=digest("envelope", envelope),
        envelope=envelope,
        body=body,
        at=now,
        kind=draft.kind,
        visibility=draft.visibility,
        speaker=draft.speaker,
        post=draft.post,
        root=draft.root,
        is_roll=draft.is_roll,
        outcome=draft.outcome,
        trait=draft.detail.trait,
        typed_over=bool(draft.detail.typed_over),
        by_proxy=draft.detail.by_proxy,
    )
    EntryText.objects.create(entry=entry, text=text, search=fold(draft.reason))
    _index(entry, draft)
    seat.pending_seed = next_seed
    Seat.objects.filter(pk=seat.pk).update(pending_seed=next_seed)
    return entry


def _body(draft: Draft, now: datetime) -> Body:
    body: Body = {
        "seed": draft.dice.seed,
        "nonce": draft.nonce,
        "at": now.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "kind": draft.kind,
        "rules": actions.VERSION,
        "visibility": str(draft.visibility),
        "character": str(draft.speaker.id) if draft.speaker else None,
        "steps": draft.steps,
        "effects": [effect.stored() for effect in draft.effects],
        "detail": draft.detail.stored(),
        **draft.pointers,
    }
    if draft.root:
        body["root"] = draft.root.seq
    linked: dict[str, list[int]] = {}
    for relation, target in draft.links:
        linked.setdefault(relation.value, []).append(target.seq)
    return cast(Body, body | linked)


def _index(entry: Entry, draft: Draft) -> None:
    Link.objects.bulk_create(Link(source=entry, target=target, relation=relation) for relation, target in draft.links)
    Change.objects.bulk_create(
        Change(entry=entry, speaker_id=effect.character, field=effect.field, raised=effect.field in draft.raised)
        for effect in draft.effects
    )
