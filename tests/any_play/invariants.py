"""What holds at a table after any sequence of buttons."""

from collections import Counter

from characters.models import Character
from characters.systems import sheet_system
from games.audience import prompts_awaiting
from games.models import Post
from rolls.cards.drawing import card_of
from rolls.engine.chains import voided
from rolls.models import CaughtUp, Fight, PreparedTurn
from rolls.review.audit import audit
from rolls.scene.pending import pending_across


def check_someone_is_asked(party, members):
    """Each open prompt is in somebody's news. If it has no button, another for the same character has."""
    pending = []
    for member in members:
        reader = member.reader
        prompts = list(prompts_awaiting([reader.seat]).select_related("scene", "speaker"))
        pending += pending_across({party.campaign.id: reader}, prompts)
    with_buttons = [each.prompt for each in pending if each.offers]
    for prompt in party.campaign.prompts.filter(closed_at=None):
        if prompt.held:
            # It is looked at again after every write, and until then what held it may have gone.
            assert with_buttons or _is_about_to_be_looked_at(party), prompt.kind
            continue
        group = prompt.data.get("group")
        assert any(
            each.speaker_id == prompt.speaker_id or each.group == group for each in with_buttons
        ) or _is_about_to_be_looked_at(party, prompt), prompt.kind


def _is_about_to_be_looked_at(party, waiting=None):
    """`waiting` is a prompt with no buttons, which may stand behind one that is still marked as held."""
    is_behind = not waiting or party.campaign.prompts.filter(closed_at=None, held=True).exists()
    return is_behind and not CaughtUp.objects.filter(stamp=party.gm.reader.seat.stamp).exists()


def check_no_text_is_lost(prepared):
    """Each is either posted or still waiting, once."""
    kept = [*Post.objects.values_list("story", flat=True), *PreparedTurn.objects.values_list("story", flat=True)]
    assert Counter(line for story in kept for line in story.split("\n\n") if line) == Counter(prepared)


def check_no_flow_is_stranded(party):
    prompts = list(party.campaign.prompts.select_related("closed_by"))
    waiting = [prompt for prompt in prompts if not prompt.closed_at]
    standing = list(party.campaign.entries.filter(~voided()).order_by("seq"))
    if Fight.objects.exists():
        assert any(each.kind in ("turn", "round") or each.group.startswith("contest") for each in waiting)
    for entry in standing:
        if entry.kind == "v5.challenge" and not entry.root_id:
            _check_challenge(entry, standing, prompts)
        elif entry.kind == "v5.task":
            _check_task(entry, standing, prompts)


def _check_challenge(challenge, standing, prompts):
    group = challenge.data["detail"]["group"]
    if any(each.group == group and not each.closed_at for each in prompts):
        return
    if challenge.data["detail"]["surged"]:
        parts = {each.id for each in standing if each.data["detail"].get("group") == group}
        assert any(each.kind == "v5.rouse" and each.root_id in parts for each in standing), "an unpaid Blood Surge"
    answer = next(each.closed_by for each in prompts if each.opened_by_id == challenge.id)
    called_off = any(each.kind == "v5.conceded" and each.seq > challenge.seq for each in standing)
    result_dropped = any(each.group == group and each.kind == "recount" for each in prompts)
    if answer in standing and answer.kind != "dismissal" and not (called_off or result_dropped):
        assert any(each.data["detail"].get("resolves") == group for each in standing), "an exchange that never met"


def _check_task(task, standing, prompts):
    own = [each for each in prompts if each.data.get("task") == task.seq]
    groups = {each.group for each in own} - {""}
    recounts = [each for each in prompts if each.kind == "recount" and each.group in groups]
    if recounts or any(not each.closed_at and (each in own or each.group in groups) for each in prompts):
        return
    finished = any(each.data["detail"].get("resolves") in groups and each.result["done"] for each in standing)
    called_off = any(each.closed_by and each.closed_by.kind == "v5.abandoned" for each in own)
    assert finished or called_off, "an extended test that ended in silence"


def check_resources(party):
    """Nobody holds more than they were given, less what stands as spent."""
    standing = set(party.campaign.entries.filter(~voided()).values_list("id", flat=True))
    bennies, willpower_owed = Counter(), Counter()
    for entry in party.campaign.entries.order_by("seq"):
        if entry.kind == "swade.session" and not entry.root_id:
            bennies = Counter({str(each.pk): 2 for each in party.campaign.speakers.all()})
            bennies.update({str(party.irene.pk): 1, str(party.tomas.pk): 1})
        for index, effect in enumerate(entry.data["effects"]):
            is_cost = index < entry.data["detail"].get("cost", 0)
            if effect["field"] == "bennies" and entry.kind not in ("void", "swade.session"):
                change = effect["to"] - effect["from"]
                if change > 0 or (is_cost and entry.id in standing):
                    bennies[effect["character"]] += change
            elif effect["field"].startswith("willpower") and not is_cost and not entry.root_id:
                willpower_owed[effect["character"]] = 0
        if entry.data["detail"].get("willpower") and entry.data["detail"].get("cost") and entry.id in standing:
            willpower_owed[str(entry.speaker_id)] = 1
    system = sheet_system(party.campaign.system)
    for character in Character.objects.select_related("speaker"):
        profile, state = system.profile(character), character.state
        assert not profile.sheet.misfit(state)
        assert state.get("bennies", 0) <= max(0, bennies[str(character.pk)])
        marks = state.get("willpower_superficial", 0) + state.get("willpower_aggravated", 0)
        assert marks >= willpower_owed[str(character.pk)]


def check_the_ledger(campaign):
    out = []
    for entry in campaign.entries.order_by("seq"):
        assert card_of(entry).title
        assert all(effect["to"] >= 0 for effect in entry.data["effects"] if effect["field"] == "bennies")
        if entry.kind == "swade.attack":
            assert sum(shot["hit"] for shot in entry.result["shots"]) <= entry.input["rate_of_fire"]
        elif entry.kind == "swade.deal":
            out = [] if entry.result["reshuffled"] else out
            out += entry.result["dealt"][-len(entry.data["steps"][0]["dice"]) :]
            assert len(out) == len(set(out))
        elif entry.kind == "fight_ended":
            out = []
    assert (result := audit(campaign)).passed, result
