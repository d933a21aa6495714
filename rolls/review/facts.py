from games.models import Entry
from rolls.cards.facts import Facts
from rolls.catalogue.details import FreeDice
from rolls.engine.systems import SYSTEMS
from rules.free import FREE


def facts_of(entry: Entry) -> Facts:
    if not (entry.is_roll and entry.steps):
        return Facts()
    if FreeDice.is_kind_of(entry):
        return Facts(pool=entry.input_of(FREE)["expression"])
    return SYSTEMS[entry.campaign.system].facts.read(entry)
