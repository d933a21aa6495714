"""After a blow: shaking it off, the incapacitation roll, bleeding out and first aid."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from characters import effects
from characters.models import Character
from characters.swade import known
from characters.swade.profile import Profile
from characters.swade.sheet import Injury
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Speaker
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of, with_params
from rolls.engine import conditions, order, turns
from rolls.engine.chains import Chain
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, Roll, plays, settles
from rolls.engine.table import Table
from rolls.scene.offers import offers_after
from rolls.swade import commands, details, prompts
from rolls.swade.bennies import purse_of
from rolls.swade.dice import cautions_for_an_action, trait_dice
from rolls.swade.traits import TraitPlan, depends_on, one_tap, plan_purpose, with_modifier
from rolls.swade.turns import record_action
from rules.swade import actions


def _is_due(table: Table, character: Character, roll: type[commands.DiceRoll]) -> bool:
    """In a fight these rolls come once, as the character's turn starts."""
    combatant = table.combatant(character)
    return not combatant or (combatant in order.acting(table) and not turns.done(table, character, roll.key()))


def _roll_for_the_turn(play: Play, command: commands.DiceRoll, condition: str) -> None:
    if not play.actor.state.get(condition):
        raise Refusal(_("That roll is not needed any more."))
    if not (_is_due(play, play.actor, type(command)) or play.reader.is_gm):
        raise Refusal(_("That roll is made once a round, as your turn starts."))
    draft = play.roll(plan_purpose(play, play.intent, command))
    depends_on(draft, play.actor, condition)
    roll = play.record(draft)
    turns.note(play, play.actor, roll, command.key())


def recovery_offers(table: Table, character: Character) -> list[Offer]:
    state, offers = Profile(character).state, []
    if state.dead or state.dying:
        return []
    if state.bleeding and _is_due(table, character, commands.Bleed):
        offers.append(one_tap(commands.Bleed, character))
    if Profile(character).has(known.STUNNED) and _is_due(table, character, commands.Rally):
        offers.append(one_tap(commands.Rally, character))
    if state.shaken and _is_due(table, character, commands.Unshake):
        offers.append(one_tap(commands.Unshake, character))
    if state.shaken and purse_of(table, character):
        offers.append(Offer(commands.Shrug))
    return offers


@offers_after(details.Wound)
def next_steps(table: Table, chain: Chain) -> list[Offer]:
    character = table.character(chain.root.speaker_id)
    return with_params(recovery_offers(table, character), speaker=character.pk)


@plays(commands.Unshake)
def unshake(play: Play, command: commands.Unshake) -> None:
    _roll_for_the_turn(play, command, "shaken")


@settles(details.Unshake)
def settle_unshake(play: Play, draft: Draft, roll: Roll[details.Unshake]) -> None:
    if roll.result_of(actions.UNSHAKE)["recovered"]:
        effects.set_state(draft, roll.character, shaken=False)


@plays(commands.Rally)
def rally(play: Play, command: commands.Rally) -> None:
    if not Profile(play.actor).has(known.STUNNED):
        raise Refusal(_("That roll is not needed any more."))
    _roll_for_the_turn(play, command, "conditions")


@settles(details.Rally)
def settle_rally(play: Play, draft: Draft, roll: Roll[details.Rally]) -> None:
    if roll.result_of(actions.TRAIT)["outcome"] == "success":
        conditions.take(draft, roll.character, [known.STUNNED])


@buttons_for(prompts.Vigor)
def vigor_offers(asked: OpenPrompt) -> list[Offer]:
    return with_modifier(commands.Incapacitation, asked.character)


@plays(commands.Incapacitation)
def incapacitation(play: Play, command: commands.Incapacitation) -> None:
    state = Profile(play.actor).state
    # An Extra rolls only if the GM cares to know its fate.
    if not (state.owes_vigor or (play.reader.is_gm and state.incapacitated)):
        raise Refusal(_("That roll is not needed any more."))
    draft = play.roll(plan_purpose(play, play.intent, command))
    play.record(draft)


@settles(details.Incapacitation)
def settle_incapacitation(play: Play, draft: Draft, roll: Roll[details.Incapacitation]) -> None:
    result, state = roll.result_of(actions.INCAPACITATION), Profile(roll.character).state
    effects.set_state(draft, roll.character, owes_vigor=False)
    if result["fate"] == "dead":
        effects.set_state(draft, roll.character, dying=True)
        return
    assert result["injury"]
    injuries = [*state.injuries, Injury(injury=result["injury"], until=result["fate"])]
    effects.set_state(draft, roll.character, injuries=[each.model_dump() for each in injuries])
    effects.set_state(draft, roll.character, bleeding=state.bleeding or result["bleeding"])


@summary_of(prompts.Bleeding)
def how_often(asked: OpenPrompt) -> str:
    return _("One Vigor roll for each minute of the story, until stable")


@buttons_for(prompts.Bleeding)
def bleeding_offers(asked: OpenPrompt) -> list[Offer]:
    return [one_tap(commands.Bleed, asked.character), Offer(commands.Heal)]


@plays(commands.Bleed)
def bleed(play: Play, command: commands.Bleed) -> None:
    _roll_for_the_turn(play, command, "bleeding")


@settles(details.Bleed)
def settle_bleed(play: Play, draft: Draft, roll: Roll[details.Bleed]) -> None:
    fate = roll.result_of(actions.BLEED)["fate"]
    effects.set_state(draft, roll.character, bleeding=fate != "stable", dying=fate == "dead")


def can_be_saved(character: Character) -> bool:
    state = Profile(character).state
    return state.bleeding and not (state.dying or state.dead)


def patients(table: Table, healer: Character) -> list[Character]:
    bleeding = [table.character(each.id) for each in table.others(healer) if each.shown.get("bleeding")]
    return [each for each in bleeding if can_be_saved(each)]


def require_patients(table: Table, healer: Character) -> list[Speaker]:
    speakers = [each.speaker for each in patients(table, healer)]
    if not speakers:
        raise Refusal(_("Nobody else in the scene is bleeding out."))
    return speakers


def first_aid_offers(patients: Iterable[Character]) -> list[Offer]:
    """An NPC may well be the foe who was just cut down, so saving them is not put forward."""
    offers = []
    for patient in patients:
        label = _("First aid for %(name)s") % {"name": patient}
        offers.append(Offer(commands.FirstAid, label, {"patient": patient.pk}, primary=patient.speaker.is_pc))
    return offers


def plan_first_aid(table: Table, intent: Intent, command: commands.FirstAid) -> TraitPlan:
    (patient,) = table.chosen([command.patient], require_patients(table, intent.actor), "patient")
    dice = trait_dice(table, intent.actor, "healing", command, imposed=True, kinds=["actions"])
    detail = dice.describe(details.FirstAid(patient=str(patient.pk)), cautions_for_an_action(table, intent.actor))
    call = actions.STABILIZE({**dice.input()})
    return Plan(call=call, foreseen=call, detail=detail, labels=dice.labels(), hints=dice.hints())


@plays(commands.FirstAid)
def first_aid(play: Play, command: commands.FirstAid) -> None:
    draft = play.roll(plan_first_aid(play, play.intent, command))
    depends_on(draft, play.character(command.patient), "bleeding", "dying")
    record_action(play, draft)


@settles(details.FirstAid)
def settle_first_aid(play: Play, draft: Draft, roll: Roll[details.FirstAid]) -> None:
    if roll.result_of(actions.STABILIZE)["stable"]:
        effects.set_state(draft, play.character(roll.detail.patient), bleeding=False)
