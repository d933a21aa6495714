"""The frenzy check: by choice, at the GM's call, or when Hunger can rise no further."""

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.fields import NumberField
from characters.v5.profile import Profile
from characters.v5.sheet import MAX_BOXES
from games.ledger.draft import Draft
from games.models import Entry, Visibility
from games.services.posting import Recipients
from rolls.cards.parts import Card, joined
from rolls.dialogs.forms import MoveForm, ReasonField, ReasonForm, SummoningForm
from rolls.engine.play import Play
from rolls.moves.requests import draw_request
from rolls.registry import KINDS, PROMPTS, Asked, Fitness, Kind, Offer, Roll, move, prompt
from rolls.v5 import cards
from rolls.v5.checks import begin_check, require_vampire
from rolls.v5.corrections import FrenzyCorrection
from rolls.v5.forms.dice import difficulty_field, house_rules
from rolls.v5.pools import including

USUAL_FRENZY = 3


class FrenzyForm(MoveForm):
    submit = _("Roll")

    reason = ReasonField(required=False)
    difficulty = difficulty_field(initial=USUAL_FRENZY, empty=USUAL_FRENZY)
    willpower = NumberField(label=_("Unmarked Willpower"), max_value=MAX_BOXES, required=True)

    def prepare(self) -> None:
        if due := self.intent.terms.get("difficulty") or Profile(self.actor).state.frenzy_due:
            self.fix(difficulty=due)
        if Profile(self.actor).has_willpower:
            self.drop("willpower")

    def declared(self) -> tuple[str, dict[str, object]]:
        profile = Profile(self.actor)
        return "v5.frenzy", {
            "willpower": self.cleaned_data.get("willpower", profile.willpower.unmarked),
            "humanity": profile.state.humanity,
            "difficulty": self.cleaned_data["difficulty"],
            "frenzy_pairs": house_rules(self.table).frenzy_pairs,
        }


@prompt("v5.frenzy", _("%(name)s must resist frenzy"), derived=True)
def frenzy_offers(asked: Asked) -> list[Offer]:
    if not Profile(asked.character).is_vampire:
        return [Offer("dismiss")] if asked.is_gm and PROMPTS[asked.prompt.kind].derived else []
    return [Offer("v5.frenzy", primary=True, one_tap=Profile(asked.character).has_willpower)]


def _provocation(asked: Asked) -> str:
    return joined(asked.reason, _("difficulty %(difficulty)d") % asked.prompt.data)


prompt("v5.provoked", _("%(name)s must resist frenzy"), detail=_provocation)(frenzy_offers)


class ProvokeForm(SummoningForm, ReasonForm):
    submit = _("Ask")
    difficulty = difficulty_field(initial=USUAL_FRENZY, empty=USUAL_FRENZY)


@move("v5.provoke", _("Call for a frenzy check"), form=ProvokeForm, gm_only=True)
def provoke(play: Play, form: ProvokeForm) -> None:
    require_vampire(play)
    terms = {"difficulty": form.cleaned_data["difficulty"], "visibility": str(Visibility.OPEN)}
    play.speak(
        play.narrator,
        including(play.intent.recipients, [play.actor]) if play.actor.speaker.is_pc else Recipients.only(),
    )
    draft = play.draft("v5.provocation", by=play.narrator, reason=form.cleaned_data["reason"])
    draft.detail |= {"terms": terms, "asked": [draft.name(play.actor.speaker)]}
    play.ask("v5.provoked", play.actor, data=terms)
    play.record(draft)


def _provocation_card(entry: Entry) -> Card:
    return draw_request(entry, joined(_("Frenzy check"), _("difficulty %(difficulty)d") % entry.detail["terms"]))


@move(
    "v5.frenzy",
    _("Frenzy check"),
    form=FrenzyForm,
    answers=("v5.frenzy", "v5.provoked"),
    unprompted=True,
    needs=Fitness.ABLE,
)
def frenzy(play: Play, form: FrenzyForm) -> None:
    require_vampire(play)
    draft = begin_check(play, play.actor, "v5.frenzy", reason=form.cleaned_data["reason"] or play.intent.reason)
    draft.detail["provoked"] = bool(play.intent.terms)
    draft.run(*form.declared())
    play.record(draft)


def _settle_frenzy(play: Play, draft: Draft, roll: Roll) -> None:
    frenzied = roll.character.state.get("frenzied", False) or not roll.result["passed"]
    if not roll.detail["provoked"]:
        effects.set_state(draft, roll.character, frenzy_due=0)
    effects.set_state(draft, roll.character, frenzied=frenzied)


def _frenzy_card(entry: Entry) -> Card:
    verdict = _("The Beast is held back") if entry.result["passed"] else _("Frenzy")
    return cards.check_card(entry, verdict, _("difficulty %(difficulty)d") % entry.input)


KINDS["v5.frenzy"] = Kind(_("Frenzy check"), _frenzy_card, settle=_settle_frenzy, correction=FrenzyCorrection)
KINDS["v5.provocation"] = Kind(_("Call for a frenzy check"), _provocation_card)
