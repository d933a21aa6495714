"""A grenade that has landed: who is in the area, and the blast."""

from django.utils.translation import gettext as _

from characters.bonuses import typed_names
from characters.models import Character
from characters.swade.profile import Profile
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Entry, Prompt, Relation, Visibility
from games.services.posting import Recipients
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for
from rolls.engine.errors import BadCommand
from rolls.engine.intent import Intent
from rolls.engine.play import Play, plays
from rolls.engine.table import Table
from rolls.swade import commands, details, prompts
from rolls.swade.ducking import choices_in
from rules.swade import actions
from rules.swade.blast import MAX_VICTIMS
from rules.swade.shapes import VictimInput

USUAL_TOUGHNESS = 5


@buttons_for(prompts.Area)
def area_offers(asked: OpenPrompt) -> list[Offer]:
    return [Offer(commands.MarkArea, primary=True)]


def victims_of(table: Table, intent: Intent, command: commands.MarkArea) -> list[Character]:
    victims = table.chosen(command.victims, table.scene_view.living, "victims")
    if intent.terms(prompts.Area).fuse == "in_hand":
        victims = list(dict.fromkeys([intent.actor, *victims]))
    if len(victims) > MAX_VICTIMS:
        raise BadCommand("victims", _("The limit is %(limit)d characters in a blast.") % {"limit": MAX_VICTIMS})
    return victims


@plays(commands.MarkArea)
def mark_area(play: Play, command: commands.MarkArea) -> None:
    landing, victims = play.intent.terms(prompts.Area), victims_of(play, play.intent, command)
    ids, group = [str(each.pk) for each in victims], prompts.GRENADE.new()
    play.speak(play.narrator, play.intent.recipients.including(*(each.speaker for each in victims)))
    draft = play.draft(details.Area(victims=ids), by=play.narrator, reason=play.intent.reason)
    draft.keep_names(*(each.speaker for each in victims))
    zone = landing.model_dump() | {"victims": ids, "toughness": command.toughness, "group": group}
    able = [each for each in victims if landing.fuse != "in_hand" and not Profile(each).state.incapacitated]
    for character in able:
        play.ask(prompts.Duck.model_validate(zone), character, group=group)
    if victims and not able:
        play.ask(prompts.Detonate.model_validate(zone), play.narrator, for_gm=True)
    play.record(draft)


@buttons_for(prompts.Detonate)
def detonate_offers(asked: OpenPrompt) -> list[Offer]:
    return [Offer(commands.Detonate, primary=True)] if is_ready(asked.prompt) else []


def is_ready(grenade: Prompt) -> bool:
    """A voided choice has to be made again, unless someone has picked it up."""
    scene, group = grenade.scene, prompts.Detonate.of(grenade).group
    if not scene.prompts.filter(group=group, closed_at=None).exists():
        return True
    return any(details.HotPotato.is_kind_of(choice) for choice in choices_in(scene, group).values())


def _has_returned_it(choice: Entry) -> bool:
    return details.HotPotato.is_kind_of(choice) and choice.result_of(actions.HOT_POTATO)["returned"]


def _has_evaded(choice: Entry | None) -> bool:
    return choice is not None and details.Evade.is_kind_of(choice) and choice.outcome == "success"


@plays(commands.Detonate)
def detonate(play: Play, command: commands.Detonate) -> None:
    if not is_ready(play.answering.prompt):
        raise Refusal(_("Someone in the area has yet to choose."))
    zone = play.intent.terms(prompts.Detonate)
    choices = choices_in(play.scene, zone.group)
    undecided = list(play.scene.prompts.filter(group=zone.group, closed_at=None).values_list("id", flat=True))
    play.close(play.scene.prompts.filter(id__in=undecided), resolve=False)
    returner = next((id for id, choice in choices.items() if _has_returned_it(choice)), None)
    caught = [play.character(id) for id in zone.victims if not _has_evaded(choices.get(id))]
    if returner:
        draft = play.draft(details.Returned(), by=play.narrator, reason=play.intent.reason)
        back = prompts.Area(
            damage=zone.damage, ap=zone.ap, bonus=0, fuse="returned", thrower=returner, hit=True, raised=False
        )
        play.ask(back, play.character(returner), for_gm=True)
    elif caught:
        draft = _blast(play, zone, caught, choices)
    else:
        draft = play.draft(details.Escaped(), by=play.narrator)
    draft.link(Relation.BUILDS_ON, *choices.values())
    outcome = play.record(draft)
    # Voiding it then asks them again.
    play.scene.prompts.filter(id__in=undecided).update(closed_by=outcome)


def _blast(play: Play, zone: prompts.Zone, caught: list[Character], choices: dict[str, Entry]) -> Draft:
    is_secret = any(each.secret_defences for each in caught)
    play.speak(play.narrator, Recipients.only() if is_secret else play.intent.recipients)
    draft = play.draft(
        details.Blast(targets=[str(each.pk) for each in caught], damage_bonuses=zone.damage_bonuses),
        by=play.character(zone.thrower),
        visibility=Visibility.BLIND if is_secret else Visibility.OPEN,
        is_roll=True,
        reason=play.intent.reason,
    )
    draft.keep_names(*(each.speaker for each in caught))
    draft.labels |= typed_names(Profile(play.character(zone.thrower)).sources, zone.damage_bonuses)
    victims = [_victim(zone, each, choices.get(str(each.pk))) for each in caught]
    draft.run(actions.BLAST({"damage": zone.damage, "bonus": zone.bonus, "ap": zone.ap, "victims": victims}))
    return draft


def _victim(zone: prompts.Zone, character: Character, choice: Entry | None) -> VictimInput:
    profile = Profile(character)
    toughness, armor = profile.toughness(), profile.armor()
    if not toughness:
        toughness, armor = zone.toughness or (USUAL_TOUGHNESS, 0)
    holds_it = choice is not None and details.HotPotato.is_kind_of(choice)
    covers = choice is not None and details.Cover.is_kind_of(choice)
    raised = zone.raised or holds_it or zone.fuse == "in_hand"
    return {"toughness": toughness, "armor": armor, "raise": raised, "covers": covers}
