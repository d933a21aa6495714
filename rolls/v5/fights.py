"""Initiative, turns, and the short ways to end a conflict."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.v5.pools import Pool
from characters.v5.profile import Profile
from games.errors import Refusal
from games.lazy_text import LazyText
from games.models import Entry, Prompt
from games.services.posting import Recipients
from rolls.cards.drawing import draws
from rolls.cards.parts import Card, Line, name_in
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for
from rolls.dialogs.forms import MoveForm, ReasonField
from rolls.dialogs.registry import dialog
from rolls.engine.chains import voided
from rolls.engine.play import Play, plays
from rolls.engine.systems import FightRules
from rolls.engine.table import Table
from rolls.engine.turns import done_by
from rolls.models import Combatant
from rolls.moves.fights import disband, ranks, require_fight
from rolls.v5 import commands, details, holds, prompts, words
from rolls.v5.clashes import pay_for_sealed_roll
from rolls.v5.powers import power_offers
from rules.v5 import actions

INITIATIVE = Pool(("composure", "awareness"))
SHORT_CONFLICT = 3


def _open_exchanges(table: Table) -> QuerySet[Prompt]:
    return table.scene.prompts.filter(group__startswith=prompts.CONTEST.prefix, closed_at=None)


def has_open_exchange(table: Table) -> bool:
    return _open_exchanges(table).exists()


@ranks("v5")
def rank(play: Play, combatants: Sequence[Combatant], new_round: bool) -> None:
    fight = require_fight(play)
    for combatant in combatants:
        combatant.rank = Profile(play.character(combatant.speaker_id)).dice(INITIATIVE)
    if not new_round:
        return
    if fight.round > 1 and has_open_exchange(play):
        raise Refusal(_("An exchange is still open. Answer it or dismiss it first."))
    if fight.data.get("short") and fight.round > SHORT_CONFLICT:
        settle_by_exchanges(play, commands.Settle())
        return
    play.speak(play.narrator, Recipients())
    order = [play.character(each.speaker_id).speaker for each in sorted(play.combatants, key=lambda each: -each.rank)]
    draft = play.draft(details.Turn(round=fight.round, order=[str(each.id) for each in order]), by=play.narrator)
    draft.keep_names(*order)
    if fight.round > 1:
        holds.end_with_the_turn(play, draft)
    play.record(draft)


@draws(details.Turn)
def turn_card(entry: Entry) -> Card:
    turn = details.Turn.of(entry)
    order = [f"{place}. {name_in(entry, id)}" for place, id in enumerate(turn.order, 1)]
    return Card(_("Turn %d") % turn.round, lines=[Line(_("Initiative"), tags=order)])


@plays(commands.Shorten)
def shorten(play: Play, command: commands.Shorten) -> None:
    fight = require_fight(play)
    fight.data["short"] = True
    fight.save()
    play.announce(details.Shortened(), by=play.narrator)


@plays(commands.Settle)
def settle_by_exchanges(play: Play, command: commands.Settle) -> None:
    fight, score = require_fight(play), details.Settled(pcs=0, npcs=0)
    kinds = [details.Clash.key(), details.Contest.key()]
    for entry in play.reader.entries().filter(~voided(), kind__in=kinds, post__scene=play.scene):
        meeting, winner = details.Meeting.of(entry), entry.result_of(actions.CLASH)["winner"]
        pcs = [key for key, id in (("a", meeting.a), ("b", meeting.b)) if play.character(id).speaker.is_pc]
        if meeting.fight != fight.id or winner not in ("a", "b") or len(pcs) != 1:
            continue
        if winner in pcs:
            score.pcs += 1
        else:
            score.npcs += 1
    play.speak(play.narrator, Recipients())
    draft = play.draft(score, by=play.narrator)
    disband(play, draft)


@draws(details.Settled)
def settled_card(entry: Entry) -> Card:
    score = details.Settled.of(entry)
    if score.pcs == score.npcs:
        verdict = _("A draw: the GM decides")
    else:
        verdict = _("The coterie wins") if score.pcs > score.npcs else _("The opponents win")
    subtitle = _("Exchanges won: coterie %(pcs)d, opponents %(npcs)d") % {"pcs": score.pcs, "npcs": score.npcs}
    return Card(subtitle=subtitle, verdict=verdict)


@dialog(commands.Concede)
class ConcessionForm(MoveForm):
    submit = _("Send")

    reason = ReasonField(label=_("The price"), help_text=_("What is given up to get out of this."))


@plays(commands.Concede)
def concede(play: Play, command: commands.Concede) -> None:
    require_fight(play)
    draft = play.draft(details.Concession(), reason=command.reason)
    play.ask(prompts.Concession(), play.actor, for_gm=True)
    play.record(draft)


@buttons_for(prompts.Concession)
def concession_offers(asked: OpenPrompt) -> list[Offer]:
    return [Offer(commands.AcceptConcession, primary=True)]


@dialog(commands.AcceptConcession)
class AcceptanceForm(MoveForm):
    submit = _("Confirm")

    def prepare(self) -> None:
        self.notices.append(_("It ends the conflict, and cannot be voided."))
        if has_open_exchange(self.table):
            self.notices.append(_("The exchanges that are still open are called off."))


@plays(commands.AcceptConcession)
def accept_concession(play: Play, command: commands.AcceptConcession) -> None:
    draft = play.draft(details.Conceded(), by=play.narrator, reason=play.intent.reason)
    disband(play, draft)
    for group in dict.fromkeys(_open_exchanges(play).values_list("group", flat=True)):
        play.call_off(group)
        pay_for_sealed_roll(play, group)


def attack_offers(character: Character) -> list[Offer]:
    weapons = [
        Offer(commands.Attack, _("Attack: %(weapon)s") % {"weapon": each.name}, {"weapon": each.id})
        for each in Profile(character).sheet.weapons[:3]
    ]
    return [*weapons, Offer(commands.Attack, _("Make an attack"), {"weapon": "fists"})]


def offers_to_prepare(character: Character) -> list[Offer]:
    """Each opens its dialog, which is where a move is left for later."""
    return [*attack_offers(character), *(replace(each, one_tap=False) for each in power_offers(character))]


def turn_offers(asked: OpenPrompt) -> list[Offer]:
    return [
        *attack_offers(asked.character),
        *power_offers(asked.character),
        Offer(commands.RollPool, _("Make a manoeuvre"), {"manoeuvre": "on"}),
        Offer(commands.Contest, _("Roll against someone")),
    ]


def combatant_offers(table: Table, combatant: Combatant) -> list[Offer]:
    if combatant.acted:
        return []
    held = [each for each in table.cast if each.state.get("grappled_by") == str(combatant.speaker_id)]
    moves = {"grapple": _("Hold on to %(name)s")}
    if held and Profile(table.character(combatant.speaker_id)).sheet.vampire:
        moves["bite"] = _("Bite %(name)s")
    return [
        Offer(commands.Attack, label % {"name": each}, {"targets": each.pk, "move": key})
        for each in held
        for key, label in moves.items()
    ]


def tags(combatant: Combatant) -> list[LazyText]:
    return [words.STANCES["all_out_defence"]] if done_by([combatant], "all_out_defence") else []


def offers(table: Table) -> list[Offer]:
    if not table.reader.is_gm:
        able = [each for each in table.scene_view.voices if not Profile(table.character(each.id)).is_down]
        return [Offer(commands.Concede, params={"speaker": able[0].id})] if able else []
    if table.fight and table.fight.data.get("short"):
        return [Offer(commands.Settle)]
    return [Offer(commands.Shorten), Offer(commands.Settle)]


FIGHTS = FightRules(
    round_name=_("Turn %d"),
    next_round=_("Next turn"),
    takes_turn=lambda character, combatant: not Profile(character).is_down,
    turn_offers=turn_offers,
    attack_offers=offers_to_prepare,
    is_unfinished=has_open_exchange,
    is_last_round=lambda fight: bool(fight.data.get("short")) and fight.round >= SHORT_CONFLICT,
    combatant_offers=combatant_offers,
    offers=offers,
    tags=tags,
    wind_down=holds.end_with_the_fight,
)
