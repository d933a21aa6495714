from games.models import Entry
from rolls.cards.facts import Facts
from rolls.catalogue.details import FreeDice
from rolls.engine.systems import SYSTEMS
from rules.free import FREE


def facts_of(entry: Entry) -> Facts:
    if not (entry.is_roll and entry.steps):
        return Facts()
    if FreeDice.is_kind_of(entry):
        return _of_free_dice(entry)
    return SYSTEMS[entry.campaign.system].facts.read(entry)


def _of_free_dice(roll: Entry) -> Facts:
    name, target = roll.words["labels"].get(roll.detail.trait), roll.result_of(FREE).get("target")
    return Facts(
        traits=(name,) if name else (),
        pool=roll.input_of(FREE)["expression"],
        difficulties=() if target is None else (target,),
    )
