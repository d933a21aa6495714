"""Which entries repeat the reason of an earlier one. Erasing follows it."""

from games.ledger.reasons import CONTINUATIONS, REQUESTS, answered

REQUESTS.add("swade.request")
CONTINUATIONS.update(dict.fromkeys(["swade.throw", "swade.area", "swade.returned", "swade.blast"], answered))
