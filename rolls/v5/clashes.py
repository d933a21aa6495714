"""Where two rolls meet, once both sides have let them stand."""

from typing import NamedTuple

from django.db.models import QuerySet

from characters import effects
from characters.models import Character
from characters.v5.profile import Profile
from games.ledger.draft import Draft, use
from games.ledger.shapes import Use
from games.models import Entry, Prompt, Relation
from games.services.posting import Recipients
from rolls.catalogue.details import Reveal
from rolls.engine.chains import Chain
from rolls.engine.follow_ups import answers_in, with_their_versions
from rolls.engine.play import Play, resolves
from rolls.engine.table import Table
from rolls.engine.watermarks import MOVED_ON, events_after
from rolls.moves.fights import disband
from rolls.v5 import details, prompts, turns
from rolls.v5.cards import BOTH_WAYS, successes_of
from rolls.v5.castings import leave_condition, pay_for_power
from rolls.v5.checks import roll_rouse
from rolls.v5.compulsions import ask_about_compulsion
from rolls.v5.dice import house_rules
from rolls.v5.rerolls import ask_to_stand, could_spend
from rules.v5 import actions
from rules.v5.shapes import ClashResult, ContestResult, OpposedInput, SideInput, SideKey


class Exchange(NamedTuple):
    challenge: Chain
    answer: Chain

    @property
    def is_resolved(self) -> bool:
        return any(entry.detail.resolves for entry in self.answer.built_on)


def answer_prompts(table: Table, group: str) -> QuerySet[Prompt]:
    return table.scene.prompts.filter(group=group, kind__in=[terms.key() for terms in prompts.ANSWERED])


def exchanges_in(play: Play, group: str) -> list[Exchange]:
    """The rolls that have been answered, and that stand: one, or one for each part of a split pool."""
    answers = [answer for terms in prompts.ANSWERED for answer in answers_in(play.scene, group, terms)]
    exchanges = [Exchange(Chain.of(asked.opened_by), answer) for asked, answer in answers if asked.opened_by]
    return sorted((each for each in exchanges if not each.challenge.is_void), key=lambda each: each.challenge.root.seq)


@resolves(prompts.CONTEST)
def resolve(play: Play, group: str) -> None:
    unresolved = [each for each in exchanges_in(play, group) if not each.is_resolved]
    if unresolved:
        post = unresolved[0].challenge.root.post
        assert post
        if waiting := _yet_to_be_offered_willpower(play, group, unresolved):
            _break_seals(play, unresolved, Recipients.of(post))
            for roll, against in waiting:
                ask_to_stand(play, roll, against)
            return
        for exchange in unresolved:
            # A post is drawn beneath one roll, so each part of a split pool needs its own.
            play.speak(play.narrator, Recipients.of(post))
            _meet(play, exchange)
    pay_for_sealed_roll(play, group)


def _yet_to_be_offered_willpower(play: Play, group: str, exchanges: list[Exchange]) -> list[tuple[Entry, Entry]]:
    """Each such roll, with its rival. The last answer offers it, unless that one was dismissed or voided."""
    offered = set(play.scene.prompts.filter(group=group, kind=prompts.Stand.key()).values_list("opened_by", flat=True))
    waiting = []
    for exchange in exchanges:
        for own, other in (exchange, reversed(exchange)):
            was_offered = any(version.id in offered for version in own.versions)
            if not was_offered and could_spend(play.character(own.root.speaker_id), own.standing):
                waiting.append((own.standing, other.root))
    return waiting


def _break_seals(play: Play, exchanges: list[Exchange], recipients: Recipients) -> None:
    if sealed := [each.challenge.root for each in exchanges if not each.challenge.is_revealed]:
        play.speak(play.narrator, recipients)
        draft = play.draft(Reveal(), by=play.narrator)
        draft.link(Relation.REVEALS, *with_their_versions(sealed))
        play.record(draft)


def pay_for_sealed_roll(play: Play, group: str) -> None:
    """The blood was roused whether or not anyone answered. Only a voiding spares the check."""
    asked = answer_prompts(play, group).select_related("opened_by")
    parts = [Chain.of(prompt.opened_by) for prompt in asked if prompt.opened_by]
    standing = [part for part in parts if not part.is_void]
    paid = any(details.Rouse.is_kind_of(entry) for part in standing for entry in part.entries)
    if not standing or paid:
        return
    challenge = standing[0].root
    detail = details.Challenge.of(challenge)
    if not (detail.surged or (detail.casting and detail.casting.rouses)):
        return
    assert challenge.post
    challenger = play.character(challenge.speaker_id)
    if Profile(challenger).state.dead:
        return
    if not play.is_speaking_to(Recipients.of(challenge.post)):
        play.speak(play.narrator, Recipients.of(challenge.post))
    if detail.surged:
        roll_rouse(play, challenger, paying_for=challenge)
    pay_for_power(play, challenger, challenge)


def _side(roll: Entry, key: SideKey, foe: Character) -> tuple[SideInput, list[Use]]:
    """A side's input, and where it was copied from."""
    if details.Unrolled.is_kind_of(roll):
        side, uses = SideInput(fixed=successes_of(roll)), []
    elif "regular" in (result := roll.result_of(actions.POOL)):
        side = SideInput(regular=result["regular"], hunger_dice=result["hunger_dice"])
        uses = [use(roll, faces, f"{key}.{faces}") for faces in ("regular", "hunger_dice")]
    else:
        side, uses = SideInput(fixed=result["successes"]), [use(roll, "successes", f"{key}.fixed")]
    if declared := details.Side.of(roll).side:
        side |= {"stance": declared.stance, "move": declared.move, "weapon": declared.weapon, "aim": declared.aim}
        if declared.move == "stake" and not Profile(foe).sheet.vampire:
            # A stake paralyses only a vampire. In a mortal it is a wound like any other.
            side["move"] = "strike"
    return side, uses


def _mode(roll: Entry) -> str | None:
    """How a side came by its successes, if not by rolling."""
    if details.Unrolled.is_kind_of(roll):
        return details.Unrolled.of(roll).mode
    return roll.input_of(actions.POOL).get("mode")


def _meet(play: Play, exchange: Exchange) -> None:
    challenge = exchange.challenge.root
    challenged = details.Challenge.of(challenge)
    purpose = challenged.terms.purpose
    rolls: dict[SideKey, Entry] = {"a": exchange.challenge.standing, "b": exchange.answer.standing}
    challenger, answerer = (play.character(roll.speaker_id) for roll in rolls.values())
    kind = details.Clash if purpose == "combat" else details.Contest
    detail = kind(
        resolves=challenge.detail.group,
        purpose=purpose,
        fight=play.fight.id if play.fight else None,
        a=str(challenger.pk),
        b=str(answerer.pk),
        unrolled={key: mode for key, roll in rolls.items() if (mode := _mode(roll))},
    )
    if purpose == "social":
        detail.onlookers = challenged.terms.onlookers
    draft = play.draft(detail, by=play.narrator, reason=challenge.reason)
    draft.keep_names(challenger.speaker, answerer.speaker)
    draft.link(Relation.BUILDS_ON, *rolls.values())
    if not exchange.challenge.is_revealed:
        # The last opponent of a split pool never answered.
        draft.link(Relation.REVEALS, *with_their_versions([challenge]))
    a, uses_of_a = _side(rolls["a"], "a", answerer)
    b, uses_of_b = _side(rolls["b"], "b", challenger)
    input = OpposedInput(a=a, b=b, bestial_only_on_zero=house_rules(play).bestial_only_on_zero)
    if purpose == "combat":
        blows = draft.run(actions.CLASH(input), uses=uses_of_a + uses_of_b)
        _stir_beasts(play, draft, detail, {key: blows[key].get("outcome", "") for key in rolls})
        _record_clash(play, draft, rolls, blows)
    else:
        result = draft.run(actions.CONTEST(input), uses=uses_of_a + uses_of_b)
        _stir_beasts(play, draft, detail, {key: result[key].get("outcome", "") for key in rolls})
        if challenged.casting and result["winner"] == "a":
            leave_condition(play, draft, challenger, challenged.casting)
        if purpose == "social":
            _hurt_the_loser(play, detail, result)
        _record_contest(play, draft, detail, result)


def _stir_beasts(play: Play, draft: Draft, detail: details.Meeting, outcomes: dict[SideKey, str]) -> None:
    for key, outcome in outcomes.items():
        ask_about_compulsion(play, draft, play.character(detail.fighter(key)), outcome)


def _hurt_the_loser(play: Play, detail: details.Meeting, result: ContestResult) -> None:
    loser = play.character(detail.b if result["winner"] == "a" else detail.a)
    if result["margin"] and Profile(loser).has_willpower and not Profile(loser).state.dead:
        damage = result["margin"] + detail.onlookers
        blow = prompts.Blow(damage=damage, type="superficial", path="margin", track="willpower", added=detail.onlookers)
        play.ask(blow, loser)


def _record_contest(play: Play, draft: Draft, detail: details.Meeting, result: ContestResult) -> None:
    challenger, answerer = play.character(detail.a), play.character(detail.b)
    in_the_open = draft.post is not None and draft.post.to_everyone
    surprises = detail.purpose == "surprise" and result["winner"] == "a" and in_the_open
    if surprises:
        effects.set_state(draft, answerer, surprised_by=detail.a)
    # Two players cannot end the GM's fight between them.
    has_fighting_npc = any(not each.speaker.is_pc and play.combatant(each) for each in (challenger, answerer))
    if detail.purpose == "conflict" and has_fighting_npc:
        disband(play, draft)
        return
    contest = play.record(draft)
    if surprises:
        turns.note(play, challenger, contest, "surprise", answerer)


def _record_clash(play: Play, draft: Draft, rolls: dict[SideKey, Entry], result: ClashResult) -> None:
    fighters = {key: play.character(roll.speaker_id) for key, roll in rolls.items()}
    for key, other in BOTH_WAYS:
        striker, victim, blow = fighters[key], fighters[other], result[key]
        if result["winner"] == key and Profile(striker).state.grappled_by == str(victim.pk):
            effects.set_state(draft, striker, grappled_by=None)
        if victim.speaker.is_narrator or Profile(victim).state.dead:
            continue
        if blow["holds"]:
            # The fight may have ended, or the holder fallen, while the answer was awaited.
            if not Profile(striker).is_down and not _outlived_its_fight(play, rolls["a"]):
                effects.set_state(draft, victim, grappled_by=str(striker.pk))
        elif blow["stakes"]:
            effects.set_state(draft, victim, staked=True)
        elif blow["deals"] and Profile(victim).has_health:
            type = "aggravated" if blow["aggravated"] else details.Side.of(rolls[key]).damage_type
            play.ask(prompts.Blow(damage=blow["deals"], type=type, path=f"{key}.deals"), victim)
    clash = play.record(draft)
    for key, other in BOTH_WAYS:
        if result[key]["holds"]:
            turns.note(play, fighters[key], clash, "hold", fighters[other])


def _outlived_its_fight(play: Play, challenge: Entry) -> bool:
    return not play.fight and MOVED_ON in events_after(play.scene, play.narrator.pk, challenge.seq)
