"""Shorthand for a table where steps happen by themselves, as they do for whoever plays from the pages."""

from games.ledger.draft import new_nonce
from games.models import Campaign
from rolls.pace.catching_up import catch_up
from tests.forms import submit
from tests.swade.table import SWORD, weapon

MISS = (2, 1)
# Against Parry 6 and Toughness 5.
SHAKE = (7, 1, 3, 3)
WOUND = (7, 1, 5, 4)


def work():
    """What the worker does, until it has nothing left."""
    while catch_up():
        pass


def play(member, move, /, **fields):
    response = member.send(move, **fields)
    assert response.status_code == 302, response.text
    work()


def answer(member, kind, move, /, **fields):
    play(member, move, prompt=member.awaited(kind)[0], **fields)


def with_story(character, story, **fields):
    composer = {"nonce": new_nonce(), "speaker": character, "story": story, **fields}
    return {"with_story": True} | {f"post-{name}": value for name, value in composer.items()}


def strike(member, target, *, by=None, story="", **fields):
    by = by or member.character
    fields = {"reason": "Ataco", "wild": True, "weapon": weapon(by, SWORD), "on_miss": "stand", **fields}
    play(member, "swade.attack", speaker=by, target=target, **fields, **(with_story(by, story) if story else {}))


def prepare(member, target, **fields):
    strike(member, target, prepare=True, **fields)


def order(member, character=None, /, **orders):
    response = submit(member, f"{(character or member.character).get_absolute_url()}orders/", "orders/", **orders)
    assert response.status_code == 302, response.context["form"].errors
    work()


def set_pace(party, days, **settings):
    assert submit(party.gm, f"{party.url}settings/", "settings/", pace_days=days, **settings).status_code == 302
    party.campaign = Campaign.objects.get(pk=party.campaign.pk)
    work()


def mark(party):
    return party.campaign.entries.latest("seq").seq


def since(party, seq):
    """Each later entry, as its kind and why it was made."""
    entries = party.campaign.entries.filter(seq__gt=seq).order_by("seq")
    return [f"{each.kind.rpartition('.')[2]} {each.detail.automatic or 'tapped'}" for each in entries]


def awaited(member):
    return [(each.kind.rpartition(".")[2], each.speaker.name) for each in member.awaited()]
