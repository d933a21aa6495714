"""The first half of an opposed roll: one side rolls sealed, and the other is asked to answer."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.models import Character
from games.ledger.draft import Draft
from games.models import Entry, Visibility
from rolls.engine.play import Play, new_group
from rolls.moves.fights import join_fight
from rolls.registry import KINDS, Fitness, Kind, Roll, move
from rolls.v5 import cards, turns
from rolls.v5.corrections import PoolCorrection
from rolls.v5.forms.attack import AttackForm
from rolls.v5.forms.contest import ContestForm
from rolls.v5.holds import has_surprised, spend_surprise
from rolls.v5.pools import begin_roll, including


def _challenge(play: Play, form: AttackForm | ContestForm) -> list[tuple[Entry, Character]]:
    """A roll against each opponent. They are one group, since each part of a split pool would give away the rest."""
    group, made = new_group("contest"), []
    play.speak(play.actor, including(play.intent.recipients, [play.actor, *form.opponents]))
    for opponent, input in zip(form.opponents, form.pool_inputs(), strict=True):
        draft = begin_roll(play, form, "v5.challenge", Visibility.SEALED)
        spend_surprise(play, draft, attacked=form.opponents if isinstance(form, AttackForm) else ())
        draft.detail |= {"group": group, "opponent": draft.name(opponent.speaker), "terms": form.terms()}
        # Hunger shows at the table, so the rouse check for a Blood Surge waits until the rolls have met.
        draft.detail["surged"] = bool(form.cleaned_data.get("surge"))
        draft.run("v5.pool", input)
        made.append((play.record(draft), opponent))
    return made


@move("v5.contest", _("Opposed roll"), form=ContestForm, needs=Fitness.ABLE)
def contest(play: Play, form: ContestForm) -> None:
    for entry, opponent in _challenge(play, form):
        turns.note(play, play.actor, entry, "contest", opponent)


@move("v5.attack", _("Vampire attack"), form=AttackForm, needs=Fitness.ABLE)
def attack(play: Play, form: AttackForm) -> None:
    if play.intent.recipients.everyone and not play.actor.speaker.is_narrator:
        # Turns are what further defences and holds are counted by.
        join_fight(play, [play.actor, *form.opponents])
    for entry, opponent in _challenge(play, form):
        turns.note(play, play.actor, entry, form.cleaned_data["stance"], opponent)
    turns.drop_guard(play, play.actor)


def _await_answer(play: Play, draft: Draft, roll: Roll) -> None:
    opponent, attacker = play.character(roll.detail["opponent"]), str(roll.character.pk)
    data: dict[str, Any] = roll.detail["terms"] | {"by": attacker}
    if data["purpose"] != "combat":
        play.ask("v5.resist", opponent, data=data, group=roll.detail["group"])
        return
    own_post = draft.root.post if draft.root else draft.post
    surprised = has_surprised(play, roll.character, opponent, before=own_post)
    if surprised and roll.detail["side"]["stance"] != "all_out_attack":
        effects.set_state(draft, opponent, surprised_by=None)
        data["surprised"] = True
    data["off_guard"] = turns.is_off_guard(play, opponent, attacker)
    play.ask("v5.defend", opponent, data=data, group=roll.detail["group"])


KINDS["v5.challenge"] = Kind(_("Opposed roll"), cards.side_card, settle=_await_answer, correction=PoolCorrection)
