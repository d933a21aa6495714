"""Where two rolls meet, once both sides have let them stand."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from characters import effects
from characters.models import Character
from characters.v5.profile import Profile
from games.ledger.draft import Draft, use
from games.models import Entry, Relation
from games.posting import Address
from rolls.chains import Chain
from rolls.moves.fights import disband
from rolls.play import Play
from rolls.registry import GROUPS, KINDS, Kind
from rolls.sequels import answers_in
from rolls.v5 import cards
from rolls.v5.forms import house_rules
from rules.v5.clash import STAKING_FORCE


def _side(roll: Entry, key: str) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """A side's input, and where it was copied from."""
    declared = roll.detail.get("side", {})
    if "fixed" in roll.detail:
        return {"fixed": roll.detail["fixed"], **declared}, []
    copied = (
        {"regular": "regular", "hunger_dice": "hunger_dice"} if "regular" in roll.result else {"successes": "fixed"}
    )
    faces = {to: roll.result[source] for source, to in copied.items()}
    return faces | declared, [use(roll, source, f"{key}.{to}") for source, to in copied.items()]


def resolve(play: Play, group: str) -> None:
    answers = answers_in(play, group, "v5.defend") or answers_in(play, group, "v5.resist")
    if not answers or not answers[-1][0].opened_by:
        return
    asked, answer = answers[-1]
    assert asked.opened_by and answer.root.post
    challenge = Chain.of(asked.opened_by)
    if challenge.is_void or any(entry.detail.get("resolves") for entry in answer.built_on):
        return
    rolls, purpose = {"a": challenge.standing, "b": answer.standing}, asked.data["purpose"]
    fighters = {key: play.character(roll.speaker_id) for key, roll in rolls.items()}
    kind = "v5.clash" if purpose == "combat" else "v5.contest"
    play.speak(play.narrator, Address.of(answer.root.post))
    draft = play.draft(
        kind, by=play.narrator, reason=challenge.root.reason, detail={"resolves": group, "purpose": purpose}
    )
    draft.detail |= {key: draft.name(each.speaker) for key, each in fighters.items()}
    draft.link(Relation.BUILDS_ON, *rolls.values())
    (a, a_uses), (b, b_uses) = (_side(roll, key) for key, roll in rolls.items())
    input = {"a": a, "b": b, "bestial_only_on_zero": house_rules(play).bestial_only_on_zero}
    result = draft.run(kind, input, uses=a_uses + b_uses)
    if purpose == "combat":
        draft.detail["fight"] = play.fight.id if play.fight else None
        for key, other in (("a", "b"), ("b", "a")):
            _land(play, draft, key, fighters[key], fighters[other], rolls[key].detail["damage_type"])
    elif purpose == "surprise" and result["winner"] == "a":
        effects.set_state(draft, fighters["b"], surprised_by=str(fighters["a"].pk))
    play.record(draft)
    if purpose == "conflict" and play.fight and all(play.combatant(each) for each in fighters.values()):
        disband(play)


def _land(play: Play, draft: Draft, key: str, striker: Character, victim: Character, type: str) -> None:
    result = draft.steps[0]["result"]
    blow = result[key]
    if result["winner"] == key and striker.state.get("grappled_by") == str(victim.pk):
        effects.set_state(draft, striker, grappled_by=None)
    if blow["holds"]:
        effects.set_state(draft, victim, grappled_by=str(striker.pk))
        if holder := play.combatant(striker):
            holder.done = [*holder.done, f"holds:{victim.pk}"]
    elif blow["stakes"] and Profile(victim).sheet.vampire:
        effects.set_state(draft, victim, staked=True)
    elif blow["stakes"]:
        # A stake paralyses only a vampire. In a mortal it is a wound like any other.
        play.ask("v5.damage", victim, data={"damage": STAKING_FORCE, "type": "lethal", "path": None})
    elif blow["deals"]:
        type = "aggravated" if blow["aggravated"] else type
        play.ask("v5.damage", victim, data={"damage": blow["deals"], "type": type, "path": f"{key}.deals"})


GROUPS["contest"] = resolve
KINDS["v5.clash"] = Kind(_("Exchange"), cards.clash_card)
KINDS["v5.contest"] = Kind(_("Contest"), cards.contest_card)
