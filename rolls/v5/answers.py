"""The second half of an opposed roll: the opponent commits, the seal breaks, and each side may spend Willpower."""

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from characters.v5.profile import Profile
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Entry, Relation
from games.services.posting import Recipients
from rolls.cards.parts import joined
from rolls.dialogs.forms import MoveForm
from rolls.engine import sequels
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.registry import KINDS, Asked, Fitness, Kind, Offer, move, prompt
from rolls.v5 import cards, turns, words
from rolls.v5.clashes import ANSWERED, exchanges_in
from rolls.v5.corrections import PoolCorrection
from rolls.v5.forms.contest import PURPOSES, AnsweringForm, ResistForm
from rolls.v5.forms.defence import DefenceForm, forced_on
from rolls.v5.forms.dice import written
from rolls.v5.pools import begin_roll, pay_for_surge
from rolls.v5.rerolls import ask_to_stand

FIXED = {"surprised": 1, "helpless": 0}
PASSIVE = {"stance": "dodge", "move": "strike", "weapon": 0, "aim": 0}


def _challenger(asked: Asked) -> str:
    return _("From %(name)s") % {"name": asked.cause.speaker}


def _attack(asked: Asked) -> str:
    """Only what a defender cannot help noticing, and needs in order to pick a pool."""
    terms = asked.prompt.data
    return joined(_challenger(asked), terms["ranged"] and _("from afar"), terms["gun_in_melee"] and _("point-blank"))


def _contest(asked: Asked) -> str:
    terms = asked.prompt.data
    return joined(_challenger(asked), terms["purpose"] != "contest" and PURPOSES[terms["purpose"]], written(terms))


def _unrolled(mode: str, *, primary: bool) -> Offer:
    return Offer("v5.yield", words.MODES[mode], {"mode": mode}, primary=primary, one_tap=True)


def _fits(mode: str, attack: Entry) -> bool:
    return mode != "surprised" or attack.detail["side"]["stance"] != "all_out_attack"


@prompt("v5.defend", _("%(name)s is under attack"), detail=_attack)
def defend_offers(asked: Asked) -> list[Offer]:
    forced = forced_on(asked.character, asked.prompt.data)
    if forced and not asked.is_gm:
        return [_unrolled(forced, primary=True)]
    return [
        Offer("v5.defend", words.STANCES["dodge"], {"stance": "dodge"}, primary=not forced),
        Offer("v5.defend", _("Fight back"), {"stance": "attack"}),
        *(_unrolled(mode, primary=mode == forced) for mode in FIXED if asked.is_gm and _fits(mode, asked.cause)),
    ]


@prompt("v5.resist", _("%(name)s must answer an opposed roll"), detail=_contest)
def resist_offers(asked: Asked) -> list[Offer]:
    if Profile(asked.character).is_down:
        return [_unrolled("helpless", primary=True)]
    return [Offer("v5.resist", primary=True)]


def _challenge(play: Play) -> Entry:
    return Chain.of(play.answering.cause).root


def _all_have_answered(play: Play, group: str) -> bool:
    return not play.scene.prompts.filter(group=group, kind__in=ANSWERED, closed_at=None).exists()


def _speak_to_the_same_people(play: Play) -> None:
    post = _challenge(play).post
    assert post
    play.speak(play.actor, Recipients.of(post))


def _record(play: Play, draft: Draft) -> Entry:
    challenge = _challenge(play)
    group = challenge.detail["group"]
    draft.detail |= {"group": group, "opponent": draft.name(play.character(challenge.speaker_id).speaker)}
    if _all_have_answered(play, group):
        parts = [challenge, *(each.challenge.root for each in exchanges_in(play, group))]
        draft.link(Relation.REVEALS, *sequels.with_their_versions(parts))
    return play.record(draft)


def _roll(play: Play, form: AnsweringForm) -> Entry:
    _speak_to_the_same_people(play)
    draft = begin_roll(play, form, "v5.answer")
    if "side" in draft.detail and form.cleaned_data.get("mode") == "passive":
        draft.detail["side"] = PASSIVE
    draft.run("v5.pool", form.pool_input())
    entry = _record(play, draft)
    pay_for_surge(play, form, entry)
    return entry


@move("v5.resist", _("Answer"), form=ResistForm, answers=("v5.resist",), needs=Fitness.ABLE)
def resist(play: Play, form: ResistForm) -> None:
    _roll(play, form)


@move("v5.defend", _("Answer the attack"), form=DefenceForm, answers=("v5.defend",), needs=Fitness.ABLE)
def defend(play: Play, form: DefenceForm) -> None:
    entry = _roll(play, form)
    for deed in ("defence", entry.detail["side"]["stance"]):
        turns.note(play, play.actor, entry, deed, *form.opponents)
    turns.drop_guard(play, play.actor)


class YieldForm(MoveForm):
    mode = forms.ChoiceField(label=_("How"), choices=[(mode, words.MODES[mode]) for mode in FIXED])


@move("v5.yield", _("Do not roll"), form=YieldForm, answers=ANSWERED)
def yield_to_attack(play: Play, form: YieldForm) -> None:
    is_attack = play.answering.prompt.kind == "v5.defend"
    if not is_attack:
        mode = "helpless"
    elif play.reader.is_gm:
        mode = form.cleaned_data["mode"]
    else:
        mode = forced_on(play.actor, play.intent.terms) or "helpless"
    if not _fits(mode, _challenge(play)):
        raise Refusal(_("An all-out attack cannot come with surprise."))
    _speak_to_the_same_people(play)
    draft = play.draft("v5.unrolled", detail={"mode": mode, "fixed": FIXED[mode]})
    if is_attack:
        draft.detail["side"] = PASSIVE
    _record(play, draft)


def _ask_all_to_stand(play: Play, answer: Entry) -> None:
    if _all_have_answered(play, answer.detail["group"]):
        for each in exchanges_in(play, answer.detail["group"]):
            ask_to_stand(play, each.challenge.standing, each.answer.root)
            ask_to_stand(play, each.answer.standing, each.challenge.root)


ANSWER = pgettext_lazy("noun", "Answer")
KINDS["v5.answer"] = Kind(ANSWER, cards.side_card, follow=_ask_all_to_stand, correction=PoolCorrection)
KINDS["v5.unrolled"] = Kind(ANSWER, cards.unrolled_card, follow=_ask_all_to_stand)
