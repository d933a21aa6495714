"""Which entries repeat the reason of an earlier one. Erasing follows it."""

from games.ledger.reasons import CONTINUATIONS, REQUESTS, answered
from games.models import Entry, Relation


def _challenge(meeting: Entry) -> list[int]:
    *_earlier, challenge, _answer = meeting.data[Relation.BUILDS_ON]
    return [challenge]


def _task(progress: Entry) -> list[int]:
    """It points only at the round's efforts, and each of those names the task."""
    effort = Entry.objects.get(campaign=progress.campaign_id, seq=progress.data[Relation.BUILDS_ON][-1])
    return [effort.detail["task"]]


REQUESTS.update(["v5.request", "v5.provocation", "v5.task", "v5.progress"])
CONTINUATIONS.update(
    {
        "v5.clash": _challenge,
        "v5.contest": _challenge,
        "v5.progress": _task,
        "v5.abandoned": answered,
        "v5.conceded": answered,
    }
)
