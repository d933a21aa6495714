"""Which buttons a reader is offered on a roll or a character. The moves check again, under the lock."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from characters.models import Character
from games.audience import Reader
from games.lazy_text import LazyText
from games.models import Scene, Speaker, Visibility
from rolls.catalogue import commands
from rolls.catalogue.base import Command, Fitness, kind_of
from rolls.catalogue.offers import Offer, with_params
from rolls.catalogue.registry import Registry
from rolls.dialogs.registry import DIALOGS
from rolls.engine import fitness
from rolls.engine.chains import Chain
from rolls.engine.conditions import conditions_of
from rolls.engine.corrections import CORRECTORS
from rolls.engine.systems import system_of
from rolls.engine.table import Table

# Rerolls and the like, while nothing has been built on the roll.
NEXT_STEPS = Registry[Callable[[Table, Chain], list[Offer]]]("next steps")
offers_after = NEXT_STEPS.register


def url_of(scene: Scene, offer: Offer) -> str:
    path = reverse("move", args=[scene.campaign.slug, scene.slug, offer.move.name])
    query = urlencode(offer.params, doseq=True)
    return f"{path}?{query}" if query else path


def opens_dialog(offer: Offer) -> bool:
    return offer.move.name in DIALOGS and not offer.one_tap


def for_character(table: Table, character: Character) -> list[Offer]:
    system = system_of(table)
    offers = fitness.possible(system, character, system.character_offers(table, character))
    for key, name in conditions_to_end(table, character).items():
        offers.append(
            Offer(commands.EndCondition, _("End: %(name)s") % {"name": name}, {"condition": key}, one_tap=True)
        )
    if table.reader.is_gm and system.fitness(character) > Fitness.DEAD:
        offers.append(Offer(commands.GiveCondition))
    return with_params(offers, speaker=character.pk)


def conditions_to_end(table: Table, bearer: Character) -> dict[str, LazyText]:
    """By key, the names of those that this reader may end."""
    names: dict[str, LazyText] = {}
    for condition in conditions_of(bearer):
        stock = table.sheets.stock_conditions.get(condition.key)
        if table.reader.is_gm or (stock and stock.is_voluntary):
            names[condition.key] = stock.name if stock else bearer.condition_names.get(condition.key, "…")
    return names


def for_chain(table: Table, chain: Chain) -> list[Offer]:
    """Rerolls and the like, for a reader who controls the roller."""
    roll = chain.standing
    is_unseen = roll.visibility == Visibility.BLIND and not table.reader.is_gm
    if chain.is_void or is_unseen or roll.kind not in NEXT_STEPS:
        return []
    offers = fitness.possible(system_of(table), table.character(roll.speaker_id), NEXT_STEPS[roll.kind](table, chain))
    if not offers or chain.built_on:
        return []
    return with_params(offers, roll=chain.root.seq)


def apart_by_proxy(reader: Reader, roller: Speaker, offers: list[Offer]) -> tuple[list[Offer], list[Offer]]:
    """The reader's own buttons, and those with which a GM would spend what is a player's."""
    if roller.player_id in (None, reader.seat.id):
        return offers, []
    own = [offer for offer in offers if offer.move.gm_only]
    return own, [offer for offer in offers if offer not in own]


def mends_of(reader: Reader, chain: Chain) -> list[type[Command]]:
    root = chain.root
    if not (root.post and root.speaker):
        return []
    correctable = root.kind in CORRECTORS and not chain.is_void
    if not reader.is_gm:
        return [commands.Appeal] if correctable and not chain.appeals().exists() else []
    mends: list[type[Command]] = []
    if correctable:
        mends.append(commands.Correct)
    if kind_of(root).voidable and not chain.is_void:
        mends.append(commands.Void)
    is_hidden = root.visibility != Visibility.OPEN or not root.post.to_everyone
    if root.is_roll and is_hidden and not chain.is_revealed:
        mends.append(commands.Reveal)
    return [*mends, commands.Annotate]


def for_mending(reader: Reader, chain: Chain) -> list[Offer]:
    return [Offer(command, params={"roll": chain.root.seq}) for command in mends_of(reader, chain)]
