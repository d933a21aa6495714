"""Rolling up to three dice again, for a point of Willpower."""

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.fields import set_choices
from games.lazy_text import LazyText
from games.ledger.draft import use
from games.models import Entry, Relation, Visibility
from rolls.dialogs.forms import MoveForm
from rolls.engine import sequels, window
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.engine.table import Table
from rolls.registry import Asked, Fitness, Offer, move, prompt
from rolls.v5.cards import successes_of
from rolls.v5.damage import mark
from rules.v5.outcomes import LOWEST_SUCCESS
from rules.v5.reroll import MAX_REROLLED

THE_FAILURES = Offer("v5.willpower", _("Reroll the failures · 1 WP"), {"failures": 1}, one_tap=True)
PICK = Offer("v5.willpower", _("Pick up to 3 dice · 1 WP"))


def may_reroll(roll: Entry) -> bool:
    return roll.is_roll and bool(roll.result.get("regular")) and not roll.detail.get("willpower")


def failures(roll: Entry) -> list[int]:
    return [index for index, face in enumerate(roll.result["regular"]) if face < LOWEST_SUCCESS][:MAX_REROLLED]


def offers_for(character: Character, roll: Entry) -> list[Offer]:
    if not (may_reroll(roll) and Profile(character).can_spend_willpower):
        return []
    return [THE_FAILURES, PICK] if failures(roll) else [PICK]


def willpower_offers(table: Table, chain: Chain) -> list[Offer]:
    offers = offers_for(table.character(chain.root.speaker_id), chain.standing)
    return offers if offers and window.is_open(table.scene, chain) else []


class WillpowerForm(MoveForm):
    submit = _("Reroll")

    positions = forms.TypedMultipleChoiceField(
        label=_("Tap up to three dice"),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "dice-picks"}),
    )

    def prepare(self) -> None:
        self.roll = self.intent.chain.standing
        if not offers_for(self.actor, self.roll):
            raise Refusal(_("That roll cannot be repeated."))
        # On a blind roll the player asks for the failures without seeing them.
        self.unseen = self.roll.visibility == Visibility.BLIND and not self.table.reader.is_gm
        if self.unseen:
            self.drop("positions")
        else:
            set_choices(self.fields["positions"], list(enumerate(self.roll.result["regular"])))

    def clean(self) -> None:
        if self.unseen or "failures" in self.given:
            regular = self.roll.result["regular"]
            self.cleaned_data["positions"] = failures(self.roll) or [regular.index(min(regular))]
        elif not self.errors and not 1 <= len(set(self.cleaned_data["positions"])) <= MAX_REROLLED:
            self.add_error("positions", _("Pick from 1 to %(limit)s regular dice.") % {"limit": MAX_REROLLED})


@move(
    "v5.willpower",
    _("Spend Willpower"),
    form=WillpowerForm,
    answers=("v5.stand", "second_chance"),
    unprompted=True,
    on_roll=True,
    needs=Fitness.ABLE,
)
def spend_willpower(play: Play, form: WillpowerForm) -> None:
    chain, roll = play.intent.chain, form.roll
    if "group" not in roll.detail:
        sequels.require_open(play, chain)
    elif not play.intent.prompt:
        raise Refusal(_("In an opposed roll or an extended test, Willpower is spent when it is offered."))
    draft = sequels.new_version(play, chain)
    draft.detail["willpower"] = True
    if Profile(play.actor).has_willpower:
        play.pay(draft, play.actor, **mark(play.actor, "willpower", 1, "superficial", unhalved=True))
    draft.link(Relation.REPEATS, roll)
    draft.link(Relation.REPLACES, roll)
    faces = {key: roll.result[key] for key in ("regular", "hunger_dice")}
    terms = {key: roll.input[key] for key in ("difficulty", "bestial_only_on_zero") if key in roll.input}
    positions = sorted(set(form.cleaned_data["positions"]))
    draft.run("v5.reroll", faces | terms | {"positions": positions}, uses=[use(roll, key, key) for key in faces])
    if draft.is_blind:
        sequels.undo(play, draft, chain)
    # A pool changes no state, so there is nothing to settle again, unless the GM has yet to see it.
    play.record(draft, settle=draft.is_blind)


def ask_to_stand(play: Play, roll: Entry, against: Entry | None = None) -> None:
    """Hold up a contest or a task until the roller has spent Willpower or passed, if it could matter."""
    character, group = play.character(roll.speaker_id), roll.detail["group"]
    # After a mending they are asked afresh, and only once.
    play.close(play.scene.prompts.filter(kind="v5.stand", group=group, opened_by__in=Chain.of(roll).versions))
    if could_spend(character, roll):
        play.ask("v5.stand", character, data={"against": against and against.id}, group=group, opened_by=roll)


def could_spend(character: Character, roll: Entry) -> bool:
    if Profile(character).is_down or not offers_for(character, roll) or roll.detail["stands"]:
        return False
    return bool(failures(roll)) or _may_be_messy(roll)


def _may_be_messy(roll: Entry) -> bool:
    return roll.result.get("could_be", {}).get("won", roll.outcome) == "messy_critical"


def _own_roll(asked: Asked) -> Entry:
    return Chain.of(asked.cause).standing


def _score(asked: Asked) -> LazyText:
    """As it stands now: the other side may have spent Willpower since, or the GM mended either roll."""
    score = {"successes": successes_of(_own_roll(asked))}
    if not (against := asked.prompt.data["against"]):
        return _("Successes: %(successes)d") % score
    rival = Chain.of(Entry.objects.get(id=against))
    if rival.is_void:
        return _("The other roll has been voided.")
    return _("Successes: %(successes)d against %(against)d") % {**score, "against": successes_of(rival.standing)}


@prompt("v5.stand", _("%(name)s may spend Willpower"), detail=_score, unannounced=True)
def stand_offers(asked: Asked) -> list[Offer]:
    return [Offer("v5.stand", primary=True), *offers_for(asked.character, _own_roll(asked))]


@move("v5.stand", _("Let it stand"), answers=("v5.stand",), needs=Fitness.ABLE)
def stand(play: Play) -> None:
    """Closing the prompt is enough: the last of a group to close resolves it."""
