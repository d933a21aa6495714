"""Shorthand for a Vampire table. Every usual pool there is four dice: three regular ones, then one of Hunger."""

from django.utils.html import strip_tags

from games.ledger.draft import new_nonce
from rolls.cards.drawing import card_of
from rolls.dialogs.sending import InvalidForm
from tests.party import as_fields


def hits(successes, of=4):
    """Faces with no 1 and no 10."""
    return [7] * successes + [3] * (of - successes)


def last(party, kind):
    return party.campaign.entries.filter(kind=kind).latest("seq")


def count(party, kind):
    return party.campaign.entries.filter(kind=kind).count()


def verdict(entry):
    return str(card_of(entry).verdict)


def modifiers(entry):
    return {each["source"]: each["value"] for each in entry.result["modifiers"]}


def waiting(party):
    """The open prompts, but for those that only say whose turn it is."""
    prompts = party.campaign.prompts.filter(closed_at=None).exclude(kind__in=["turn", "round"]).order_by("id")
    return [(prompt.kind, prompt.speaker.name) for prompt in prompts]


def blows(party):
    prompts = party.campaign.prompts.filter(closed_at=None, kind="v5.blow")
    return {prompt.speaker.name: (prompt.data["damage"], prompt.data["type"]) for prompt in prompts}


def marks(party, character, track="health"):
    state = party.state(character)
    return state.get(f"{track}_superficial", 0), state.get(f"{track}_aggravated", 0)


def adjust(party, character, **values):
    sent = {name: "false" if value is False else value for name, value in values.items()}
    return party.gm.do("v5.adjust", speaker=character, **sent)


def errors(act, *args, **fields):
    """What a form says against these fields."""
    try:
        act(*args, **fields)
    except InvalidForm as invalid:
        return " ".join(message for messages in invalid.form.errors.values() for message in messages)
    raise AssertionError("The form was accepted.")


def forecast(member, move, **fields):
    url = f"{member.party.move_url(move)}odds/"
    return strip_tags(member.client.post(url, as_fields({"nonce": new_nonce(), **fields})).content.decode())


def attack(member, *targets, **fields):
    """The roll against the first of them."""
    member.do("v5.attack", **{"reason": "Ataque", "targets": list(targets), "stands": True, **fields})
    return last(member.party, "v5.challenge").post.entries.earliest("seq")


def defend(member, **fields):
    return member.answer("v5.defend", "v5.defend", **{"stands": True, **fields})


def exchange(party, dice, faces, answering, /, answer=None, **fields):
    """Irene attacks Orduña, who dodges unless told otherwise, and neither thinks of Willpower."""
    dice(*faces)
    attack(party.ana, party.villain, **fields)
    dice(*answering)
    defend(party.gm, **answer or {})
    return last(party, "v5.clash")
