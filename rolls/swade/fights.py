"""Action cards and holding."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.swade.profile import Profile
from games.errors import Refusal
from games.lazy_text import LazyText
from games.ledger.draft import use
from games.models import Entry
from games.services.posting import Recipients
from rolls.cards.parts import Card, Face
from rolls.engine import turns, watermarks
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.engine.turns import done_by
from rolls.models import Combatant
from rolls.moves.fights import Duty, require_fight
from rolls.registry import KINDS, Asked, Fitness, Kind, Offer, move
from rolls.scene.offers import with_params
from rolls.swade import cards
from rolls.swade.bennies import can_pay, give_bennies
from rolls.swade.recovery import can_be_saved, first_aid_offers
from rolls.swade.traits import with_modifier
from rolls.swade.turns import ACTION, ACTIONS, INTERRUPTING
from rolls.systems import FightRules
from rules.swade.cards import DECK, is_joker, needs_shuffle

WEAPONS_OFFERED = 4


def deal(play: Play, combatants: Sequence[Combatant], new_round: bool) -> None:
    if new_round:
        for combatant in combatants:
            combatant.card, combatant.rank = "", 0
    held = {_hand_of(play, each): each.card for each in play.combatants if each.card}
    hands: dict[str | int, list[Combatant]] = {}
    for combatant in combatants:
        if card := held.get(_hand_of(play, combatant)):
            _give(combatant, card)
        elif not (combatant.on_hold or play.character(combatant.speaker_id).state.get("dead")):
            hands.setdefault(_hand_of(play, combatant), []).append(combatant)
    draws = [(hand, Profile(play.character(hand[0].speaker_id)).sheet.action_cards) for hand in hands.values()]
    # A latecomer acts last if dealing would shuffle the cards on the table back in.
    if draws and (new_round or not would_shuffle(play, sum(draw for _hand, draw in draws))):
        _draw_cards(play, draws)
    elif new_round:
        play.speak(play.narrator, Recipients())
        play.record(play.draft("swade.round", by=play.narrator, detail={"round": require_fight(play).round}))


def _hand_of(play: Play, combatant: Combatant) -> str | int:
    """The Extras of a squad share a hand. A Wild Card has their own, whatever their name."""
    shares = combatant.squad and not Profile(play.character(combatant.speaker_id)).wild_card
    return combatant.squad if shares else combatant.id


def _give(combatant: Combatant, card: str) -> None:
    if not combatant.card or DECK.index(card) > DECK.index(combatant.card):
        combatant.card, combatant.rank = card, DECK.index(card) + 1


def _last_deal(play: Play) -> Entry | None:
    return play.campaign.entries.filter(seq=require_fight(play).data.get("deal", 0)).first()


def would_shuffle(table: Table, wanted: int) -> bool:
    return bool(table.fight and needs_shuffle(table.fight.data.get("dealt", []), wanted))


def _draw_cards(play: Play, draws: Sequence[tuple[list[Combatant], int]]) -> None:
    fight, last = require_fight(play), _last_deal(play)
    play.speak(play.narrator, Recipients())
    draft = play.draft("swade.deal", by=play.narrator)
    hands = {str(hand[0].speaker_id): hand for hand, _draw in draws}
    draft.detail |= {
        "round": fight.round,
        "hands": {
            id: [draft.name(play.character(each.speaker_id).speaker) for each in hand] for id, hand in hands.items()
        },
    }
    combatants = [
        {"id": id, "player": play.character(id).speaker.is_pc, "draw": draw}
        for id, (_hand, draw) in zip(hands, draws, strict=True)
    ]
    input = {"dealt": last.result["dealt"] if last else [], "combatants": combatants}
    result = draft.run("swade.deal", input, uses=[use(last, "dealt", "dealt")] if last else [])
    for id, card in result["cards"].items():
        for combatant in hands[id]:
            _give(combatant, card)
    for character in play.cast:
        if character.speaker.is_pc and not character.state.get("dead"):
            give_bennies(draft, character, result["bennies"])
    fight.data |= {"deal": play.record(draft).seq, "dealt": result["dealt"]}
    fight.save()


def _combatant(play: Play) -> Combatant:
    if not (combatant := play.combatant(play.actor)):
        raise Refusal(_("%(name)s is not in the fight.") % {"name": play.actor})
    return combatant


@move("swade.draw", _("Another card"), gm_only=True)
def draw_another(play: Play) -> None:
    """For edges. The higher card is kept."""
    combatant = _combatant(play)
    if would_shuffle(play, 1):
        raise Refusal(_("The deck must be shuffled first, and that waits for the next round."))
    hand = [each for each in play.combatants if each is combatant or (combatant.card and each.card == combatant.card)]
    _draw_cards(play, [(hand, 1)])


@move("swade.hold", _("Go on hold"), answers=("turn",), needs=Fitness.ABLE)
def hold(play: Play) -> None:
    if play.actor.state.get("shaken"):
        raise Refusal(_("Someone shaken cannot go on hold."))
    if turns.done(play, play.actor, *ACTIONS):
        raise Refusal(_("%(name)s has already acted this turn.") % {"name": play.actor})
    _combatant(play).on_hold = True
    watermarks.move_on(play.scene, [play.actor.pk])
    play.record(play.draft("swade.hold"))


@move("swade.interrupt", _("Act now"), needs=Fitness.ABLE)
def interrupt(play: Play) -> None:
    combatant = _combatant(play)
    if not combatant.on_hold:
        raise Refusal(_("%(name)s is not on hold.") % {"name": play.actor})
    combatant.on_hold, combatant.acted, combatant.rank = False, False, INTERRUPTING
    play.record(play.draft("swade.interrupt"))


def takes_turn(character: Character, combatant: Combatant) -> bool:
    state = character.state
    if state.get("dead") or state.get("dying"):
        return False
    return not state.get("incapacitated") or (state.get("bleeding", False) and not done_by([combatant], "swade.bleed"))


def can_hold(character: Character) -> bool:
    return not (character.state.get("shaken") or character.state.get("incapacitated"))


def weapon_offers(character: Character) -> list[Offer]:
    weapons = Profile(character).sheet.weapons
    offers = [
        Offer("swade.attack", _("Attack: %(weapon)s") % {"weapon": each.name}, {"weapon": each.id})
        for each in weapons[:WEAPONS_OFFERED]
    ]
    if len(weapons) > WEAPONS_OFFERED:
        offers.append(Offer("swade.attack", _("Another weapon…")))
    return offers or [Offer("swade.attack", _("Make an attack"))]


def _duty(roll: str, character: Character) -> list[Offer]:
    return [Duty(**vars(offer)) for offer in with_modifier(roll, character)]


def turn_offers(asked: Asked) -> list[Offer]:
    character, done = asked.character, asked.prompt.data["done"]
    if character.state.get("bleeding") and "swade.bleed" not in done:
        return _duty("swade.bleed", character)
    if character.state.get("shaken"):
        roll = [] if {"swade.unshake", ACTION} & set(done) else _duty("swade.unshake", character)
        return roll + ([Offer("swade.shrug")] if can_pay(asked) else [])
    if set(ACTIONS) & set(done):
        return []
    # The GM, who may have dozens of turns on a page, finds first aid among each character's actions.
    aid = [] if asked.is_gm else first_aid_offers(_bleeding_beside(asked))
    return [*aid, *weapon_offers(character), Offer("swade.hold")]


def _bleeding_beside(asked: Asked) -> list[Character]:
    cast = asked.prompt.scene.castings.filter(left_after=None).exclude(speaker=asked.character.pk)
    bleeding = Character.objects.filter(speaker__in=cast.values("speaker"), state__bleeding=True)
    return [each for each in bleeding.select_related("speaker") if can_be_saved(each)]


def combatant_offers(table: Table, combatant: Combatant) -> list[Offer]:
    return [Offer("swade.interrupt", primary=True)] if combatant.on_hold else []


def _while_holding(table: Table, chain: Chain) -> list[Offer]:
    combatant = table.combatant(table.character(chain.root.speaker_id))
    return with_params(combatant_offers(table, combatant), speaker=combatant.speaker_id) if combatant else []


def _round_card(entry: Entry) -> Card:
    return Card(_("Round %d") % entry.detail["round"], _("Nobody draws a card"))


def tags(combatant: Combatant) -> list[LazyText]:
    return [_("+2 this round")] if is_joker(combatant.card) else []


def face(combatant: Combatant) -> Face | None:
    return cards.playing_card(combatant.card) if combatant.card else None


KINDS["swade.deal"] = Kind(_("Action cards"), cards.deal_card, voidable=False, is_gift=True)
KINDS["swade.round"] = Kind(_("A round with no cards to deal"), _round_card, voidable=False)
KINDS["swade.hold"] = Kind(_("Goes on hold"), offers=_while_holding, voidable=False)
KINDS["swade.interrupt"] = Kind(_("Stops holding, and acts"), voidable=False)

FIGHTS = FightRules(
    round_name=_("Round %d"),
    next_round=_("Deal the next round"),
    rank=deal,
    takes_turn=takes_turn,
    turn_offers=turn_offers,
    combatant_offers=combatant_offers,
    face=face,
    tags=tags,
    can_hold=can_hold,
)
