"""Opposed rolls by post: one side rolls sealed, the other answers, each may spend Willpower, and then they meet."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters import effects
from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Entry, Prompt, Relation, Visibility
from games.posting import Address
from rolls import sequels
from rolls.chains import Chain
from rolls.forms import MoveForm
from rolls.moves.fights import join_fight
from rolls.play import Play, new_group
from rolls.registry import KINDS, Asked, Kind, Offer, Roll, move, prompt
from rolls.v5 import cards, words
from rolls.v5.combat_forms import AttackForm, DefenceForm
from rolls.v5.contest_forms import ContestForm, ResistForm
from rolls.v5.forms import DiceForm
from rolls.v5.pools import begin_roll, pay_for_surge
from rolls.v5.rerolls import PoolCorrection, ask_to_stand
from rules.v5.tables import split_hunger

FIXED = {"surprised": 1, "helpless": 0}
PASSIVE = {"stance": "dodge", "move": "strike", "weapon": 0, "aim": 0}


def _declare(play: Play, form: DiceForm, opponent: Character, terms: dict[str, Any]) -> Draft:
    draft = begin_roll(play, form, "v5.challenge", Visibility.SEALED)
    draft.detail |= {"group": new_group("contest"), "opponent": draft.name(opponent.speaker), "terms": terms}
    return draft


def _address_both(play: Play, opponents: list[Character]) -> None:
    address = play.intent.address
    play.speak(
        play.actor,
        address if address.everyone else Address.only(*address.speakers, *(each.speaker for each in opponents)),
    )


@move("v5.contest", _("Opposed roll"), form=ContestForm)
def contest(play: Play, form: ContestForm) -> None:
    opponent = play.character(form.cleaned_data["opponent"].id)
    _address_both(play, [opponent])
    draft = _declare(play, form, opponent, {"purpose": form.purpose_key})
    draft.run("v5.pool", form.pool_input())
    pay_for_surge(play, form, play.record(draft))


@move("v5.attack", _("Vampire attack"), form=AttackForm)
def attack(play: Play, form: AttackForm) -> None:
    typed, opponents = form.cleaned_data, form.opponents
    if play.intent.address.everyone and not play.actor.speaker.is_narrator:
        # Turns are what further defences and holds are counted by.
        join_fight(play, [play.actor, *opponents])
    inputs = [form.pool_input()]
    if len(opponents) > 1:
        house = {"bestial_only_on_zero": inputs[0].get("bestial_only_on_zero", False)}
        shares = zip(typed["split"], split_hunger(typed["hunger"], typed["split"]), strict=True)
        inputs = [{"pool": dice, "hunger": hunger, **house} for dice, hunger in shares]
    terms = {
        "purpose": "combat",
        "ranged": form.shoots,
        "gun_in_melee": form.in_melee,
        "exposed": typed.get("cover") == "none",
    }
    _address_both(play, opponents)
    entries = []
    for opponent, input in zip(opponents, inputs, strict=True):
        draft = _declare(play, form, opponent, terms)
        if len(opponents) > 1:
            draft.detail |= {"split_from": sum(typed["split"]), "modifiers": {}}
        draft.run("v5.pool", input)
        entries.append(play.record(draft))
    pay_for_surge(play, form, entries[0])
    _commit(play, typed["stance"], opponents)


def _commit(play: Play, stance: str, opponents: list[Character], *marks: str) -> None:
    """A plain dodge leaves the turn's action free, and anything else takes it."""
    if combatant := play.combatant(play.actor):
        foes = [f"all_out:{each.pk}" for each in opponents if stance == "all_out_attack"]
        combatant.done = [*combatant.done, stance, *foes, *marks]
        combatant.acted |= stance != "dodge"


def _await_answer(play: Play, draft: Draft, roll: Roll) -> None:
    opponent, terms = play.character(roll.detail["opponent"]), roll.detail["terms"]
    data = terms | {"by": str(roll.character.pk)}
    if terms["purpose"] == "combat":
        data["forced"] = _forced(play, opponent, roll.character)
    play.ask(
        "v5.defend" if terms["purpose"] == "combat" else "v5.resist", opponent, data=data, group=roll.detail["group"]
    )


def _forced(play: Play, defender: Character, attacker: Character) -> str | None:
    """When the defender has no say."""
    combatant = play.combatant(defender)
    if Profile(defender).is_down:
        return "helpless"
    if combatant and "all_out_attack" in combatant.done and f"all_out:{attacker.pk}" not in combatant.done:
        return "helpless"
    return "surprised" if defender.state.get("surprised_by") == str(attacker.pk) else None


def _challenger(asked: Asked) -> str:
    cause = asked.prompt.opened_by
    return _("From %(name)s") % {"name": cause.speaker} if cause else ""


def _unrolled(mode: str, *, primary: bool = False) -> Offer:
    return Offer("v5.yield", words.MODES[mode], {"mode": mode}, primary=primary, one_tap=True)


@prompt("v5.defend", _("%(name)s is under attack"), detail=_challenger)
def defend_offers(asked: Asked) -> list[Offer]:
    terms = asked.prompt.data
    if terms["forced"] and not asked.is_gm:
        return [_unrolled(terms["forced"], primary=True)]
    offers = [
        Offer("v5.defend", words.STANCES["dodge"], {"stance": "dodge"}, primary=not terms["forced"]),
        Offer("v5.defend", _("Fight back"), {"stance": "attack"}),
    ]
    if asked.is_gm:
        offers += [
            _unrolled(mode, primary=mode == terms["forced"]) for mode in FIXED if mode in ("surprised", terms["forced"])
        ]
    return offers


@prompt("v5.resist", _("%(name)s must answer an opposed roll"), detail=_challenger)
def resist_offers(asked: Asked) -> list[Offer]:
    return [Offer("v5.resist", primary=True)]


def _unseal(play: Play, draft: Draft) -> Chain:
    assert play.intent.prompt and play.intent.prompt.opened_by
    challenge = Chain.of(play.intent.prompt.opened_by)
    draft.detail |= {
        "group": play.intent.prompt.group,
        "opponent": draft.name(play.character(play.intent.terms["by"]).speaker),
    }
    draft.link(Relation.REVEALS, *sequels.with_their_versions([challenge.root]))
    if play.actor.state.get("surprised_by") == play.intent.terms["by"] and play.intent.terms["purpose"] == "combat":
        effects.set_state(draft, play.actor, surprised_by=None)
    return challenge


def _answer(play: Play, form: DiceForm) -> Draft:
    draft = begin_roll(play, form, "v5.answer")
    _unseal(play, draft)
    draft.run("v5.pool", form.pool_input())
    return draft


@move("v5.resist", _("Answer"), form=ResistForm, answers=("v5.resist",))
def resist(play: Play, form: ResistForm) -> None:
    pay_for_surge(play, form, play.record(_answer(play, form)))


@move("v5.defend", _("Answer the attack"), form=DefenceForm, answers=("v5.defend",))
def defend(play: Play, form: DefenceForm) -> None:
    if play.intent.terms["forced"] and not play.reader.is_gm:
        raise Refusal(_("%(name)s cannot defend against this attack.") % {"name": play.actor})
    draft = _answer(play, form)
    if form.cleaned_data.get("mode") == "passive":
        draft.detail["side"] = PASSIVE
    pay_for_surge(play, form, play.record(draft))
    _commit(play, draft.detail["side"]["stance"], form.opponents, "defence")


class YieldForm(MoveForm):
    mode = forms.ChoiceField(label=_("How"), choices=[(mode, words.MODES[mode]) for mode in FIXED])


@move("v5.yield", _("Do not roll"), form=YieldForm, answers=("v5.defend",))
def yield_to_attack(play: Play, form: YieldForm) -> None:
    mode = form.cleaned_data["mode"] if play.reader.is_gm else play.intent.terms["forced"] or "helpless"
    draft = play.draft(
        "v5.answer", detail={"mode": mode, "fixed": FIXED[mode], "side": PASSIVE, "damage_type": "superficial"}
    )
    challenge = _unseal(play, draft)
    if mode == "surprised" and challenge.standing.detail["side"]["stance"] == "all_out_attack":
        raise Refusal(_("An all-out attack cannot come with surprise."))
    play.record(draft)


def _ask_both_to_stand(play: Play, answer: Entry) -> None:
    asked = Prompt.objects.select_related("opened_by").get(closed_by=answer.chain_id)
    assert asked.opened_by
    challenge = Chain.of(asked.opened_by).standing
    ask_to_stand(play, challenge, answer)
    ask_to_stand(play, answer, challenge)


KINDS["v5.challenge"] = Kind(_("Opposed roll"), cards.side_card, settle=_await_answer, correction=PoolCorrection)
KINDS["v5.answer"] = Kind(
    pgettext_lazy("noun", "Answer"), cards.side_card, follow=_ask_both_to_stand, correction=PoolCorrection
)
