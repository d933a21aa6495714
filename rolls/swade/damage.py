"""A pending blow is soaked or accepted, and only then changes its target."""

from django.utils.translation import gettext as _

from characters import effects
from characters.models import Character
from characters.swade.profile import Profile
from games.errors import Refusal
from games.ledger.draft import use
from games.models import Entry, Prompt, Visibility
from rolls.catalogue.offers import Offer, OpenPrompt, buttons_for, summary_of
from rolls.engine.chains import Chain
from rolls.engine.play import Play, follows, plays
from rolls.engine.table import Table
from rolls.scene.offers import offers_after
from rolls.swade import cards, commands, details, prompts
from rolls.swade.bennies import can_pay, pay_benny
from rolls.swade.recovery import next_steps
from rolls.swade.rerolls import reroll_offers
from rolls.swade.traits import depends_on, one_tap, plan_purpose, with_modifier
from rules.swade import actions
from rules.swade.shapes import WoundInput
from rules.swade.trait import MAX_WOUNDS


def _wound_input(character: Character, blow: prompts.Blow, soaked: int = 0) -> WoundInput:
    profile = Profile(character)
    input: WoundInput = {
        "wild_card": profile.wild_card,
        "wounds": profile.state.wounds,
        "shaken": profile.state.shaken,
        "damage": blow.damage,
        "toughness": blow.toughness,
        "soaked": soaked,
    }
    if profile.bonus("hardy") > 0:
        input["hardy"] = True
    if profile.bonus("resilient") > 0:
        input["resilient"] = min(profile.bonus("resilient"), MAX_WOUNDS - 1)
    return input


def wounds_caused(character: Character, prompt: Prompt) -> int:
    return actions.WOUND.work_out(_wound_input(character, prompts.Blow.of(prompt)))["caused"]


@summary_of(prompts.Blow)
def harm(asked: OpenPrompt) -> str:
    return cards.harm_done(shaken=True, wounds=wounds_caused(asked.character, asked.prompt))


@buttons_for(prompts.Blow)
def blow_offers(asked: OpenPrompt) -> list[Offer]:
    character = asked.character
    if why_it_waits(character):
        return []
    if not (wounds_caused(character, asked.prompt) and can_pay(asked)):
        return [Offer(commands.Accept, primary=True)]
    if Profile(character).wild_card:
        return [*with_modifier(commands.Soak, character), Offer(commands.Accept)]
    return [Offer(commands.Accept, primary=True), one_tap(commands.Soak, character, primary=False)]


def why_it_waits(character: Character) -> str:
    """Each wound on someone incapacitated has its own roll, and a death its ruling, before the next blow."""
    state = Profile(character).state
    if state.dead:
        return ""
    if state.dying:
        return _("The GM has yet to say whether %(name)s dies.") % {"name": character}
    if state.owes_vigor:
        return _("%(name)s must make the incapacitation roll first.") % {"name": character}
    return ""


def _next_blow(play: Play) -> Prompt:
    if reason := why_it_waits(play.actor):
        raise Refusal(reason)
    return play.answering.prompt


@plays(commands.Accept)
def accept(play: Play, command: commands.Accept) -> None:
    prompt = _next_blow(play)
    play.speak(play.actor, play.intent.recipients)
    _land(play, prompt)


@plays(commands.Soak)
def soak(play: Play, command: commands.Soak) -> None:
    if not wounds_caused(play.actor, _next_blow(play)):
        raise Refusal(_("This blow causes no wound, so there is nothing to soak."))
    draft = play.roll(plan_purpose(play, play.intent, command))
    depends_on(draft, play.actor, "wounds", "shaken")
    pay_benny(play, draft, play.actor)
    play.record(draft)


@follows(details.Soak)
def land_after_soak(play: Play, soak: Entry) -> None:
    _land(play, Prompt.objects.get(closed_by=soak.chain_id), soak)


def _land(play: Play, prompt: Prompt, soak: Entry | None = None) -> None:
    """In an entry of its own, since it tells of the target's sheet."""
    target, blow = play.character(prompt.speaker_id), prompts.Blow.of(prompt)
    detail, root, soaked, uses = details.Wound(), None, 0, []
    if prompt.opened_by and blow.path:
        uses.append(use(prompt.opened_by, blow.path, "damage"))
    if soak:
        detail.consequence = True
        root = soak.root or soak
        soaked = soak.result_of(actions.SOAK)["soaked"]
        uses.append(use(soak, "soaked", "soaked"))
    before = Profile(target)
    draft = play.draft(detail, by=target, visibility=Visibility.PRIVATE, root=root)
    result = draft.run(actions.WOUND(_wound_input(target, blow, soaked)), uses=uses)
    was_down = before.state.incapacitated
    incapacitated = was_down or result["incapacitated"]
    effects.set_state(draft, target, wounds=result["wounds"], shaken=result["shaken"], incapacitated=incapacitated)
    if before.wild_card and (result["incapacitated"] or (was_down and result["caused"] > soaked)):
        effects.set_state(draft, target, owes_vigor=True)
    play.record(draft)


@offers_after(details.Soak)
def after_soak(table: Table, chain: Chain) -> list[Offer]:
    landing = [entry for entry in chain.entries if details.Wound.is_kind_of(entry)][-1]
    wounded = landing.result_of(actions.WOUND)["caused"] > chain.standing.result_of(actions.SOAK)["soaked"]
    rerolls = reroll_offers(table, chain) if wounded else []
    return rerolls + next_steps(table, chain)
