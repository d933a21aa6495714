"""Action cards and holding."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel

from characters.models import Character
from characters.swade import known
from characters.swade.profile import Profile
from games.errors import Refusal
from games.lazy_text import LazyText
from games.ledger.draft import use
from games.services.posting import Recipients
from rolls.cards.parts import Face
from rolls.catalogue.offers import Offer, OpenPrompt, with_params
from rolls.catalogue.prompts import Turn
from rolls.engine import turns, watermarks
from rolls.engine.chains import Chain
from rolls.engine.play import Play, plays
from rolls.engine.systems import FightRules
from rolls.engine.table import Table
from rolls.engine.turns import INTERRUPTING, PART_OF_A_TURN
from rolls.models import Combatant
from rolls.moves.fights import ranks, require_fight
from rolls.scene.offers import offers_after
from rolls.swade import cards, commands, details
from rolls.swade.ammunition import reload_offers
from rolls.swade.bennies import can_pay, give_bennies
from rolls.swade.recovery import can_be_saved, first_aid_offers
from rolls.swade.traits import with_modifier
from rolls.swade.turns import ACTION, ACTIONS
from rules.swade import actions
from rules.swade.cards import DECK, is_joker, needs_shuffle
from rules.swade.shapes import HandInput

WEAPONS_OFFERED = 4
MOST_FURTHER_CARDS = 2
HIGHEST_REDRAW = 10
TAKE_A_WHOLE_TURN = (commands.Defend, commands.Aim, commands.Hold)
# Those who act on one card.
Hand = list[Combatant]


class Deck(BaseModel):
    """What a fight keeps from round to round: its last deal's number, and the cards out since the last shuffle."""

    deal: int = 0
    dealt: list[str] = []


@ranks("swade")
def deal(play: Play, combatants: Sequence[Combatant], new_round: bool) -> None:
    if new_round:
        for combatant in combatants:
            combatant.card, combatant.rank = "", 0
    held = {_hand_of(play, each): each.card for each in play.combatants if each.card}
    hands: dict[str | int, Hand] = {}
    for combatant in combatants:
        if card := held.get(_hand_of(play, combatant)):
            _give(combatant, card)
        elif not (combatant.on_hold or _profile(play, combatant).state.dead):
            hands.setdefault(_hand_of(play, combatant), []).append(combatant)
    draws = [(hand, _cards_drawn(_profile(play, hand[0]))) for hand in hands.values()]
    # A latecomer acts last if dealing would shuffle the cards on the table back in.
    if draws and (new_round or not would_shuffle(play, sum(count for _hand, count in draws))):
        _draw_cards(play, draws)
    elif new_round:
        play.speak(play.narrator, Recipients())
        play.announce(details.EmptyRound(round=require_fight(play).round), by=play.narrator)


def _profile(table: Table, combatant: Combatant) -> Profile:
    return Profile(table.character(combatant.speaker_id))


def _cards_drawn(profile: Profile) -> int:
    """A sheet that states them holds Level Headed already."""
    count = max(profile.sheet.action_cards, 1 + min(profile.bonus("cards"), MOST_FURTHER_CARDS))
    return max(count, 2) if profile.bonus("hesitant") > 0 else count


def _hand_input(holder: Character, count: int) -> HandInput:
    hand, profile = HandInput(id=str(holder.pk), player=holder.speaker.is_pc, draw=count), Profile(holder)
    if profile.bonus("redraw") > 0:
        hand["redraw"] = min(profile.bonus("redraw"), HIGHEST_REDRAW)
    if profile.bonus("hesitant") > 0:
        hand["hesitant"] = True
    return hand


def _hand_of(play: Play, combatant: Combatant) -> str | int:
    """The Extras of a squad share a hand. A Wild Card has their own, whatever their name."""
    shares = combatant.squad and not _profile(play, combatant).wild_card
    return combatant.squad if shares else combatant.id


def _give(combatant: Combatant, card: str) -> None:
    if not combatant.card or DECK.index(card) > DECK.index(combatant.card):
        combatant.card, combatant.rank = card, DECK.index(card) + 1


def would_shuffle(table: Table, wanted: int) -> bool:
    return table.fight is not None and needs_shuffle(Deck.model_validate(table.fight.data).dealt, wanted)


def _draw_cards(play: Play, draws: Sequence[tuple[Hand, int]]) -> None:
    fight = require_fight(play)
    last = play.campaign.entries.filter(seq=Deck.model_validate(fight.data).deal).first()
    hands: dict[str, Hand] = {}
    drawing = []
    for hand, count in draws:
        holder = play.character(hand[0].speaker_id)
        hands[str(holder.pk)] = hand
        drawing.append(_hand_input(holder, count))
    members = {id: [str(each.speaker_id) for each in hand] for id, hand in hands.items()}

    play.speak(play.narrator, Recipients())
    draft = play.draft(details.Deal(round=fight.round, hands=members), by=play.narrator)
    dealt, uses = [], []
    if last:
        dealt, uses = last.result_of(actions.DEAL)["dealt"], [use(last, "dealt", "dealt")]
    result = draft.run(actions.DEAL({"dealt": dealt, "combatants": drawing}), uses=uses)
    for id, card in result["cards"].items():
        for combatant in hands[id]:
            draft.keep_names(play.character(combatant.speaker_id).speaker)
            _give(combatant, card)
    for character in play.cast:
        if character.speaker.is_pc and not Profile(character).state.dead:
            give_bennies(draft, character, result["bennies"])
    entry = play.record(draft)
    fight.data = Deck(deal=entry.seq, dealt=result["dealt"]).model_dump()
    fight.save()


def _combatant(play: Play) -> Combatant:
    combatant = play.combatant(play.actor)
    if not combatant:
        raise Refusal(_("%(name)s is not in the fight.") % {"name": play.actor})
    return combatant


@plays(commands.DrawAnother)
def draw_another(play: Play, command: commands.DrawAnother) -> None:
    combatant = _combatant(play)
    if would_shuffle(play, 1):
        raise Refusal(_("The deck must be shuffled first, and that waits for the next round."))
    hand = [each for each in play.combatants if each is combatant or (combatant.card and each.card == combatant.card)]
    _draw_cards(play, [(hand, 1)])


def can_hold(character: Character) -> bool:
    state = Profile(character).state
    return not (state.shaken or state.incapacitated or Profile(character).has(known.STUNNED))


@plays(commands.Hold)
def hold(play: Play, command: commands.Hold) -> None:
    if not can_hold(play.actor):
        raise Refusal(_("Someone shaken cannot go on hold."))
    if turns.done(play, play.actor, *ACTIONS, PART_OF_A_TURN):
        raise Refusal(_("%(name)s has already acted this turn.") % {"name": play.actor})
    _combatant(play).on_hold = True
    watermarks.move_on(play.scene, [play.actor.pk])
    play.announce(details.Hold())


@plays(commands.Interrupt)
def interrupt(play: Play, command: commands.Interrupt) -> None:
    combatant = _combatant(play)
    if not combatant.on_hold:
        raise Refusal(_("%(name)s is not on hold.") % {"name": play.actor})
    combatant.on_hold = False
    combatant.acted = False
    combatant.rank = INTERRUPTING
    play.announce(details.Interrupt())


def takes_turn(character: Character, combatant: Combatant) -> bool:
    state = Profile(character).state
    if state.dead or state.dying:
        return False
    if state.incapacitated:
        return state.bleeding and not turns.done_by([combatant], commands.Bleed.key())
    return True


def weapon_offers(character: Character) -> list[Offer]:
    """With the sheet's actions, of which the ones that do damage are attacks too."""
    sheet, offers = Profile(character).sheet, []
    for weapon in sheet.weapons[:WEAPONS_OFFERED]:
        if weapon.is_grenade:
            offers.append(Offer(commands.Grenade, _("Throw: %(weapon)s") % {"weapon": weapon}, {"weapon": weapon.id}))
        else:
            offers.append(Offer(commands.Attack, _("Attack: %(weapon)s") % {"weapon": weapon}, {"weapon": weapon.id}))
    if len(sheet.weapons) > WEAPONS_OFFERED:
        offers.append(Offer(commands.Attack, _("Attack with another weapon")))
    for action in sheet.actions[:WEAPONS_OFFERED]:
        if action.damage:
            offers.append(Offer(commands.Attack, _("Attack: %(weapon)s") % {"weapon": action}, {"weapon": action.id}))
        else:
            offers.append(Offer(commands.Use, _("Use: %(action)s") % {"action": action}, {"action": action.id}))
    if not any(offer.command is commands.Attack for offer in offers):
        offers.append(Offer(commands.Attack, _("Make an attack")))
    return offers


def manoeuvre_offers(character: Character, *, has_turns: bool = True) -> list[Offer]:
    """Someone with no sheet keeps to the forum's dialogs."""
    profile = Profile(character)
    if not profile.has_traits:
        return []
    offers = [Offer(commands.Test, is_seldom=True), Offer(commands.Support, is_seldom=True)]
    if has_turns:
        offers.append(Offer(commands.Defend, is_seldom=True))
    if any(weapon.skill == "shooting" for weapon in profile.sheet.weapons):
        offers.append(Offer(commands.Aim, is_seldom=True))
    return offers + reload_offers(character)


def _duty(roll: type[commands.DiceRoll], character: Character) -> list[Offer]:
    return [replace(offer, is_duty=True) for offer in with_modifier(roll, character)]


def turn_offers(asked: OpenPrompt) -> list[Offer]:
    character, done = asked.character, set(Turn.of(asked.prompt).done)
    state, offers = Profile(character).state, []
    if state.bleeding and commands.Bleed.key() not in done:
        return _duty(commands.Bleed, character)
    if Profile(character).has(known.STUNNED):
        return [] if done & {commands.Rally.key(), ACTION} else _duty(commands.Rally, character)
    if state.shaken:
        if not done & {commands.Unshake.key(), ACTION}:
            offers += _duty(commands.Unshake, character)
        if can_pay(asked):
            offers.append(Offer(commands.Shrug))
        return offers
    if done & set(ACTIONS):
        return []
    # The GM, who may have dozens of turns on a page, finds the rest among each character's actions.
    manoeuvres = []
    if not asked.is_gm:
        offers += first_aid_offers(_bleeding_beside(asked))
        manoeuvres = manoeuvre_offers(character)
    offers += [*weapon_offers(character), *manoeuvres, Offer(commands.Hold)]
    if PART_OF_A_TURN in done:
        return [each for each in offers if each.command not in TAKE_A_WHOLE_TURN]
    return offers


def _bleeding_beside(asked: OpenPrompt) -> list[Character]:
    cast = asked.prompt.scene.castings.filter(left_after=None).exclude(speaker=asked.character.pk)
    bleeding = Character.objects.filter(speaker__in=cast.values("speaker"), state__bleeding=True)
    return [each for each in bleeding.select_related("speaker") if can_be_saved(each)]


def combatant_offers(table: Table, combatant: Combatant) -> list[Offer]:
    return [Offer(commands.Interrupt, primary=True)] if combatant.on_hold else []


@offers_after(details.Hold)
def while_holding(table: Table, chain: Chain) -> list[Offer]:
    combatant = table.combatant(table.character(chain.root.speaker_id))
    if not combatant:
        return []
    return with_params(combatant_offers(table, combatant), speaker=combatant.speaker_id)


def tags(combatant: Combatant) -> list[LazyText]:
    return [_("+2 this round")] if is_joker(combatant.card) else []


def face(combatant: Combatant) -> Face | None:
    return cards.playing_card(combatant.card) if combatant.card else None


FIGHTS = FightRules(
    round_name=_("Round %d"),
    next_round=_("Deal the next round"),
    takes_turn=takes_turn,
    turn_offers=turn_offers,
    attack_offers=weapon_offers,
    combatant_offers=combatant_offers,
    face=face,
    tags=tags,
    can_hold=can_hold,
)
