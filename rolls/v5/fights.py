"""Initiative, turns, and the short ways to end a conflict."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.v5.pools import Pool
from characters.v5.profile import Profile
from games.errors import Refusal
from games.lazy_text import LazyText
from games.models import Entry
from games.services.posting import Recipients
from rolls.cards.parts import Card, Line, name_in
from rolls.dialogs.forms import MoveForm, ReasonField
from rolls.engine.chains import voided
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.engine.turns import done_by
from rolls.models import Combatant
from rolls.moves.fights import disband, require_fight
from rolls.registry import KINDS, Asked, Fitness, Kind, Offer, move, prompt
from rolls.systems import FightRules
from rolls.v5 import holds, words
from rolls.v5.clashes import pay_for_sealed_surge

INITIATIVE = Pool(("composure", "awareness"))
SHORT_CONFLICT = 3


def has_open_exchange(table: Table) -> bool:
    return table.scene.prompts.filter(group__startswith="contest:", closed_at=None).exists()


def rank(play: Play, combatants: Sequence[Combatant], new_round: bool) -> None:
    fight = require_fight(play)
    for combatant in combatants:
        combatant.rank = Profile(play.character(combatant.speaker_id)).dice(INITIATIVE)
    if not new_round:
        return
    if fight.round > 1 and has_open_exchange(play):
        raise Refusal(_("An exchange is still open. Answer it or dismiss it first."))
    if fight.data.get("short") and fight.round > SHORT_CONFLICT:
        settle_by_exchanges(play)
        return
    play.speak(play.narrator, Recipients())
    draft = play.draft("v5.turn", by=play.narrator, detail={"round": fight.round})
    order = sorted(play.combatants, key=lambda each: -each.rank)
    draft.detail["order"] = [draft.name(play.character(each.speaker_id).speaker) for each in order]
    if fight.round > 1:
        holds.end_with_the_turn(play, draft)
    play.record(draft)


def _turn_card(entry: Entry) -> Card:
    order = [f"{place}. {name_in(entry, id)}" for place, id in enumerate(entry.detail["order"], 1)]
    return Card(_("Turn %d") % entry.detail["round"], lines=[Line(_("Initiative"), tags=order)])


@move("v5.shorten", _("Limit it to three turns"), gm_only=True)
def shorten(play: Play) -> None:
    fight = require_fight(play)
    fight.data["short"] = True
    fight.save()
    play.record(play.draft("v5.shortened", by=play.narrator))


@move("v5.settle", _("Settle it by exchanges won"), gm_only=True)
def settle_by_exchanges(play: Play) -> None:
    fight, won = require_fight(play), Counter[str]()
    for clash in play.reader.entries().filter(~voided(), kind__in=["v5.clash", "v5.contest"], post__scene=play.scene):
        sides = {key: "pcs" if play.character(clash.detail[key]).speaker.is_pc else "npcs" for key in ("a", "b")}
        if clash.detail["fight"] == fight.id and clash.result["winner"] in sides and sides["a"] != sides["b"]:
            won[sides[clash.result["winner"]]] += 1
    play.speak(play.narrator, Recipients())
    disband(play, play.draft("v5.settled", by=play.narrator, detail={"pcs": won["pcs"], "npcs": won["npcs"]}))


def _settled_card(entry: Entry) -> Card:
    pcs, npcs = entry.detail["pcs"], entry.detail["npcs"]
    verdict = (
        _("The coterie wins") if pcs > npcs else _("The opponents win") if npcs > pcs else _("A draw: the GM decides")
    )
    return Card(subtitle=_("Exchanges won: coterie %(pcs)d, opponents %(npcs)d") % entry.detail, verdict=verdict)


class ConcessionForm(MoveForm):
    submit = _("Send")

    reason = ReasonField(label=_("The price"), help_text=_("What is given up to get out of this."))


@move("v5.concede", _("Concede"), form=ConcessionForm, needs=Fitness.ABLE)
def concede(play: Play, form: ConcessionForm) -> None:
    require_fight(play)
    draft = play.draft("v5.concession", reason=form.cleaned_data["reason"])
    play.ask("v5.concession", play.actor, for_gm=True)
    play.record(draft)


@prompt(
    "v5.concession",
    _("%(name)s offers a concession"),
    detail=lambda asked: asked.reason,
    dismissal=_("Turn it down"),
    of_the_fight=True,
)
def concession_offers(asked: Asked) -> list[Offer]:
    return [Offer("v5.accept_concession", primary=True)]


@move("v5.accept_concession", _("Accept, and end the conflict"), answers=("v5.concession",), gm_only=True)
def accept_concession(play: Play) -> None:
    disband(play, play.draft("v5.conceded", by=play.narrator, reason=play.intent.reason))
    unanswered = play.scene.prompts.filter(group__startswith="contest:", closed_at=None)
    for group in dict.fromkeys(unanswered.values_list("group", flat=True)):
        play.call_off(group)
        pay_for_sealed_surge(play, group)


def attack_offers(character: Character) -> list[Offer]:
    weapons = [Offer("v5.attack", each.name, {"weapon": each.id}) for each in Profile(character).sheet.weapons[:3]]
    return [*weapons, Offer("v5.attack", _("Make an attack"), {"weapon": "fists"})]


def turn_offers(asked: Asked) -> list[Offer]:
    return [*attack_offers(asked.character), Offer("v5.pool", _("Manoeuvre"), {"manoeuvre": "on"}), Offer("v5.contest")]


def combatant_offers(table: Table, combatant: Combatant) -> list[Offer]:
    held = [each for each in table.cast if each.state.get("grappled_by") == str(combatant.speaker_id)]
    moves = {"grapple": _("Hold on to %(name)s")}
    if held and Profile(table.character(combatant.speaker_id)).sheet.vampire:
        moves["bite"] = _("Bite %(name)s")
    return [
        Offer("v5.attack", label % {"name": each}, {"targets": each.pk, "move": key})
        for each in (held if not combatant.acted else [])
        for key, label in moves.items()
    ]


def tags(combatant: Combatant) -> list[LazyText]:
    return [words.STANCES["all_out_defence"]] if done_by([combatant], "all_out_defence") else []


def offers(table: Table) -> list[Offer]:
    if not table.reader.is_gm:
        able = [each for each in table.scene_view.voices if not Profile(table.character(each.id)).is_down]
        return [Offer("v5.concede", params={"speaker": able[0].id})] if able else []
    return [*([] if table.fight and table.fight.data.get("short") else [Offer("v5.shorten")]), Offer("v5.settle")]


KINDS["v5.turn"] = Kind(_("A new turn"), _turn_card, voidable=False)
KINDS["v5.shortened"] = Kind(_("This conflict lasts three turns at most"), voidable=False)
KINDS["v5.settled"] = Kind(_("The conflict is settled"), _settled_card, voidable=False)
KINDS["v5.concession"] = Kind(_("Concession offered"))
KINDS["v5.conceded"] = Kind(_("Concession accepted"), voidable=False)

FIGHTS = FightRules(
    round_name=_("Turn %d"),
    next_round=_("Next turn"),
    rank=rank,
    takes_turn=lambda character, combatant: not Profile(character).is_down,
    turn_offers=turn_offers,
    is_unfinished=has_open_exchange,
    combatant_offers=combatant_offers,
    offers=offers,
    tags=tags,
    wind_down=holds.end_with_the_fight,
)
