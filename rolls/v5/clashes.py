"""Where two rolls meet, once both sides have let them stand."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.models import Character
from characters.v5.profile import Profile
from games.ledger.draft import Draft, use
from games.models import Entry, Relation
from games.services.posting import Recipients
from rolls.engine.chains import Chain
from rolls.engine.play import Play
from rolls.engine.sequels import answers_in, with_their_versions
from rolls.engine.watermarks import MOVED_ON, events_after
from rolls.moves.fights import disband
from rolls.registry import GROUPS, KINDS, Kind
from rolls.v5 import cards, turns
from rolls.v5.bargains import bargain_offers
from rolls.v5.checks import roll_rouse
from rolls.v5.forms.dice import house_rules
from rolls.v5.rerolls import ask_to_stand, could_spend

ANSWERED = ("v5.defend", "v5.resist")
SIDES = (("a", "b"), ("b", "a"))


class Exchange(NamedTuple):
    challenge: Chain
    answer: Chain

    @property
    def is_resolved(self) -> bool:
        return any(entry.detail.get("resolves") for entry in self.answer.built_on)


def exchanges_in(play: Play, group: str) -> list[Exchange]:
    """The rolls that have been answered, and that stand: one, or one for each part of a split pool."""
    answers = [answer for kind in ANSWERED for answer in answers_in(play.scene, group, kind)]
    exchanges = [Exchange(Chain.of(asked.opened_by), answer) for asked, answer in answers if asked.opened_by]
    return sorted((each for each in exchanges if not each.challenge.is_void), key=lambda each: each.challenge.root.seq)


def _side(roll: Entry, key: str, foe: Character) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """A side's input, and where it was copied from."""
    declared = roll.detail.get("side", {})
    if declared.get("move") == "stake" and not Profile(foe).sheet.vampire:
        # A stake paralyses only a vampire. In a mortal it is a wound like any other.
        declared = declared | {"move": "strike"}
    if "fixed" in roll.detail:
        return {"fixed": roll.detail["fixed"], **declared}, []
    copied = (
        {"regular": "regular", "hunger_dice": "hunger_dice"} if "regular" in roll.result else {"successes": "fixed"}
    )
    faces = {to: roll.result[source] for source, to in copied.items()}
    return faces | declared, [use(roll, source, f"{key}.{to}") for source, to in copied.items()]


def _mode(roll: Entry) -> str | None:
    """How a side came by its successes, if not by rolling."""
    return roll.detail["mode"] if "fixed" in roll.detail else roll.input.get("mode")


def resolve(play: Play, group: str) -> None:
    unresolved = [each for each in exchanges_in(play, group) if not each.is_resolved]
    if unresolved:
        post = unresolved[0].challenge.root.post
        assert post
        if _offer_willpower(play, group, unresolved, Recipients.of(post)):
            return
        play.speak(play.narrator, Recipients.of(post))
        for exchange in unresolved:
            _meet(play, exchange)
    pay_for_sealed_surge(play, group)


def _is_revealed(challenge: Chain) -> bool:
    return any(pointer.relation == Relation.REVEALS for pointer in challenge.pointers)


def _offer_willpower(play: Play, group: str, exchanges: list[Exchange], recipients: Recipients) -> bool:
    """The last answer breaks the seal and offers it. That falls to this when the last was dismissed or voided."""
    offered = set(play.scene.prompts.filter(group=group, kind="v5.stand").values_list("opened_by", flat=True))
    waiting = []
    for exchange in exchanges:
        for own, other in (exchange, reversed(exchange)):
            was_offered = any(version.id in offered for version in own.versions)
            if not was_offered and could_spend(play.character(own.root.speaker_id), own.standing):
                waiting.append((own.standing, other.root))
    if not waiting:
        return False
    if sealed := [each.challenge.root for each in exchanges if not _is_revealed(each.challenge)]:
        play.speak(play.narrator, recipients)
        draft = play.draft("reveal", by=play.narrator)
        draft.link(Relation.REVEALS, *with_their_versions(sealed))
        play.record(draft)
    for roll, against in waiting:
        ask_to_stand(play, roll, against)
    return True


def pay_for_sealed_surge(play: Play, group: str) -> None:
    """The blood was roused whether or not anyone answered. Only a voiding spares the check."""
    asked = play.scene.prompts.filter(group=group, kind__in=ANSWERED).select_related("opened_by")
    parts = [Chain.of(prompt.opened_by) for prompt in asked if prompt.opened_by]
    standing = [part for part in parts if not part.is_void]
    paid = any(entry.kind == "v5.rouse" for part in standing for entry in part.entries)
    if not standing or paid or not standing[0].root.detail["surged"]:
        return
    challenge = standing[0].root
    assert challenge.post
    if play.character(challenge.speaker_id).state.get("dead"):
        return
    if not play.is_speaking_to(Recipients.of(challenge.post)):
        play.speak(play.narrator, Recipients.of(challenge.post))
    roll_rouse(play, play.character(challenge.speaker_id), paying_for=challenge)


def _meet(play: Play, exchange: Exchange) -> None:
    challenge = exchange.challenge.root
    rolls, purpose = (
        {"a": exchange.challenge.standing, "b": exchange.answer.standing},
        challenge.detail["terms"]["purpose"],
    )
    fighters = {key: play.character(roll.speaker_id) for key, roll in rolls.items()}
    kind = "v5.clash" if purpose == "combat" else "v5.contest"
    detail = {"resolves": challenge.detail["group"], "purpose": purpose, "fight": play.fight and play.fight.id}
    draft = play.draft(kind, by=play.narrator, reason=challenge.reason, detail=detail)
    draft.detail |= {key: draft.name(each.speaker) for key, each in fighters.items()}
    draft.detail["unrolled"] = {key: mode for key, roll in rolls.items() if (mode := _mode(roll))}
    draft.link(Relation.BUILDS_ON, *rolls.values())
    if not _is_revealed(exchange.challenge):
        # The last opponent of a split pool never answered.
        draft.link(Relation.REVEALS, *with_their_versions([challenge]))
    input: dict[str, Any] = {"bestial_only_on_zero": house_rules(play).bestial_only_on_zero}
    uses = []
    for key, other in SIDES:
        input[key], copied = _side(rolls[key], key, fighters[other])
        uses += copied
    result = draft.run(kind, input, uses=uses)
    if purpose == "combat":
        _fight(play, draft, rolls, fighters)
        return
    in_the_open = draft.post is not None and draft.post.to_everyone
    surprises = purpose == "surprise" and result["winner"] == "a" and in_the_open
    if surprises:
        effects.set_state(draft, fighters["b"], surprised_by=str(fighters["a"].pk))
    # Two players cannot end the GM's fight between them.
    if purpose == "conflict" and any(not each.speaker.is_pc and play.combatant(each) for each in fighters.values()):
        disband(play, draft)
        return
    contest = play.record(draft)
    if surprises:
        turns.note(play, fighters["a"], contest, "surprise", fighters["b"])


def _fight(play: Play, draft: Draft, rolls: dict[str, Entry], fighters: dict[str, Character]) -> None:
    result = draft.steps[0]["result"]
    for key, other in SIDES:
        striker, victim, blow = fighters[key], fighters[other], result[key]
        if result["winner"] == key and striker.state.get("grappled_by") == str(victim.pk):
            effects.set_state(draft, striker, grappled_by=None)
        if victim.speaker.is_narrator or victim.state.get("dead"):
            continue
        if blow["holds"]:
            # The fight may have ended, or the holder fallen, while the answer was awaited.
            if not Profile(striker).is_down and not _outlived_its_fight(play, rolls["a"]):
                effects.set_state(draft, victim, grappled_by=str(striker.pk))
        elif blow["stakes"]:
            effects.set_state(draft, victim, staked=True)
        elif blow["deals"] and Profile(victim).has_health:
            type = "aggravated" if blow["aggravated"] else rolls[key].detail["damage_type"]
            play.ask("v5.blow", victim, data={"damage": blow["deals"], "type": type, "path": f"{key}.deals"})
    clash = play.record(draft)
    for key, other in SIDES:
        if result[key]["holds"]:
            turns.note(play, fighters[key], clash, "hold", fighters[other])


def _outlived_its_fight(play: Play, challenge: Entry) -> bool:
    return not play.fight and MOVED_ON in events_after(play.scene, play.narrator.pk, challenge.seq)


GROUPS["contest"] = resolve
KINDS["v5.clash"] = Kind(_("Exchange"), cards.clash_card)
KINDS["v5.contest"] = Kind(_("Contest"), cards.contest_card, offers=bargain_offers)
