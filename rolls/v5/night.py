"""Waking, and mending wounds with the blood."""

from django.utils.translation import gettext as _

from characters import effects
from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Entry, Seat, Visibility
from rolls.cards.drawing import draws
from rolls.cards.parts import Card
from rolls.catalogue.offers import Offer
from rolls.engine.chains import voided
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.v5 import cards, commands, details
from rolls.v5.checks import check_visibility, pay_in_blood, require_blood_to_rouse, require_vampire
from rules.v5 import actions, blood
from rules.v5.tables import MAX_HUNGER


def night_offers(table: Table, profile: Profile) -> list[Offer]:
    offers = []
    if not table.fight and _may_wake(table, profile.character):
        offers.append(Offer(commands.Wake))
    if profile.hunger < MAX_HUNGER:
        if profile.health.superficial:
            offers.append(Offer(commands.Mend))
        if profile.health.aggravated and not profile.state.mended:
            # One tap could take Hunger up by three, so the button says so.
            offers.append(Offer(commands.MendAggravated, _("Mend aggravated damage · 3 rouse checks")))
    return offers


def _may_wake(table: Table, character: Character) -> bool:
    """The site keeps no calendar of the story. But no day has passed in it if the GM has told nothing since."""
    if table.reader.is_gm:
        return True
    wakings = table.campaign.entries.filter(~voided(), kind=details.Waking.key(), speaker=character.pk)
    last = wakings.order_by("seq").last()
    if not last:
        return True
    narration = table.reader.posts().filter(author__role=Seat.Role.GM).exclude(story="")
    return narration.filter(id__gt=last.post_id).exists()


@plays(commands.Wake)
def wake(play: Play, command: commands.Wake) -> None:
    hunger = require_vampire(play).hunger
    if not _may_wake(play, play.actor):
        message = _("%(name)s has already woken. Another night begins when the GM moves the story on.")
        raise Refusal(message % {"name": play.actor})
    draft = play.draft(details.Waking(), visibility=check_visibility(play.actor), is_roll=True)
    result = draft.run(actions.ROUSE({"hunger": hunger, "two_dice": False}))
    play.pay(draft, play.actor, hunger=result["hunger"])
    effects.set_state(draft, play.actor, torpor=result["frenzy_test"], mended=False)
    play.record(draft)


@draws(details.Waking)
def waking_card(entry: Entry) -> Card:
    card = cards.rouses_card(entry)
    if entry.result_of(actions.ROUSE)["frenzy_test"]:
        card.verdict = _("Too hungry to rise: torpor")
    return card


def _begin_mending(play: Play, *, checks: int) -> Draft:
    """In a private entry, since it tells of the sheet."""
    require_blood_to_rouse(play, play.actor)
    # That an NPC mends would give away what it is.
    if play.actor.speaker.is_pc:
        play.speak(play.actor, play.intent.recipients)
    draft = play.draft(details.Mending(), visibility=Visibility.PRIVATE, is_roll=True)
    pay_in_blood(play, draft, play.actor, checks=checks)
    return draft


@plays(commands.Mend)
def mend(play: Play, command: commands.Mend) -> None:
    profile = require_vampire(play)
    if not profile.health.superficial:
        raise Refusal(_("%(name)s has nothing to heal.") % {"name": play.actor})
    draft = _begin_mending(play, checks=1)
    left = profile.health.superficial - blood.SUPERFICIAL_MENDED[profile.sheet.blood_potency]
    effects.set_state(draft, play.actor, health_superficial=max(0, left))
    play.record(draft)


@plays(commands.MendAggravated)
def mend_aggravated(play: Play, command: commands.MendAggravated) -> None:
    profile = require_vampire(play)
    if not profile.health.aggravated:
        raise Refusal(_("%(name)s has nothing to heal.") % {"name": play.actor})
    if profile.state.mended:
        raise Refusal(_("Aggravated damage is mended once a night. Wake for the next one first."))
    draft = _begin_mending(play, checks=blood.ROUSES_FOR_AGGRAVATED)
    effects.set_state(draft, play.actor, health_aggravated=profile.health.aggravated - 1, mended=True)
    play.record(draft)


@draws(details.Mending)
def mending_card(entry: Entry) -> Card:
    card = cards.rouses_card(entry)
    card.gist_lists_effects = True
    return card
