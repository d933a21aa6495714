"""Which entries repeat the reason of an earlier one. Erasing follows it."""

from games.ledger.reasons import CONTINUATIONS, REQUESTS, answered
from games.models import Entry
from rolls.v5 import details


def _challenge(meeting: Entry) -> list[int]:
    *_earlier, challenge, _answer = meeting.data["builds_on"]
    return [challenge]


def _task(progress: Entry) -> list[int]:
    """It points only at the round's efforts, and each of those names the task."""
    effort = Entry.objects.get(campaign=progress.campaign_id, seq=progress.data["builds_on"][-1])
    return [details.Effort.of(effort).task]


REQUESTS.update([details.Request.key(), details.Provocation.key(), details.Task.key(), details.Progress.key()])
CONTINUATIONS.update(
    {
        details.Clash.key(): _challenge,
        details.Contest.key(): _challenge,
        details.Progress.key(): _task,
        details.Abandoned.key(): answered,
        details.Conceded.key(): answered,
    }
)
