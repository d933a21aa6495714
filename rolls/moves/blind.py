"""A blind roll only proposes its effects. The GM applies them, or offers the roller a reroll."""

from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from games.models import Entry
from rolls.cards.drawing import card_of
from rolls.cards.parts import Card
from rolls.engine.play import Play
from rolls.engine.sequels import sequel
from rolls.registry import KINDS, Asked, Kind, Offer, Roll, move, prompt
from rolls.systems import play_system


def _verdict(asked: Asked) -> str:
    asked.cause.campaign = asked.prompt.campaign
    card = card_of(asked.cause)
    return f"{card.title}: {card.verdict}"


def _reroll(asked: Asked) -> Offer | None:
    return play_system(asked.prompt.campaign.system).blind_reroll(asked)


@prompt("blind", _("%(name)s has rolled blind"), detail=_verdict, unannounced=True)
def blind_offers(asked: Asked) -> list[Offer]:
    return [Offer("apply", primary=True), *([Offer("offer_reroll")] if _reroll(asked) else [])]


@move("apply", _("Apply it"), answers=("blind",), on_roll=True, gm_only=True)
def apply(play: Play) -> None:
    chain = play.intent.chain
    roll, settle = chain.standing, KINDS[chain.standing.kind].settle
    assert settle
    draft = sequel(play, chain, "apply", speaker=play.narrator, detail={"applies": roll.seq, "consequence": True})
    settle(play, draft, Roll(play.actor, roll.input, roll.result, roll.detail))
    play.record(draft)


@move("offer_reroll", _("Offer a reroll"), answers=("blind",), on_roll=True, gm_only=True)
def offer_reroll(play: Play) -> None:
    roll = play.intent.chain.standing
    if not _reroll(play.answering):
        raise Refusal(_("That roll cannot be repeated."))
    play.ask("second_chance", play.actor, opened_by=roll)


@prompt("second_chance", _("%(name)s may repeat a blind roll"), dismissal="")
def second_chance_offers(asked: Asked) -> list[Offer]:
    return [offer for offer in (_reroll(asked), Offer("decline")) if offer]


@move("decline", _("Let it stand"), answers=("second_chance",), on_roll=True)
def decline(play: Play) -> None:
    play.ask("blind", play.actor, for_gm=True, opened_by=play.intent.chain.standing)


def draw_apply(entry: Entry) -> Card:
    return Card(remarks=[_("The blind roll no. %(seq)d takes effect.") % {"seq": entry.detail["applies"]}])


KINDS["apply"] = Kind(_("Blind roll applied"), draw_apply)
