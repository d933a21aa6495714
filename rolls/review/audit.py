"""The site's own check of a campaign: its export, and the stored state against the ledger."""

from dataclasses import dataclass, field

from characters.replay import strays
from characters.systems import sheet_system
from characters.wording import field_name
from games.audience import Reader
from games.ledger.export import counted_lines
from games.long_work.progress import Progress
from games.models import Campaign
from rolls.verifier import Broken, Report, verify


@dataclass
class Audit:
    report: Report | None = None
    problem: str = ""
    strays: list[tuple[str, str]] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not (self.problem or self.strays)


def audit(campaign: Campaign, reader: Reader | None = None, progress: Progress | None = None) -> Audit:
    """In the reader's view, if there is one, and of the characters whose sheets they may read."""
    reader = reader or Reader.as_gm(campaign)
    try:
        report = verify(counted_lines(reader, progress or Progress()))
    except Broken as error:
        return Audit(problem=str(error))
    # Someone may have played between reading the ledger and reading the state, so a stray must show twice.
    found = set(strays(campaign))
    found &= set(strays(campaign)) if found else found
    system = sheet_system(campaign.system)
    named = [(str(who), str(field_name(system, field, {}))) for who, field in found if reader.controls(who)]
    return Audit(report, strays=sorted(named))
