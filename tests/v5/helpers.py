"""Shorthand for a Vampire table. Every usual pool there is four dice: three regular ones, then one of Hunger."""

from django.utils.html import strip_tags

from characters.models import Character
from characters.services import edit_sheet
from characters.v5.disciplines import DISCIPLINES
from characters.v5.known_powers import POWERS
from characters.v5.profile import Profile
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


def sheet_of(character):
    return Profile(Character.objects.get(pk=character.pk)).sheet


def edit(party, character, **changes):
    edit_sheet(seat=party.gm.seat, character=character, changes=changes)


def teach(party, character, *powers, dots=2, **changes):
    """Put known powers on a sheet, with their disciplines, and give their ids."""
    disciplines = {POWERS[key].discipline for key in powers}
    edit(party, character, disciplines=[{"name": str(DISCIPLINES[key]), "dots": dots} for key in disciplines])
    rows = [sheet_of(character).known_power(key).model_dump() | changes for key in powers]
    edit(party, character, actions=rows)
    return [row["id"] for row in rows]


def conditions(party, character):
    return [each["key"] for each in party.state(character).get("conditions", [])]


def tags(entry):
    return [tag for line in card_of(entry).lines for tag in line.tags]


def void(party, entry):
    return party.gm.do("void", roll=entry, reason="Un error")
