"""The second half of an opposed roll: the opponent commits, the seal breaks, and each side may spend Willpower."""

from django.utils.translation import gettext as _

from characters.models import Character
from characters.v5.profile import Profile
from games.errors import Refusal
from games.ledger.draft import Draft
from games.models import Entry, Relation
from games.services.posting import Recipients
from rolls.cards.parts import joined
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.dialogs.forecast import percentage
from rolls.engine import follow_ups
from rolls.engine.chains import Chain
from rolls.engine.intent import Intent
from rolls.engine.plans import Plan
from rolls.engine.play import Play, follows, plays
from rolls.engine.table import Table
from rolls.engine.turns import done
from rolls.v5 import commands, details, prompts, turns, words
from rolls.v5.challenges import add_allies
from rolls.v5.clashes import answer_prompts, exchanges_in
from rolls.v5.dice import answering_modes, count_dice, hand_of, house_rules
from rolls.v5.footing import add_footing, declare, footing_in, require_free_turn
from rolls.v5.pools import pay_for_surge, throw
from rolls.v5.rerolls import ask_to_stand
from rules.odds import at_least
from rules.v5.shapes import PoolInput, PoolResult

# The successes of someone who does not roll.
FIXED = {"surprised": 1, "helpless": 0}
PASSIVE = details.Declaration(stance="dodge", move="strike", weapon=0, aim=0)
MAX_EARLIER_DEFENCES = 30
AnswerPlan = Plan[details.Answer, PoolResult]

# The prompts


def _challenger(asked: OpenPrompt) -> str:
    return _("From %(name)s") % {"name": asked.cause.speaker}


@summary_of(prompts.Defend)
def attack_summary(asked: OpenPrompt) -> str:
    """Only what a defender cannot help noticing, and needs in order to pick a pool."""
    attack = prompts.Defend.of(asked.prompt)
    return joined(_challenger(asked), attack.ranged and _("from afar"), attack.gun_in_melee and _("point-blank"))


@summary_of(prompts.Resist)
def contest_summary(asked: OpenPrompt) -> str:
    terms = prompts.Resist.of(asked.prompt)
    return joined(_challenger(asked), terms.purpose != "contest" and words.PURPOSES[terms.purpose], terms.written())


def forced_on(defender: Character, attack: prompts.Defend) -> str | None:
    """How an attack is met when the defender has no say."""
    if Profile(defender).is_down or attack.off_guard:
        return "helpless"
    return "surprised" if attack.surprised else None


def _unrolled(mode: str, *, primary: bool) -> Offer:
    return Offer(commands.Yield, words.MODES[mode], {"mode": mode}, primary=primary, one_tap=True)


def _fits(mode: str, challenge: Entry) -> bool:
    side = details.Side.of(challenge).side
    return not (mode == "surprised" and side and side.stance == "all_out_attack")


@buttons_for(prompts.Defend)
def defend_offers(asked: OpenPrompt) -> list[Offer]:
    forced = forced_on(asked.character, prompts.Defend.of(asked.prompt))
    if forced and not asked.is_gm:
        return [_unrolled(forced, primary=True)]
    return [
        Offer(commands.Defend, words.STANCES["dodge"], {"stance": "dodge"}, primary=not forced),
        Offer(commands.Defend, _("Fight back"), {"stance": "attack"}),
        *(_unrolled(mode, primary=mode == forced) for mode in FIXED if asked.is_gm and _fits(mode, asked.cause)),
    ]


@buttons_for(prompts.Resist)
def resist_offers(asked: OpenPrompt) -> list[Offer]:
    if Profile(asked.character).is_down:
        return [_unrolled("helpless", primary=True)]
    return [Offer(commands.Resist, primary=True)]


# The plans. They must tell nothing of the sealed roll to anyone but the GM.


def _challenge(intent: Intent) -> Entry:
    assert intent.prompt and intent.prompt.opened_by
    return Chain.of(intent.prompt.opened_by).root


def _hints_for_gm(table: Table, intent: Intent, input: PoolInput) -> list[str]:
    """What taking half, or the whole pool, would mean."""
    if not table.reader.is_gm:
        return []
    challenge, dice = _challenge(intent).input, count_dice(input)["dice"]
    reach, hints = at_least(challenge), []
    for mode, count in (("half", dice // 2), ("passive", dice)):
        taken = {"mode": words.MODES[mode], "successes": count}
        if count < len(reach):
            often = percentage(reach[count], is_certain=not count or "mode" in challenge)
            hints.append(_("%(mode)s: %(successes)d, matched %(often)s of the time") % (taken | {"often": often}))
        else:
            hints.append(_("%(mode)s: %(successes)d, which cannot be matched") % taken)
    return hints


def plan_resistance(table: Table, intent: Intent, command: commands.Resist) -> AnswerPlan:
    terms = intent.terms(prompts.Resist)
    hand = hand_of(table, intent.actor, command, modes=answering_modes(table), usual=terms.pool, kind="resisting")
    add_allies(table, hand, command, terms.purpose)
    plan = hand.plan(details.Answer(stands=command.stands))
    plan.hints += _hints_for_gm(table, intent, hand.input)
    return plan


def require_a_say(table: Table, intent: Intent) -> None:
    if forced_on(intent.actor, intent.terms(prompts.Defend)) and not table.reader.is_gm:
        raise Refusal(_("%(name)s cannot defend against this attack.") % {"name": intent.actor})


def plan_defence(table: Table, intent: Intent, command: commands.Defend) -> AnswerPlan:
    require_a_say(table, intent)
    defender, attack = intent.actor, intent.terms(prompts.Defend)
    footing = footing_in(command, defender, attack)
    hand = hand_of(
        table, defender, command, modes=answering_modes(table), usual=footing.usual_pool, kind=footing.kind_of_pool
    )
    require_free_turn(table, defender, footing)
    add_footing(hand, footing, command, [table.character(attack.by)])
    # The −2 for no cover is lifted if the attacker has none either, but theirs is sealed with their roll.
    may_be_spared = footing.cover(command.cover) == "none" and house_rules(table).shared_exposure
    hand.circumstances |= {
        "earlier_defences": min(MAX_EARLIER_DEFENCES, len(done(table, defender, "defence"))),
        "both_exposed": may_be_spared and attack.exposed,
    }
    # Counted as if spared, or a pool at the limit would be refused only when the attacker is in the open.
    count_dice(hand.input | {"both_exposed": may_be_spared})
    known = hand.input | {"both_exposed": False}
    plan = hand.plan(details.Answer(), known=known)
    declare(plan, footing, command)
    if command.mode == "passive":
        plan.detail.side = PASSIVE
    plan.hints += _hints_for_gm(table, intent, known)
    if may_be_spared and not hand.profile.sheet.rapid_reflexes:
        plan.hints.append(_("The −2 is lifted if the attacker has no cover either"))
    return plan


# The moves


def _all_have_answered(play: Play, group: str) -> bool:
    return not answer_prompts(play, group).filter(closed_at=None).exists()


def _begin_answer(play: Play, detail: details.Side) -> None:
    """It goes to those who read the challenge, and joins its group."""
    challenge = _challenge(play.intent)
    assert challenge.post
    play.speak(play.actor, Recipients.of(challenge.post))
    detail.group = challenge.detail.group
    detail.opponent = str(challenge.speaker_id)


def _record(play: Play, draft: Draft) -> Entry:
    challenge, group = _challenge(play.intent), draft.detail.group
    draft.keep_names(play.character(challenge.speaker_id).speaker)
    if _all_have_answered(play, group):
        parts = [challenge, *(each.challenge.root for each in exchanges_in(play, group))]
        draft.link(Relation.REVEALS, *follow_ups.with_their_versions(parts))
    return play.record(draft)


def _roll(play: Play, command: commands.Dice, plan: AnswerPlan) -> Entry:
    _begin_answer(play, plan.detail)
    draft = throw(play, plan)
    entry = _record(play, draft)
    pay_for_surge(play, command, entry)
    return entry


@plays(commands.Resist)
def resist(play: Play, command: commands.Resist) -> None:
    _roll(play, command, plan_resistance(play, play.intent, command))


@plays(commands.Defend)
def defend(play: Play, command: commands.Defend) -> None:
    plan = plan_defence(play, play.intent, command)
    entry = _roll(play, command, plan)
    assert plan.detail.side
    for deed in ("defence", plan.detail.side.stance):
        turns.note(play, play.actor, entry, deed, play.character(plan.detail.opponent))
    turns.drop_guard(play, play.actor)


@plays(commands.Yield)
def yield_to_attack(play: Play, command: commands.Yield) -> None:
    is_attack = play.intent.is_answering(prompts.Defend)
    if not is_attack:
        mode = "helpless"
    elif play.reader.is_gm:
        mode = command.mode
    else:
        mode = forced_on(play.actor, play.intent.terms(prompts.Defend)) or "helpless"
    if not _fits(mode, _challenge(play.intent)):
        raise Refusal(_("An all-out attack cannot come with surprise."))
    detail = details.Unrolled(mode=mode, fixed=FIXED[mode])
    if is_attack:
        detail.side = PASSIVE
    _begin_answer(play, detail)
    draft = play.draft(detail)
    _record(play, draft)


@follows(details.Answer, details.Unrolled)
def ask_all_to_stand(play: Play, answer: Entry) -> None:
    if _all_have_answered(play, answer.detail.group):
        for each in exchanges_in(play, answer.detail.group):
            ask_to_stand(play, each.challenge.standing, each.answer.root)
            ask_to_stand(play, each.answer.standing, each.challenge.root)
