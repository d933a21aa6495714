"""Which entries repeat the reason of an earlier one. Erasing follows it."""

from games.ledger.reasons import CONTINUATIONS, REQUESTS, answered
from rolls.swade import details

REQUESTS.add(details.Request.key())
CONTINUATIONS.update(
    dict.fromkeys([details.Throw.key(), details.Area.key(), details.Returned.key(), details.Blast.key()], answered)
)
